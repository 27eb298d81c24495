// Fingers and keys, and what the page says when something is missing.

import assert from 'node:assert/strict';
import { link, PHONE, scenario, settings, SHORTEST, TWO_PEOPLE } from './rig.js';

const storage = TWO_PEOPLE;

/** Touches a point at these times, in milliseconds from now: down, up, down, up. */
async function touch({ page }, { x, y }, times, between) {
  const [session, now] = [await page.context().newCDPSession(page), Date.now()];
  for (const [at, time] of times.entries()) {
    await session.send('Input.dispatchTouchEvent', {
      type: at % 2 ? 'touchEnd' : 'touchStart',
      touchPoints: at % 2 ? [] : [{ x, y }],
      timestamp: (now + time) / 1000,
    });
    if (at === 1) await between?.();
  }
}

const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

scenario(
  'a double tap does not reach the control beneath',
  { storage, ...PHONE },
  async ({ visit }) => {
    const tab = await visit(link('l11', 20));
    await tab.lists('l11');
    await tab.square('l12, empty, legal').tap();
    const place = await tab.button('Place on l12').boundingBox();
    // Undo is put right beneath it, wherever this screen has it.
    await tab.button('Undo').evaluate((undo, { x, y, width, height }) => {
      const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
      Object.assign(undo.style, { position: 'fixed', ...box });
    }, place);
    await touch(tab, middle(place), [0, 40, 380, 420], () => tab.lists('l11l12'));
    await tab.press('Black and white');
    await tab.sees('Black to move');
    await tab.lists('l11l12');
  },
);

scenario(
  'Undo and Redo keep their places when the game ends',
  { storage, ...PHONE },
  async ({ visit }) => {
    const tab = await visit(link(SHORTEST));
    const places = () =>
      Promise.all(['Undo', 'Redo'].map((name) => tab.button(name).boundingBox()));
    await tab.sees('Blue wins');
    const over = await places();
    await tab.press('Undo');
    await tab.sees('Blue to move');
    assert.deepEqual(await places(), over);
  },
);

scenario(
  'a long press plays nothing, even with no context menu',
  { storage, ...PHONE },
  async ({ visit }) => {
    const tab = await visit();
    await tab.square('f5, empty, legal').evaluate(async (square) => {
      square.dispatchEvent(
        new PointerEvent('pointerdown', { bubbles: true, pointerType: 'touch' }),
      );
      await new Promise((wake) => setTimeout(wake, 600));
      square.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }));
    });
    await tab.square('c4, empty, legal').press('Enter');
    await tab.lists('c4');
  },
);

scenario(
  'values fit their squares, and no list makes a phone zoom',
  { storage, ...PHONE },
  async ({ visit }) => {
    const tab = await visit();
    await tab.transfer('paste', '(;GM[2]SZ[20]PB[Ann];B[lk])');
    await tab.lists('l11');
    const sizes = await tab.page
      .locator('select')
      .evaluateAll((all) => all.map((it) => getComputedStyle(it).fontSize));
    assert.ok(sizes.length === 2 && sizes.every((size) => parseFloat(size) >= 16));
    await tab.press('Study');
    const overflow = await tab.page
      .locator('.value')
      .first()
      .evaluate((value) => {
        value.textContent = '+88';
        value.style.setProperty('--length', 3);
        const text = document.createRange();
        text.selectNodeContents(value);
        return text.getBoundingClientRect().width - value.getBoundingClientRect().width;
      });
    assert.ok(overflow <= 0, `${overflow} pixels`);
  },
);

scenario('only a square that is typed whole is played', { storage }, async ({ visit }) => {
  const tab = await visit(link('g6', 10));
  const type = (keys) => tab.page.keyboard.type(`${keys}\n`);
  await tab.lists('g6');
  await tab.page.getByLabel('Who plays Blue').focus();
  await type('g5');
  await tab.lists('g6g5');
  assert.equal(await tab.page.getByLabel('Who plays Blue').inputValue(), '');
  await tab.square('f4, empty, legal').focus();
  for (const name of ['f11', 'g44']) {
    await type(name);
    await tab.hears(`There is no ${name} on this board.`);
  }
  await type('e4');
  await tab.lists('g6g5e4');
});

scenario(
  'the toss names someone whom the panel shows',
  { storage: settings({ players: ['human', 'human'], opening: 'original' }) },
  async ({ visit }) => {
    const tab = await visit();
    const [winner] = (await tab.dialog.textContent()).match(/Player \d/);
    await tab.press('Go first');
    await tab.page
      .getByLabel('Who plays Blue')
      .locator('option:checked', { hasText: winner })
      .waitFor({ state: 'attached' });
  },
);

scenario(
  'a book that has not come is not said to lack the position',
  { storage },
  async ({ visit, site }) => {
    site.alter = (path, body) => (path.endsWith('.book') ? null : body);
    const tab = await visit();
    await tab.press('Study');
    await tab.press('Book');
    await tab.sees('The book could not be downloaded.');
    site.alter = (_, body) => body;
    await tab.press('Try again');
    await tab.page.locator('.rows-of-moves').getByText('f5').first().waitFor();
  },
);

scenario('without WebAssembly the page says so', {}, async ({ context, site }) => {
  await context.addInitScript(() => delete self.WebAssembly);
  const page = await context.newPage();
  await page.goto(site.url);
  await page.getByText('needs WebAssembly').waitFor();
});

scenario('requests that fail do not stop the engine', { storage }, async ({ visit, site }) => {
  const breakage = 'XMLHttpRequest.prototype.send = () => { throw new Error("left"); };';
  site.alter = (path, body) => (/^assets.engine.*js$/.test(path) ? breakage + body : body);
  const tab = await visit(link('f5d6c3'));
  await tab.lists('f5d6c3');
  await tab.menu('Study', 'Replay');
  await tab.page
    .locator('.graph')
    .getByText(/^(Even|\w+ \+\d+)$/)
    .waitFor();
});

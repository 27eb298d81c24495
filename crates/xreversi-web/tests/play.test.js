import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { BEFORE_A_PASS, link, PHONE, scenario, settings, SHORTEST, TWO_PEOPLE } from './rig.js';

/** Plays the first legal square until the game is over, and checks the result against the board. */
async function playOut(tab, place, own) {
  const { page } = tab;
  const result = page.getByRole('heading', { name: /wins|won|lost|draw/ });
  for (;;) {
    await tab.legal.or(result).first().waitFor();
    if (await result.isVisible()) break;
    const [name] = (await tab.legal.first().getAttribute('aria-label')).split(',');
    await place(name);
    await tab.square(`${name}, empty`).waitFor({ state: 'detached' });
  }
  const count = (color) => page.locator(`[role=gridcell][aria-label*=", ${color}"]`).count();
  const [blue, yellow] = [await count('blue'), await count('yellow')];
  const [more, fewer] = [Math.max(blue, yellow), Math.min(blue, yellow)];
  const [mine, theirs] = own === 'blue' ? [blue, yellow] : [yellow, blue];
  const toPerson = `You ${mine > theirs ? 'won' : 'lost'} ${mine}-${theirs}`;
  const toAll = `${blue > yellow ? 'Blue' : 'Yellow'} wins ${more}-${fewer}`;
  const words = blue === yellow ? `A draw, ${blue}-${blue}` : own ? toPerson : toAll;
  await tab.hears(`The game is over. ${words}.`);
}

for (const [locale, placed] of [
  ['en-US', 'd4, black'],
  ['ja-JP', 'd4, 黒'],
]) {
  scenario(`the first move needs under 500 KB (${locale})`, { locale }, async ({ visit, site }) => {
    site.alter = (path, body) =>
      /engine|library|service|\.bin|\.book|png/.test(path) ? null : body;
    const tab = await visit();
    await tab.square('d3,').click();
    await tab.square(placed).waitFor();
    const bytes = site.served.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
    assert.ok(bytes < 500_000, `${bytes} bytes`);
  });
}

scenario(
  'a whole game with the mouse, and then its replay',
  { storage: settings({}) },
  async ({ visit, site }) => {
    const tab = await visit();
    await playOut(tab, (name) => tab.play(name), 'blue');
    const data = site.served.map(({ path }) => path).filter((path) => /\.(bin|book)$/.test(path));
    assert.deepEqual(data.map((path) => path.replace(/-.*\./, '.')).sort(), [
      'assets/8.bin',
      'assets/8.book',
    ]);
    await tab.press('Replay');
    await tab.press('First position');
    await tab.sees('The start of the game.');
    await tab.press('Next move');
    await tab.square('d3, blue, last move').waitFor();
  },
);

scenario(
  'a whole game on a phone',
  { ...PHONE, storage: settings({ size: 6, players: ['rated', 'human'] }) },
  async ({ visit }) => {
    const tab = await visit();
    await playOut(tab, (name) => tab.square(`${name},`).tap(), 'yellow');
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
);

scenario(
  'a whole game with the keyboard',
  { storage: settings({ size: 4, players: ['human', 'human'] }) },
  async ({ visit }) => {
    const tab = await visit();
    const { keyboard } = tab.page;
    assert.equal(await tab.page.locator('[role=grid] [tabindex="0"]').count(), 1);
    await tab.button('Black and white').focus();
    if (await tab.button('Menus').isVisible()) await keyboard.press('Tab');
    for (const key of ['Tab', 'ArrowUp', 'ArrowUp', 'Enter']) await keyboard.press(key);
    await tab.lists('b1');
    await playOut(tab, (name) => keyboard.type(`${name}\n`));
  },
);

scenario(
  'two opponents play each other, and the replay follows',
  { storage: settings({ size: 4, instant_replay: true }) },
  async ({ visit }) => {
    const tab = await visit();
    await tab.page.getByLabel('Who plays Yellow').selectOption('level:7');
    await tab.page.getByLabel('Who plays Blue').selectOption('greedy');
    await tab.press('Faster');
    await tab.sees('Replay. ');
    assert.match(
      await tab.page.getByRole('region', { name: 'Players' }).innerText(),
      /Greedy.*Level 7/s,
    );
  },
);

scenario(
  'on a phone, a tap on 20x20 only aims',
  { ...PHONE, storage: TWO_PEOPLE },
  async ({ visit }) => {
    const tab = await visit(link('', 20));
    await tab.square('t20,').waitFor();
    await tab.square('j8, empty').tap();
    await tab.button('Place on j9').waitFor();
    await tab.lists('');
    await tab.button('Next legal square').tap();
    await tab.button('Place on i10').tap();
    await tab.lists('i10');
  },
);

scenario('a pass is shown and announced', { storage: TWO_PEOPLE }, async ({ visit }) => {
  const tab = await visit(link(BEFORE_A_PASS));
  await tab.page.evaluate(() => {
    const note = () => (window.banner ??= document.querySelector('.banner')?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  await tab.play('a3');
  await tab.hears('Yellow played a3.');
  await tab.hears('Blue had no move and passed.');
  await tab.sees('Blue had no move and passed.');
  assert.equal(await tab.page.evaluate(() => window.banner), 'Blue had no move and passed.');
});

for (const reducedMotion of ['no-preference', 'reduce']) {
  scenario(
    `flips are previewed, and turn in a wave (${reducedMotion})`,
    { storage: TWO_PEOPLE, reducedMotion },
    async ({ visit }) => {
      const tab = await visit(link(SHORTEST.slice(0, -2)));
      await tab.square('c5, empty, legal').hover();
      await tab.page.locator('.would-flip').nth(4).waitFor();
      await tab.play('c5');
      await tab.sees('Blue wins 13-0');
      const turning = (name) =>
        tab.square(`${name}, blue`).evaluate((square) => {
          const { animationName, animationDelay } = getComputedStyle(square, '::before');
          return animationName === 'none' ? null : parseFloat(animationDelay);
        });
      const delays = await Promise.all(['d5', 'e5', 'f5'].map(turning));
      assert.deepEqual(
        delays,
        reducedMotion === 'reduce' ? [null, null, null] : [0.07, 0.14, 0.21],
      );
    },
  );
}

scenario('hints, undo and redo, and a refusal', { storage: TWO_PEOPLE }, async ({ visit }) => {
  const tab = await visit();
  assert.ok(await tab.button('Undo').isDisabled());
  await tab.square('a1,').click();
  await tab.sees('a1 would flip nothing.');
  await tab.play('f5', 'd6');
  await tab.press('Undo');
  await tab.lists('f5');
  await tab.page.keyboard.press('>');
  await tab.lists('f5d6');
  await tab.press('Hint');
  await tab.page.locator('[aria-label$="legal, best move"]').waitFor();
});

scenario(
  'squares light up as it thinks',
  { storage: settings({ players: ['human', 'greedy'] }) },
  async ({ visit }) => {
    const tab = await visit();
    await tab.menu('View', 'Watch it think');
    await tab.page.evaluate(() => {
      const board = document.querySelector('xreversi-board').shadowRoot;
      const note = () => (window.lit ??= board.querySelector('.best')?.ariaLabel);
      new MutationObserver(note).observe(board, { subtree: true, attributes: true });
    });
    // The ratings may come too late to be seen, so it has several turns.
    while (!(await tab.page.evaluate(() => window.lit))) await tab.legal.first().click();
    assert.match(await tab.page.evaluate(() => window.lit), /, empty, rated \+\d/);
  },
);

scenario(
  'the opening of 1888, played and simulated',
  { storage: TWO_PEOPLE },
  async ({ visit }) => {
    const tab = await visit();
    await tab.menu('Game', 'with a toss');
    await tab.press('Go second');
    await tab.sees('Blue to place');
    await tab.play('d4', 'd5', 'e4', 'e5');
    await tab.sees('Blue to move');
    await tab.menu('Game', 'simulated');
    await tab.press('Leave it');
    await tab.sees(/won the toss .* The placements were/);
  },
);

scenario('a handicap decides the game', { storage: TWO_PEOPLE }, async ({ visit }) => {
  const tab = await visit(link(SHORTEST.slice(0, -2)));
  const mustWinBy = async (discs) => {
    await tab.menu('Game', 'Handicap');
    await tab.page.getByLabel('The stronger side').selectOption('black');
    await tab.page.getByLabel('Must win by').fill(discs);
    await tab.press('Apply');
  };
  await tab.lists(SHORTEST.slice(0, -2));
  await mustWinBy('14');
  await tab.play('c5');
  await tab.sees('Yellow wins 0-13 on the handicap');
  await mustWinBy('2');
  await tab.sees('next game');
  await tab.page.reload();
  await tab.sees('Yellow wins 0-13 on the handicap');
});

scenario('people give their names, and resign', { storage: TWO_PEOPLE }, async ({ visit }) => {
  const tab = await visit();
  await tab.menu('Game', 'Names');
  await tab.dialog.getByLabel('Blue').fill('Ann <b>');
  await tab.press('Apply');
  await tab.play('f5');
  await tab.menu('Game', 'Resign');
  await tab.press('Resign');
  await tab.sees(/resignation/);
  await tab.page.reload();
  await tab.sees(/resignation/);
  const { sgf } = JSON.parse(await tab.page.evaluate(() => sessionStorage['xreversi.tab']));
  assert.match(sgf, /PB\[Ann <b>].*DT\[\d{4}-\d\d-\d\d].*RE\[B\+R]/);
});

scenario('a flag falls', { storage: TWO_PEOPLE }, async ({ visit }) => {
  const tab = await visit();
  await tab.menu('Game', 'Clocks');
  await tab.page.getByLabel('Minutes').fill('0.02');
  await tab.press('Apply');
  await tab.sees('0:01');
  await tab.play('f5');
  await tab.sees('Yellow has lost on time.');
});

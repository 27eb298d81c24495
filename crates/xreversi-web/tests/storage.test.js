import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { link, scenario, SHORTEST, TWO_PEOPLE } from './rig.js';

const storage = TWO_PEOPLE;
const GOLDEN = JSON.parse(readFileSync(new URL('golden/storage-1.json', import.meta.url)));
const stored = (tab) => tab.page.evaluate(() => ({ ...localStorage }));

scenario(
  'what version 1 stored opens, and moves over once',
  { storage: GOLDEN },
  async ({ visit }) => {
    const tab = await visit();
    await tab.lists('c2b2');
    await tab.sees('Black to move');
    assert.equal(await tab.page.getByLabel('Who plays White').inputValue(), 'greedy');
    assert.equal((await stored(tab))['xreversi.game.1-2'], undefined);

    // A move that was cut short leaves the old key behind.
    await tab.page.evaluate((old) => Object.assign(localStorage, old), GOLDEN);
    await tab.page.reload();
    await tab.keeps([/6x6 You move 2 Greedy 2026-12-2\d/]);
  },
);

const ROW = JSON.parse(readFileSync(new URL('golden/storage-2.json', import.meta.url)));
scenario('what version 2 stored opens', { storage }, async ({ visit }) => {
  await (await visit()).store([ROW]);
  const tab = await visit();
  await tab.lists('f5d6');
  await tab.keeps([/8x8 Ann move 2 Level 3 2026-12-31 Perpendicular/]);
});

scenario(
  'a game survives a reload, with its undone moves, and when it is over',
  { storage },
  async ({ visit }) => {
    const tab = await visit(link(SHORTEST));
    await tab.lists(SHORTEST);
    await tab.page.reload();
    await tab.sees('Blue wins 13-0');
    await tab.press('Undo');
    await tab.lists(SHORTEST.slice(0, -2));
    await tab.page.reload();
    await tab.press('Redo');
    await tab.lists(SHORTEST);
  },
);

scenario(
  'after a reload the computer goes on only with its own game',
  {},
  async ({ visit, site }) => {
    site.alter = (path, body) => (path.endsWith('.bin') ? null : body);
    const tab = await visit(link('f5'));
    await tab.sees('Paused');
    await tab.page.reload();
    await tab.sees('Paused');
    await tab.press('New game');
    await tab.press('Leave it');
    await tab.play('d3');
    await tab.sees('White thinks');
    site.alter = (_, body) => body;
    await tab.page.reload();
    await tab.sees('White played');
  },
);

scenario('a reload gives no time back', { storage }, async ({ visit }) => {
  const tab = await visit();
  const whiteHas = async () => {
    const saved = await tab.page.evaluate(() => sessionStorage['xreversi.tab']);
    return Number(saved.match(/XRC\[\S+ (.*?)]/)[1]);
  };
  await tab.menu('Game', 'Clocks');
  await tab.page.getByLabel('Minutes').fill('10');
  await tab.press('Apply');
  await tab.play('f5');
  await tab.sees(/9:5[0-7]|9:[0-4]/);
  await tab.page.reload();
  await tab.lists('f5');
  await tab.play('d6');
  await tab.lists('f5d6');
  assert.ok((await whiteHas()) < 598);
});

scenario('a study and the editor survive a reload', { storage }, async ({ visit }) => {
  const tab = await visit(link('f5d6'));
  await tab.press('Study');
  await tab.play('c3');
  await tab.lists('f5d6c3');
  await tab.page.reload();
  await tab.lists('f5d6c3');
  await tab.button('Make this the main line').waitFor();
  await tab.menu('Study', 'Set up');
  await tab.square('a1, empty').click();
  await tab.square('a1, blue').waitFor();
  await tab.page.reload();
  await tab.square('a1, blue').waitFor();
});

scenario('two tabs keep both games and both settings', { storage }, async ({ visit }) => {
  const first = await visit();
  await first.play('f5');
  await first.keeps([/move 1/]);
  const second = await visit();
  await second.play('d6');
  await second.press('Black and white');
  await second.sees('Black to move');
  await second.keeps([/move 2/]);
  await first.play('f6', 'e6');
  await first.menu('View', 'Watch it think');
  await first.page.waitForFunction(() => /think":true/.test(localStorage['xreversi.settings']));

  await Promise.all([first.page.reload(), second.page.reload()]);
  await second.lists('f5d6');
  await first.lists('f5f6e6');
  await first.sees('White to move');
  await first.page.close();
  await second.page.close();
  const third = await visit();
  await third.keeps([/move 3/, /move 2/]);
});

scenario('a link leaves the game under My games', { storage }, async ({ visit }) => {
  const first = await visit();
  await first.play('f5', 'd6', 'c3');
  await first.keeps([/move 3/]);
  await first.page.close();
  const tab = await visit(link('c4'));
  await tab.hears('The game before is under My games.');
  await tab.play('e3');
  await tab.lists('c4e3');
  await tab.page.reload();
  await tab.lists('c4e3');
  await tab.go('My games');
  await tab.dialog.getByRole('button', { name: /^8x8.*move 3/ }).click();
  await tab.lists('f5d6c3');
});

/** Each runs in the page and in its workers. */
const BREAKAGES = {
  full: () => {
    const fail = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
    IDBObjectStore.prototype.put = fail;
    if (self.Storage) Storage.prototype.setItem = fail;
  },
  forbidden: () => {
    const get = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage', 'caches', 'indexedDB'])
      Object.defineProperty(self, name, { get });
  },
};
for (const [kind, breakage] of Object.entries(BREAKAGES)) {
  scenario(`play goes on when storage is ${kind}`, {}, async ({ visit, site }) => {
    site.alter = (path, body) => (/^assets.*js$/.test(path) ? `(${breakage})();${body}` : body);
    const tab = await visit();
    await tab.play('f5');
    await tab.sees('This game is not saved');
    await tab.sees('White played');
    await tab.page.goto(site.url + link('c4'));
    await tab.press('Stay');
    await tab.button('1 f5').waitFor();
  });
}

const LATER = { 'xreversi.settings': '{"version":2}', 'xreversi.game.1': '{"version":3}' };
scenario('what a later version stored is left alone', { storage: LATER }, async ({ visit }) => {
  const tab = await visit();
  await tab.sees('Your last game cannot be read');
  await tab.press('OK');
  await tab.sees('from a later XReversi (format 2)');
  await tab.press('OK');
  await tab.press('Blue and yellow, as in 1888');
  await tab.sees('Blue to move');
  const now = await stored(tab);
  assert.deepEqual({ ...now, ...LATER }, now);
});

const DAMAGED = {
  'xreversi.settings': '{',
  'xreversi.game.1-2': GOLDEN['xreversi.game.1-2'].replace('B[cb]', 'B[aa]'),
};
scenario('what is damaged is told, and kept', { storage: DAMAGED }, async ({ visit }) => {
  const tab = await visit();
  await tab.sees('Your settings cannot be read');
  await tab.press('OK');
  await tab.sees(/Your last game cannot be read.*a1/);
  await tab.press('OK');
  await tab.play('f5');
  await tab.button('1 f5').waitFor();
  const now = await stored(tab);
  assert.equal(now['xreversi.settings.damaged'], '{');
  assert.equal(now['xreversi.game.1-2'], DAMAGED['xreversi.game.1-2']);
});

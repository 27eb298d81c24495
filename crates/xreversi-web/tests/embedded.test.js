// The npm package in other people's pages: with no bundler, and in a Vite build.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launch, serve } from '../tools/browser.js';
import { fromRoot, install } from './installed.js';

const EXAMPLE = fromRoot('examples/web/index.html');
const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };

const [project, browser] = [install(), await launch()];
after(() => browser.close());
// The example's own game, on a board that is soon full.
const small = EXAMPLE.replace('size: 8', 'size: 4');
project.write('plain.html', small);
project.write('index.html', small.replace(/<script type="importmap">.*?<\/script>/s, ''));
project.write(
  'board.html',
  `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
  <title>Board</title><main><h1>Board</h1><xreversi-board style="max-width: 400px"></xreversi-board></main>
  <script type="module" src="node_modules/xreversi/board.js"></script>`,
);

function onPage(name, { path, folder = '', ...options }, body) {
  test(name, async (t) => {
    if (folder === 'dist') project.tool('vite', 'build', '--base=./', '--logLevel=warn');
    const [site, context] = [
      await serve(join(project.folder, folder)),
      await browser.newContext(options),
    ];
    t.after(() => context.close().then(site.close));
    context.setDefaultTimeout(Number(process.env.XREVERSI_PATIENCE ?? 90_000));
    const [page, faults] = [await context.newPage(), []];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.goto(site.url + path);
    await page.evaluate(() => {
      window.events = [];
      for (const type of ['move', 'square']) {
        addEventListener(type, ({ detail }) => window.events.push(detail));
      }
    });
    await body({
      page,
      site,
      square: (name) => page.locator(`[data-square="${name}"]`),
      set: (changes) =>
        page.locator('xreversi-board').evaluate((board, it) => board.set(it), changes),
      events: () => page.evaluate(() => window.events),
    });
    assert.deepEqual(faults, []);
  });
}

const cellsOf = (text) => Array.from(text, (cell) => ({ X: 'black', O: 'white' })[cell] ?? null);
const START = {
  cells: cellsOf('-----OX--XO-----'),
  legal: ['b1', 'a2', 'd3', 'c4'],
  toMove: 'black',
};

for (const [name, place] of [
  ['with no bundler', { path: 'plain.html' }],
  ['in a Vite build', { path: '', folder: 'dist' }],
]) {
  onPage(`the example is played to its end ${name}`, place, async ({ page, site }) => {
    const [legal, end] = [page.locator('[aria-label*=", legal"]'), page.getByText('Winner:')];
    for (;;) {
      await legal.or(end).first().waitFor();
      if (await end.isVisible()) break;
      await legal.first().click();
    }
    assert.ok((await page.locator('[aria-label*=", empty"]').count()) < 8);
    const fetched = site.served.map(
      ({ path }) => /(\w+)(-[\w-]{8})?\.(bin|book|wasm)$/.exec(path)?.[1],
    );
    assert.deepEqual(fetched.filter(Boolean).sort(), ['6', 'engine_bg', 'rules_bg']);
    assert.ok(EXAMPLE.trim().split('\n').length < 40);
  });
}

onPage(
  "a page's signal stops the worker, and a failed download is tried again",
  { path: 'plain.html' },
  async ({ page, site }) => {
    const solve = (size, wait) =>
      page.evaluate(
        async ([size, wait]) => {
          const { Position, solve } = await import('xreversi');
          const signal = wait ? AbortSignal.timeout(wait) : undefined;
          return solve(new Position({ size }), { signal }).then((it) => it.score, String);
        },
        [size, wait],
      );
    site.alter = (path, body) => (path.endsWith('.bin') ? null : body);
    assert.match(await solve(4), /6.bin could not be downloaded/);
    site.alter = (_, body) => body;
    assert.equal(await solve(4), -10);
    assert.match(await solve(6, 300), /TimeoutError/);
    assert.equal(await solve(4), -10);
  },
);

onPage(
  'the board alone is small, and emits what is clicked or keyed',
  { path: 'board.html' },
  async ({ page, site, square, set, events }) => {
    await set(START);
    await square('b1').click();
    await square('a1').click();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    assert.deepEqual(await events(), [{ move: 'b1' }, { square: 'a1' }, { move: 'a2' }]);

    const scripts = site.served.filter(({ path }) => path.startsWith('node_modules'));
    assert.ok(scripts.every(({ path }) => /board.*\.js$/.test(path)));
    assert.ok(scripts.reduce((bytes, { body }) => bytes + gzipSync(body).length, 0) < 15_000);
  },
);

onPage(
  'the discs that a move changes are seen to turn',
  { path: 'board.html' },
  async ({ page, set }) => {
    const turning = () =>
      page.locator('.turning').evaluateAll((all) => all.map((it) => it.dataset.square));
    await set(START);
    await set({ cells: cellsOf('-X---XX--XO-----'), last: 'b1' });
    assert.deepEqual(await turning(), ['b2']);
    await set({ ...START, last: null });
    assert.deepEqual(await turning(), []);
  },
);

onPage(
  'each orientation puts the squares and the keys where they are seen',
  { path: 'board.html' },
  async ({ page, square, set, events }) => {
    for (const [orientation, first, second, coordinates] of [
      ['identity', 'a1', 'b1', 'abcd'],
      ['rotate-90', 'a4', 'a3', '4321'],
      ['rotate-180', 'd4', 'c4', 'dcba'],
      ['rotate-270', 'd1', 'd2', '1234'],
      ['mirror-left-right', 'd1', 'c1', 'dcba'],
      ['mirror-top-bottom', 'a4', 'b4', 'abcd'],
      ['transpose', 'a1', 'a2', '1234'],
      ['anti-transpose', 'd4', 'd3', '4321'],
    ]) {
      await set({ cells: cellsOf('-X--------------'), orientation });
      assert.equal(await page.getByRole('gridcell').first().getAttribute('data-square'), first);
      assert.equal(await page.locator('.columns').textContent(), coordinates);
      assert.equal(await square('b1').getAttribute('aria-label'), 'b1, black');
      await square(first).press('ArrowRight');
      await page.keyboard.press(' ');
      assert.deepEqual((await events()).at(-1), { square: second });
    }
  },
);

onPage(
  'marks, numbers and values are text, are read out, and follow the theme',
  { path: 'board.html' },
  async ({ page, square, set }) => {
    const marks = { a1: 'triangle', d1: '<img src=x>', b2: 'A' };
    const values = { b1: { text: '+4', rank: 'best', exact: true }, a2: 0 };
    await set({ ...START, marks, values, numbers: ['c2', 'pass', 'c3'], words: { empty: 'leer' } });
    const labels = ['a1', 'b1', 'a2', 'c3'].map((name) => square(name).getAttribute('aria-label'));
    assert.deepEqual(await Promise.all(labels), [
      'a1, leer, marked triangle',
      'b1, leer, legal, exactly +4',
      'a2, leer, legal, rated 0',
      'c3, white, move 2',
    ]);
    assert.deepEqual(
      [await square('d1').textContent(), await page.locator('img').count()],
      ['<img src=x>', 0],
    );

    await page.addStyleTag({
      content: 'main { --xreversi-felt: rgb(1, 2, 3) } div { display: none }',
    });
    assert.equal(
      await square('d4').evaluate((it) => getComputedStyle(it).backgroundColor),
      'rgb(1, 2, 3)',
    );
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8'));
    assert.deepEqual(
      await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id)),
      [],
    );

    for (const [changes, cause] of [
      [{ cells: [null, null] }, /2 cells/],
      [{ cells: 'XO--' }, /an array/],
      [{ cells: [1] }, /each cell/],
      [{ orientation: 'up' }, /one of identity/],
      [{ legals: [] }, /no "legals"/],
    ]) {
      await assert.rejects(set(changes), cause);
    }
    assert.equal(await page.getByRole('gridcell').count(), 16);
  },
);

onPage(
  'a tap on a large board is aimed, and then confirmed',
  { path: 'board.html', ...PHONE },
  async ({ page, square, set, events }) => {
    await set({ cells: Array(400).fill(null), legal: ['b1', 's19'], orientation: 'rotate-180' });
    await square('c2').tap();
    await page.getByRole('button', { name: 'Place on b1' }).waitFor();
    await page.getByRole('button', { name: 'Next legal square' }).tap();
    assert.deepEqual(await events(), []);
    await page.getByRole('button', { name: 'Place on s19' }).tap();
    assert.deepEqual(await events(), [{ move: 's19' }]);
    await page.getByRole('button').first().waitFor({ state: 'hidden' });
  },
);

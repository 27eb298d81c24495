// Measures the built game in Chromium: its downloads, its long tasks, and its search
// beside the native one. docs/web.md has the figures.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST, launch, serve } from './browser.js';

/** For each side of a board, the nodes of a search. */
const SEARCHES = { 8: 6e6, 10: 4e6, 16: 2e6, 20: 1e6 };
/** How far into a game the searched positions are. */
const STAGES = [0.2, 0.35, 0.5];
const ROUNDS = 3;

const assets = readdirSync(join(DIST, 'assets'));
/** @type {(pattern: RegExp) => string} */
const asset = (pattern) => `assets/${assets.find((name) => pattern.test(name))}`;
/** @type {(bytes: Buffer) => number} */
const kilobytes = (bytes) => gzipSync(bytes).length / 1000;

/**
 * @param {string} args
 * @returns {string}
 */
function xreversi(args) {
  const cargo = 'run --quiet --release --locked -p xreversi-cli --';
  const options = { cwd: join(DIST, '../../..'), input: '', stdio: /** @type {const} */ ('pipe') };
  return String(execFileSync('cargo', `${cargo} ${args}`.split(' '), options));
}

/** @type {(side: number) => string} */
const wholeGame = (side) =>
  xreversi(`--black rated --white rated --seed 1 --size ${side}`).match(/^Moves: (.*)/m)?.[1] ?? '';

/**
 * Runs in the page. It gives a job to the game's own worker, as the game does.
 * @param {{ script: string, wasm: string, path: string, url: string, job: string }} input
 * @returns {Promise<{ nodes: number, seconds: number }>}
 */
async function searchInWorker({ script, wasm, path, url, job }) {
  const module = await WebAssembly.compile(await (await fetch(wasm)).arrayBuffer());
  const files = [{ path, bytes: new Uint8Array(await (await fetch(url)).arrayBuffer()) }];
  const [worker, flag] = [new Worker(script), URL.createObjectURL(new Blob())];
  /** @type {(job: string) => Promise<number>} */
  const run = (job) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) =>
        data.report && resolve(JSON.parse(data.report).finding.chosen.nodes);
      worker.postMessage({ module, files: files.splice(0), job, flag });
    });
  // The browser optimises code only once it has run for a while.
  await run(job.replace(/nodes=\d+/, 'nodes=1000000'));
  const began = performance.now();
  const nodes = await run(job);
  worker.terminate();
  return { nodes, seconds: (performance.now() - began) / 1000 };
}

/** @param {import('playwright-core').Page} page */
async function measureSearch(page) {
  const [script, wasm] = [asset(/^engine-/), asset(/^engine_bg/)];
  for (const [side, limit] of Object.entries(SEARCHES)) {
    const [moves, spec] = [wholeGame(Number(side)), `search:nodes=${limit}`];
    const total = { nodes: 0, native: 0, browser: 0 };
    for (const stage of STAGES) {
      const at = `--size ${side} --game ${moves} --ply ${Math.round(stage * Number(side) ** 2)} --json`;
      const game = { start: JSON.parse(xreversi(`show ${at}`)).position, moves: [] };
      const task = { move: { mover: { built_in: { spec, seed: 0 } }, is_watched: false } };
      const job = JSON.stringify({ id: 1, game, task });
      const input = {
        script,
        wasm,
        job,
        path: `weights/${side}.bin`,
        url: asset(RegExp(`^${side}-.*bin$`)),
      };
      const best = { native: Infinity, browser: Infinity };
      for (let round = 0; round < ROUNDS; round++) {
        const native = JSON.parse(xreversi(`best ${at} --player ${spec} --threads 1 --table 16`));
        const browser = await page.evaluate(searchInWorker, input);
        if (browser.nodes !== native.nodes) throw new Error('the two searches differ');
        best.native = Math.min(best.native, native.seconds);
        best.browser = Math.min(best.browser, browser.seconds);
        total.nodes += native.nodes / ROUNDS;
      }
      total.native += best.native;
      total.browser += best.browser;
    }
    const [native, browser] = [total.native, total.browser].map((it) =>
      (total.nodes / it / 1e6).toFixed(2),
    );
    const share = Math.round((100 * total.native) / total.browser);
    console.log(
      `Search on ${side}x${side}: ${browser}M nodes/s, ${share}% of the native ${native}M`,
    );
  }
}

/**
 * Counts the tasks of 50 ms or more on the page's own thread.
 * @param {import('playwright-core').Page} page
 * @param {string} name
 * @param {() => Promise<unknown>} use
 */
async function measureTasks(page, name, use) {
  longTasks.length = 0;
  await use();
  await page.waitForTimeout(1500);
  console.log(`Long tasks, ${name}: ${longTasks.map((ms) => `${ms} ms`).join(', ') || 'none'}`);
}

/** @param {import('playwright-core').Page} page */
async function measurePage(page) {
  const open = (/** @type {string} */ moves) =>
    page.goto(`${site.url}#xreversi=1&size=26&moves=${moves}`);
  const whole = wholeGame(26);
  await measureTasks(page, 'opening a whole game on 26x26', () => open(whole));
  await measureTasks(page, 'reloading it', () => page.reload());
  await measureTasks(page, 'studying it', async () => {
    for (const key of ['F2', 'Home', 'End', ...Array(100).fill('ArrowLeft')]) {
      await page.keyboard.press(key, { delay: 40 });
    }
  });
  await open(whole.slice(0, 1200).replace(/[a-z]\d*$/, ''));
  for (const select of ['Black', 'White'])
    await page.getByLabel(`Who plays ${select}`).selectOption('level:6');
  await measureTasks(page, 'two computers at top speed', async () => {
    for (const key of ['Go on', 'Faster', 'Faster', 'Faster']) {
      await page.evaluate(
        (key) =>
          [...document.querySelectorAll('button')].find((it) => it.textContent === key)?.click(),
        key,
      );
    }
    await page.waitForTimeout(8000);
  });
}

const [browser, site] = await Promise.all([launch(), serve()]);
const page = await browser.newPage({
  viewport: { width: 1280, height: 800 },
  serviceWorkers: 'block',
});
/** @type {number[]} */
const longTasks = [];
page.on('console', (line) => line.type() === 'debug' && longTasks.push(Number(line.text())));
await page.addInitScript(() => {
  const tell = (/** @type {PerformanceObserverEntryList} */ tasks) =>
    tasks.getEntries().forEach(({ duration }) => console.debug(duration));
  new PerformanceObserver(tell).observe({ type: 'longtask', buffered: true });
});
await measureTasks(page, 'a first visit', async () => {
  await page.goto(site.url);
  await page.locator('.legal').first().waitFor();
});
const first = site.served.reduce((sum, { body }) => sum + kilobytes(body), 0);
console.log(`Before the first move: ${Math.round(first)} KB with gzip`);
for (const name of assets.filter((name) => /^(engine_|library_|\d)/.test(name))) {
  const size = Math.round(kilobytes(readFileSync(join(DIST, 'assets', name))));
  console.log(`  later, ${name.replace(/-.*\./, '.')}: ${size} KB`);
}
await measurePage(page);
await page.goto(`${site.url}icon.svg`);
await measureSearch(page);
await browser.close();
site.close();

// Measures My games in Chromium, with few games and with many. docs/web.md has the figures.

import { launch, serve } from './browser.js';

const GAME =
  'd3c3e6f6c4d6c2e3f3e2f4g4d2c6e7f7c5b5g6h6g8e8b3b6a6b1g7a5g3h7h4b4d7f2e1a7d8f1b2g2g5f5d1h5a4c7h2a3b8c1c8a8h8b7a2h3h1g1f8a1';
const MOVES = ['f5', 'd6', 'c3', 'd3', 'c4', 'f4', 'f6', 'f3', 'e6'];

/** @type {(step: () => Promise<unknown>) => Promise<number>} */
async function milliseconds(step) {
  const start = performance.now();
  await step();
  return Math.round(performance.now() - start);
}

/** Has the page log how long each action takes to reach the database. */
function timeSaves() {
  const post = /** @type {(message: unknown) => void} */ (
    Reflect.get(Worker.prototype, 'postMessage')
  );
  /** @type {(this: Worker, message: { request?: { act?: unknown } }) => void} */
  Worker.prototype.postMessage = function (message) {
    const start = performance.now();
    /** @type {(event: MessageEvent<{ effects?: { kind: string }[] }>) => void} */
    const listen = ({ data }) => {
      if (!data.effects?.some(({ kind }) => kind === 'stored')) return;
      console.debug(performance.now() - start);
      this.removeEventListener('message', listen);
    };
    if (message.request?.act) this.addEventListener('message', listen);
    post.call(this, message);
  };
}

const browser = await launch();
for (const count of [10, 10_000]) {
  const [site, page] = [await serve(), await browser.newPage({ serviceWorkers: 'block' })];
  /** @type {(item: string) => Promise<void>} */
  const choose = async (item) => {
    await page.getByRole('button', { name: 'File' }).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await page.addInitScript(timeSaves);
  await page.goto(site.url);
  await page.getByLabel('Who plays White').selectOption('');
  const games = Array.from(
    { length: count },
    (_, at) => `[Black "Ann ${at}"]\n${GAME.replace(/../g, '$& ')}\n\n`,
  );
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose('Open')]);
  await chooser.setFiles({
    name: 'games.pgn',
    mimeType: 'text/plain',
    buffer: Buffer.from(games.join('')),
  });
  await page.getByText(/ of [\d,]+ games/).waitFor();
  const keeping = await milliseconds(async () => {
    await page.getByRole('button', { name: 'Keep all' }).click();
    await page.getByText('games added').waitFor({ timeout: 120_000 });
  });

  await page.reload();
  await page.getByRole('button', { name: 'File' }).waitFor();
  const listing = await milliseconds(async () => {
    await page.getByRole('button', { name: 'My games' }).click();
    await page.waitForFunction(() => document.querySelector('.games button') !== null);
  });
  await page.keyboard.press('Escape');

  /** @type {number[]} */
  const saves = [];
  for (const move of MOVES) {
    const logged = page.waitForEvent('console', (line) => line.type() === 'debug');
    await page.locator(`[aria-label="${move}, empty, legal"]`).click();
    saves.push(Number((await logged).text()));
  }
  const save = saves.sort((a, b) => a - b)[MOVES.length >> 1]?.toFixed(1);
  console.log(
    `${count} games: keeping all ${keeping} ms, the list ${listing} ms, saving a move ${save} ms`,
  );
  await page.close();
  site.close();
}
await browser.close();

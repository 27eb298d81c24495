import assert from 'node:assert/strict';
import { link, scenario, settings } from './rig.js';

/** It thinks until it is stopped. */
const ENDLESS = settings({ players: ['human', 'search:depth=60'] });
const GREEDY = settings({ players: ['human', 'greedy'] });

const workersOf = ({ page }, name) => page.workers().filter((it) => it.url().includes(`/${name}-`));
const nextEngine = ({ page }) => page.waitForEvent('worker', (it) => it.url().includes('/engine-'));

scenario(
  'a search is hurried, or cancelled by a new position',
  { storage: ENDLESS },
  async ({ visit }) => {
    const tab = await visit();
    const [engine] = await Promise.all([nextEngine(tab), tab.play('f5')]);
    await tab.press('Undo');
    await tab.play('c4');
    await tab.press('Hurry');
    await tab.sees(/Yellow played (c3|e3|c5)/);
    assert.deepEqual(workersOf(tab, 'engine'), [engine]);
  },
);

const DEATHS = {
  throws: () => void setTimeout(() => new WebAssembly.Module(new Uint8Array())),
  'falls silent': () => void (self.onmessage = null),
};
for (const [how, die] of Object.entries(DEATHS)) {
  scenario(`an engine that ${how} is replaced`, { storage: GREEDY }, async ({ visit }) => {
    const tab = await visit();
    const [engine] = await Promise.all([nextEngine(tab), tab.play('f5')]);
    await tab.sees('Yellow played');
    await engine.evaluate(die);
    await Promise.all([nextEngine(tab), tab.legal.first().click()]);
    await tab.page.locator('.move').nth(3).waitFor();
  });
}

scenario('a session that dies goes on from its last move', {}, async ({ visit }) => {
  const tab = await visit(link('f5d6'));
  await tab.lists('f5d6');
  await Promise.all([
    tab.hears('The game was restarted'),
    workersOf(tab, 'host')[0].evaluate(DEATHS.throws),
  ]);
  await tab.play('c3');
  await tab.page.locator('.move').nth(3).waitFor();
});

scenario(
  'without its weights it says so, and the classic opponents play',
  {},
  async ({ visit, site }) => {
    site.alter = (path, body) => (path.endsWith('.bin') ? null : body);
    const tab = await visit();
    await tab.play('f5');
    await tab.sees('could not be downloaded');
    await tab.page.getByLabel('Who plays White').selectOption('rated');
    await tab.sees('White played');
    await tab.press('Hint');
    await tab.button('Try again').waitFor();
    site.alter = (_, body) => body;
    await tab.page.evaluate(() => dispatchEvent(new Event('online')));
    await tab.sees('Hint: ');
  },
);

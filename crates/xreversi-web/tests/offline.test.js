import assert from 'node:assert/strict';
import { scenario } from './rig.js';

async function visitAndKeep(visit) {
  const tab = await visit();
  await tab.play('f5');
  await tab.sees('White played');
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  return tab;
}

/** Waits until the browser has tried the service worker that the site has now. */
const update = (tab) =>
  tab.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!['activated', 'redundant'].includes(worker.state)) {
      await new Promise((changed) => (worker.onstatechange = changed));
    }
  });

/** A new version, whose page has a new title. */
function release(path, body) {
  const text = String(body);
  if (path === 'index.html') return Buffer.from(text.replace('<title>', '<title>New '));
  return path === 'service-worker.js' ? Buffer.from(text.replace('"version":"', '$&new')) : body;
}

scenario('it installs, and plays and opens files offline', {}, async ({ visit, site, context }) => {
  const first = await visitAndKeep(visit);
  const browser = await context.newCDPSession(first.page);
  const { installabilityErrors } = await browser.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
  await first.page.close();

  site.alter = () => null;
  const tab = await visit('?from=home');
  await tab.legal.first().click();
  await tab.page.locator('.move').nth(3).waitFor();
  await tab.transfer('paste', 'c4c3');
  await tab.lists('c4c3');
});

scenario('a new version arrives by reloads, and only whole', {}, async ({ visit, site }) => {
  const tab = await visitAndKeep(visit);
  const titleAfterUpdate = async (alter) => {
    site.alter = alter;
    await update(tab);
    await tab.page.reload();
    await tab.button('1 f5').waitFor();
    return tab.page.title();
  };
  const withoutAModule = (path, body) => (/library_bg/.test(path) ? null : release(path, body));
  assert.equal(await titleAfterUpdate(withoutAModule), 'XReversi');
  const withAnotherPage = (path, body) =>
    path === 'index.html'
      ? Buffer.from(String(body).replace('page-', 'other-'))
      : release(path, body);
  assert.equal(await titleAfterUpdate(withAnotherPage), 'XReversi');

  site.alter = release;
  for (let tries = 0; tries < 100 && (await tab.page.title()) === 'XReversi'; tries++) {
    await tab.page.reload();
    await tab.button('1 f5').waitFor();
  }
  assert.equal(await tab.page.title(), 'New XReversi');
});

import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../tools/browser.js';
import { drive, until } from '../tools/webdriver.js';

async function playSaveAndDownload(name, { post }, site, home) {
  const find = async (value) => Object.values(await post('/element', { using: 'xpath', value }))[0];
  const sees = (xpath) => until(() => find(xpath));
  const click = (xpath) =>
    until(async () => (await post(`/element/${await find(xpath)}/click`)) ?? true);
  const press = (text) => click(`//button[contains(., "${text}")]`);
  const run = (script) => post('/execute/sync', { script, args: [] });
  const square = (selector) =>
    run(`return document.querySelector('xreversi-board')?.shadowRoot.querySelector('${selector}')`);
  const choose = async (item) => {
    // A small window has the menus behind a button.
    await run('document.querySelector(".unfold").click()');
    await press('File');
    await click(`//*[@role="menuitem"][contains(., "${item}")]`);
  };

  await post('/url', { url: site.url });
  const f5 = await until(() => square('[aria-label="f5, empty, legal"]'));
  await post(`/element/${Object.values(f5)[0]}/click`);
  await sees('//section[contains(., "White played")]');
  await until(() => run('return /XRL.*W\\[/s.test(sessionStorage["xreversi.tab"])'));
  await post('/refresh');
  await until(() => square('[data-square="f5"]:not([aria-label*="empty"])'));

  // With no copy in the tab, the game can only come from the database.
  await press('My games');
  await sees('//dialog//button[contains(., "move 2")]');
  await run('sessionStorage.clear()');
  await post('/refresh');
  await sees('//*[@class="moves"][contains(., "f5")]');

  await choose('Share');
  await sees('//button[. = "Download"][not(@aria-disabled="true")]');
  if (name === 'Firefox') {
    await click('//button[. = "Download"]');
    const file = await until(() => readdirSync(home).find((it) => it.endsWith('.sgf')));
    return [file, await until(() => readFileSync(join(home, file), 'utf8'))];
  }
  // WebKit's MiniBrowser would ask where to put the file, so it is read from the link that is clicked.
  await run(`HTMLAnchorElement.prototype.click = async function () {
    window.saved = [this.download, await (await fetch(this.href)).text()];
  }`);
  await click('//button[. = "Download"]');
  return until(() => run('return window.saved'));
}

for (const name of ['Firefox', 'WebKitGTK']) {
  test(`a game is played, saved, reloaded and downloaded in ${name}`, async (t) => {
    const [site, home] = [await serve(), mkdtempSync(join(tmpdir(), 'xreversi-'))];
    t.after(() => site.close());
    const browser = await drive(name, home);
    t.after(() => browser.close().then(() => rmSync(home, { recursive: true, maxRetries: 5 })));
    const [file, text] = await playSaveAndDownload(name, browser, site, home);
    assert.match(file, /^You-v-Level-\d+-[\d-]{10}\.sgf$/);
    assert.match(text, /;B\[fe];W\[..]\)/);
  });
}

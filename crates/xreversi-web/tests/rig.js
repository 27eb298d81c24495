// What the tests share: a browser, and a person's ways with the page. No test depends on speed.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launch, serve } from '../tools/browser.js';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };

/** Black must pass after its last move. */
export const BEFORE_A_PASS = 'c4c3e6b4a4a5b2';
/** The first mover wipes the other out. */
export const SHORTEST = 'e6f4e3f6g5d6e7f5c5';
export const link = (moves, size = 8) => `#xreversi=1&size=${size}&moves=${moves}`;

export const settings = (changes) => ({
  'xreversi.settings': JSON.stringify({ version: 1, instant_replay: false, ...changes }),
});
export const TWO_PEOPLE = settings({ players: ['human', 'human'] });

const PATIENCE = Number(process.env.XREVERSI_PATIENCE ?? 90_000);

const browser = await launch();
after(() => browser.close());

class Tab {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole('dialog');
    this.legal = page.locator('[role=gridcell][aria-label*=", legal"]');
  }

  square = (label) => this.page.locator(`[role=gridcell][aria-label^="${label}"]`);
  button = (name) => this.page.getByRole('button', { name, exact: true }).last();
  press = (name) => this.button(name).click();
  /** Waits for the text, in what can be seen. */
  sees = (text) =>
    this.page.locator('.panel, .toast, dialog').filter({ hasText: text }).first().waitFor();
  hears = (text) =>
    this.page.getByRole('log').getByText(text).first().waitFor({ state: 'attached' });

  async play(...names) {
    for (const name of names) await this.square(`${name}, empty, legal`).click();
  }

  /** Opens one of the header's menus, which a narrow header has behind a button. */
  async unfold(title) {
    const folded = this.page.locator('.unfold[aria-expanded=false]');
    if (await folded.isVisible()) await folded.click();
    await this.page.locator('.menus').getByRole('button', { name: title, exact: true }).click();
  }

  /** Goes to Play, Learn or My games. */
  go = (name) => this.page.locator('.ways').getByRole('button', { name }).click();

  async menu(title, item) {
    await this.unfold(title);
    await this.page.locator('[role^=menuitem]').filter({ hasText: item }).first().click();
  }

  /** Waits until the list has just these moves. */
  async lists(moves) {
    await this.page.waitForFunction((wanted) => {
      const buttons = [...document.querySelectorAll('.moves > .move')];
      const names = buttons.map((it) => it.textContent.match(/[a-z]\d+/)?.[0] ?? '');
      return (
        document.querySelector(wanted ? '.moves' : '.list .empty') !== null &&
        names.join('') === wanted
      );
    }, moves);
  }

  async open(...files) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.menu('File', 'Open');
    await this.choose(await chooser, ...files);
  }

  choose(chooser, ...files) {
    const asFile = ([name, content]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(content),
    });
    return chooser.setFiles(files.map(asFile));
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')];
  }

  /** Opens My games until its rows are just these, since a save may still be on its way. */
  async keeps(patterns) {
    const end = Date.now() + PATIENCE;
    for (let rows; ;) {
      await this.go('My games');
      await this.dialog.getByText(/ of [\d,]+ games?$/).waitFor();
      rows = await this.page.locator('.games li > button:first-child').allTextContents();
      await this.press('Close');
      if (rows.length === patterns.length && rows.every((row, at) => patterns[at].test(row)))
        return;
      assert.ok(Date.now() < end, `My games has ${JSON.stringify(rows)}`);
    }
  }

  /** Puts rows into the database, as an earlier visit would have. */
  async store(rows) {
    await this.keeps([]);
    await this.page.evaluate(async (rows) => {
      const opening = indexedDB.open('xreversi');
      await new Promise((done) => (opening.onsuccess = done));
      const transaction = opening.result.transaction('games', 'readwrite');
      for (const row of rows) transaction.objectStore('games').put(row);
      await new Promise((done) => (transaction.oncomplete = done));
    }, rows);
  }

  /** As a paste or a drop brings it. */
  transfer(type, text) {
    return this.page.evaluate(
      ([type, text]) => {
        const data = new DataTransfer();
        if (type === 'drop') data.items.add(new File([text], 'dropped'));
        else data.setData('text/plain', text);
        const Event = type === 'drop' ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(
          new Event(type, { bubbles: true, dataTransfer: data, clipboardData: data }),
        );
      },
      [type, text],
    );
  }
}

/**
 * A test with a site and a profile of its own. It fails if a page throws, breaks its content
 * security policy or asks anything of another host.
 */
export function scenario(name, { storage = {}, ...options }, body) {
  test(name, async () => {
    const site = await serve();
    const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
    const origins = [{ origin: new URL(site.url).origin, localStorage }];
    const context = await browser.newContext({
      ...DESKTOP,
      ...options,
      storageState: { cookies: [], origins },
    });
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on(
      'console',
      (line) => /Content Security/.test(line.text()) && faults.push(line.text()),
    );
    context.on('request', (it) => !it.url().includes(origins[0].origin) && faults.push(it.url()));
    const visit = async (end = '', profile = context) => {
      const tab = new Tab(await profile.newPage());
      await tab.page.goto(site.url + end);
      await tab.square('a1,').waitFor();
      return tab;
    };
    /** Someone else's browser. */
    const others = [];
    const elsewhere = async () => {
      const profile = await browser.newContext({ ...DESKTOP, ...options });
      profile.setDefaultTimeout(PATIENCE);
      others.push(profile);
      return profile;
    };
    try {
      await body({ visit, site, context, elsewhere });
      assert.deepEqual(faults, []);
    } finally {
      await Promise.all([context, ...others].map((it) => it.close()));
      site.close();
    }
  });
}

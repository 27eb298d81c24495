import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { link, scenario, TWO_PEOPLE } from './rig.js';

const storage = TWO_PEOPLE;
const MARKUP = '<img src=x onerror=alert(1)>';
const ANNOTATED = `(;GM[2]SZ[10]PB[${MARKUP}];B[gf](;W[eg]C[${MARKUP} é])(;W[gg]))`;

scenario('a game is pasted, dropped and typed', { storage }, async ({ visit }) => {
  const tab = await visit();
  await tab.transfer('paste', 'Look: 1. F5 D6');
  await tab.lists('f5d6');
  await tab.transfer('drop', '(;GM[2];B[dc])');
  await tab.lists('d3');
  await tab.menu('File', 'Paste');
  await tab.page.getByRole('textbox').fill('c4 a1');
  await tab.press('Open');
  await tab.page.getByRole('alert').getByText('a1').waitFor();
  await tab.page.getByRole('textbox').fill(`https://example.org/${link('c4c3')}`);
  await tab.press('Open');
  await tab.lists('c4c3');
});

scenario('every format is downloaded, and opens again', { storage }, async ({ visit }) => {
  const tab = await visit();
  for (const format of ['sgf', 'ggf', 'pgn', 'txt', 'obf']) {
    await tab.transfer('paste', 'f5d6');
    await tab.lists('f5d6');
    await tab.menu('File', 'Share');
    await tab.page.getByRole('combobox', { name: 'Format' }).selectOption(format);
    const [download] = await Promise.all([
      tab.page.waitForEvent('download'),
      tab.press('Download'),
    ]);
    assert.match(download.suggestedFilename(), RegExp(`^game-[\\d-]{10}\\.${format}$`));
    await tab.press('Close');
    await tab.play('c3');
    await tab.lists('f5d6c3');
    await tab.open(['game', readFileSync(await download.path())]);
    await tab.lists(format === 'obf' ? '' : 'f5d6');
    await tab.square('d6, yellow').waitFor();
  }
});

scenario('a picture is downloaded, with numbered discs', { storage }, async ({ visit }) => {
  const tab = await visit();
  await tab.open(['game', `(;GM[2]PB[${MARKUP}]PW[b];B[fe];W[df])`]);
  await tab.lists('f5d6');
  await tab.menu('File', 'Share');
  await tab.page.getByRole('combobox', { name: 'Format' }).selectOption('svg');
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Download')]);
  assert.match(download.suggestedFilename(), /\.svg$/);
  assert.match(readFileSync(await download.path(), 'utf8'), /^<svg.*&lt;img.*"tomato">2</);
  await tab.page.getByRole('combobox', { name: 'Format' }).selectOption('png');
  const [png] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Download')]);
  const bytes = readFileSync(await png.path());
  assert.deepEqual([bytes.toString('latin1', 1, 4), bytes.readUInt32BE(16)], ['PNG', 1200]);
  assert.ok(bytes.length > 20_000, 'it is blank');
});

scenario(
  'a link holds everything, and its words stay text',
  { storage, permissions: ['clipboard-read', 'clipboard-write'] },
  async ({ visit, site }) => {
    const first = await visit();
    await first.open(['game', ANNOTATED]);
    await first.lists('g6e7');
    await first.menu('File', 'Share');
    await first.press('Copy link');
    await first.sees('The link is copied.');
    const copied = await first.page.evaluate(() => navigator.clipboard.readText());
    await first.page.getByRole('combobox', { name: 'Format' }).selectOption('pgn');
    await first.sees('cannot hold a game on 10x10');

    const tab = await visit(copied.slice(site.url.length));
    await tab.lists('g6e7');
    await tab.press('Study');
    await tab.page.getByRole('region', { name: 'Comment' }).getByText(`${MARKUP} é`).waitFor();
    await tab.page.getByRole('region', { name: 'Players' }).getByText(MARKUP).waitFor();
    await tab.page.locator('.variation').getByText('g7').waitFor();
    await tab.go('My games');
    await tab.dialog.getByText(MARKUP).first().waitFor();
    assert.equal(await tab.page.locator('img[src=x]').count(), 0);
  },
);

scenario('a bad or huge file or link leaves the game', { storage }, async ({ visit, site }) => {
  const tab = await visit(link('f5d6'));
  const isRefused = async (cause) => {
    await tab.dialog.getByText(cause).waitFor();
    await tab.press('OK');
    await tab.lists('f5d6');
  };
  await tab.open(['photo.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1])]);
  await isRefused(/photo.png: .*a picture/);
  await tab.open(['empty', '']);
  await isRefused('there is no game in it');
  await tab.open(['long', 'x'.repeat(5 << 20)]);
  await isRefused('limit of 4 MiB');
  await tab.transfer('paste', 'f5\n'.repeat(400_000));
  await isRefused('limit of 1 MiB');
  for (const [end, cause] of [
    [link('f5a1'), 'a1'],
    ['#xreversi=9&more', 'version'],
    [`#xreversi=1&sgf=${'%28'.repeat(100_000)}`, 'cut short'],
  ]) {
    await tab.page.goto(site.url + end);
    await isRefused(cause);
  }

  const folder = mkdtempSync(join(tmpdir(), 'xreversi-'));
  const huge = join(folder, 'huge');
  writeFileSync(huge, '');
  truncateSync(huge, 2 ** 27);
  const [chooser] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.menu('File', 'Open'),
  ]);
  await chooser.setFiles(huge);
  await isRefused('limit of 64 MiB').finally(() => rmSync(folder, { recursive: true }));
});

scenario('a huge comment is shown in part, and kept whole', { storage }, async ({ visit }) => {
  const tab = await visit();
  const comment = 'word '.repeat(200_000).trim();
  await tab.open(['game', `(;GM[2];B[fe]C[${comment}])`]);
  await tab.lists('f5');
  await tab.press('Study');
  const shown = await tab.page.getByRole('region', { name: 'Comment' }).textContent();
  assert.equal(shown, `${comment.slice(0, 10_000)}…`);
  assert.ok(await tab.button('Comment').isDisabled());
  await tab.menu('File', 'Share');
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Download')]);
  assert.ok(readFileSync(await download.path(), 'utf8').includes(comment));
});

scenario('a list of moves opens on the board that fits', { storage }, async ({ visit }) => {
  const tab = await visit(link('g6', 10));
  await tab.lists('g6');
  await tab.transfer('paste', 'f5d6c3');
  await tab.lists('f5d6c3');
  await tab.transfer('drop', 'g6e7');
  await tab.lists('g6e7');
});

scenario("WTHOR's names are taken after its games", { storage }, async ({ visit }) => {
  const head = (games, names) => {
    const bytes = Buffer.from([20, 20, 1, 1, 0, 0, 0, 0, 0, 0, 0xe4, 7, games ? 8 : 0, 0, 22, 0]);
    bytes.writeUInt32LE(games, 4);
    bytes.writeUInt16LE(names, 8);
    return bytes;
  };
  const padded = (content, length) => Buffer.concat([Buffer.from(content)], length);
  const game = padded([0, 0, 0, 0, 1, 0, 33, 33, 56, 64], 68);
  const names = (length, ...all) =>
    Buffer.concat([head(0, all.length), ...all.map((name) => padded(name, length))]);
  const tab = await visit();
  await tab.open(['WTH_2020.wtb', Buffer.concat([head(2, 0), game, game])]);
  await tab.sees('The names are in WTHOR.JOU');
  const [chooser] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.press('Add names…'),
  ]);
  assert.ok(await chooser.element().evaluate((input) => input.isConnected));
  await tab.choose(
    chooser,
    ['WTHOR.JOU', names(20, 'Ann', 'Bob')],
    ['WTHOR.TRN', names(26, 'Open')],
  );
  await tab.sees(/Ann.*Bob 2020 Open/);
});

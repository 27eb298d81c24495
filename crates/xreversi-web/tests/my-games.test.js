import assert from 'node:assert/strict';
import { link, scenario, TWO_PEOPLE } from './rig.js';

const storage = TWO_PEOPLE;
const club = (count) =>
  Array.from({ length: count }, (_, at) => `(;GM[2]PB[Ann ${at}]DT[2004-09-18]RE[B+R];B[fe])`).join(
    '',
  );

scenario(
  'looking at a file keeps nothing, and Keep all keeps all',
  { storage },
  async ({ visit }) => {
    const tab = await visit();
    await tab.open(['club.sgf', club(60)]);
    await tab.dialog.getByRole('button', { name: /Ann 3 / }).click();
    await tab.button('Comment').waitFor();
    await tab.page.reload();
    await tab.keeps([]);

    await tab.open(['club.sgf', club(60)]);
    await tab.press('Keep game 8');
    await tab.sees('1 game added');
    await tab.press('Keep all');
    await tab.sees('59 games added to My games. 1 game there already.');
    await tab.press('Close');
    await tab.go('My games');
    await tab.page.getByRole('searchbox').fill('ann 7 2004 8x8 blue won');
    await tab.sees('1 of 60 games');
    await tab.press('Close');
    await tab.keeps([/Ann 7 Blue won/]);
  },
);

scenario('a second tab takes nothing from the first', { storage }, async ({ visit }) => {
  const first = await visit();
  await first.play('f5', 'd6', 'c3');
  await first.keeps([/move 3/]);
  const second = await visit();
  await second.press('Undo');
  await second.play('c5', 'f4');
  await second.keeps([/move 4/, /move 3/]);

  // Neither a reload nor a look at the older game makes it the latest.
  await first.page.reload();
  await first.press('Study');
  await first.press('Previous move');
  await first.page.getByRole('button', { name: 'Games', exact: true }).click();
  await first.sees(/c3 1 game.*List the 2 games/);
  await (await visit()).lists('f5d6c5f4');
});

scenario(
  'a deleted game stays deleted, until it is brought back',
  { storage },
  async ({ visit }) => {
    const first = await visit(link('f5'));
    await first.keeps([/move 1/]);
    const second = await visit();
    await second.lists('f5');
    await second.go('My games');
    await second.dialog.getByRole('button', { name: /^Delete / }).click();
    await second.hears('That game is deleted');
    await first.page.reload();
    await first.hears('That game is deleted');
    await first.keeps([]);

    await first.go('My games');
    await first.page.getByLabel('Deleted games').check();
    await first.dialog.getByRole('button', { name: /^Bring back / }).click();
    await first.sees('The game is back');
    await (await visit()).lists('f5');
  },
);

scenario(
  'a backup is offered, and restores each game once',
  { storage },
  async ({ visit, context, site }) => {
    await context.addInitScript(() =>
      Object.assign(navigator.storage ?? {}, { persist: async () => false }),
    );
    const tab = await visit();
    const offer = tab.page.getByRole('region', { name: 'Keeping your games' });
    assert.equal(await offer.count(), 0);
    await tab.play('f5', 'd6');
    await tab.transfer('paste', club(1));
    await tab.sees('Ann 0');
    const rows = [/Ann 0.*2004-09-18/, /Player 1 move 2/];
    await tab.keeps(rows);
    assert.match(await offer.textContent(), /install/);
    const [name, backup] = await tab.download('Back up');
    assert.match(name, /^xreversi-games-[\d-]{10}\.sgf$/);
    await tab.menu('File', 'Share');
    assert.equal((await tab.download('Download'))[0], 'Ann-0-v-White-2004-09-18.sgf');

    const cleared = await context.newCDPSession(tab.page);
    await cleared.send('Storage.clearDataForOrigin', {
      origin: new URL(site.url).origin,
      storageTypes: 'indexeddb',
    });
    const other = await visit();
    await other.keeps([]);
    for (const outcome of ['2 games added', '0 games added']) {
      await other.open([name, backup]);
      await other.sees(outcome);
      await other.press('Close');
      await other.keeps(rows);
    }
  },
);

scenario('a comment outlasts Esc, a stray click and a reload', { storage }, async ({ visit }) => {
  const tab = await visit(link('f5'));
  const shown = tab.page.getByRole('region', { name: 'Comment' });
  await tab.press('Study');
  const endings = {
    One: () => tab.page.keyboard.press('Escape'),
    Two: () => tab.page.mouse.click(5, 400),
    Three: () =>
      tab.page
        .waitForFunction(() => /Three/.test(sessionStorage['xreversi.tab']))
        .then(() => tab.page.reload()),
  };
  for (const [text, end] of Object.entries(endings)) {
    await tab.press('Comment');
    await tab.page.getByRole('textbox').fill(text);
    await end();
    await tab.dialog.waitFor({ state: 'hidden' });
    await shown.getByText(text).waitFor();
  }
  await tab.press('Comment');
  await tab.page.getByRole('textbox').fill('Four');
  await shown.getByText('Four').waitFor();
  await tab.press('Cancel');
  await shown.getByText('Three').waitFor();
  await tab.go('My games');
  await tab.dialog.getByRole('img', { name: 'Annotated' }).waitFor();
});

scenario(
  'a position that is being set up is kept, shared and studied',
  { storage },
  async ({ visit }) => {
    const tab = await visit();
    await tab.menu('Study', 'Set up');
    await tab.square('a1, empty').click();
    await tab.press('Clear');
    await tab.square('a1, empty').waitFor();
    await tab.press('Undo');
    await tab.square('a1, blue').waitFor();
    await tab.transfer('paste', 'f5');
    await tab.lists('f5');
    await tab.menu('Study', 'Set up');
    await tab.square('a1, blue').waitFor();
    await tab.menu('File', 'Share');
    assert.match((await tab.download('Download'))[1], /AB\[aa]/);
    await tab.press('Close');
    await tab.press('Study');
    await tab.press('Leave it');
    await tab.button('Comment').waitFor();
    await tab.square('a1, blue').waitFor();
  },
);

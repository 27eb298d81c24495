// The coach, the lessons, the progress, a friend, and the teacher's kit.

import assert from 'node:assert/strict';
import axe from 'axe-core';
import { link, PHONE, scenario, settings, SHORTEST, TWO_PEOPLE } from './rig.js';

const permissions = ['clipboard-read', 'clipboard-write'];
const clipboard = (tab) => tab.page.evaluate(() => navigator.clipboard.readText());
const endOf = (address) => address.slice(address.indexOf('#'));

scenario('a first visit is black and white, against level 2', {}, async ({ visit }) => {
  const tab = await visit();
  assert.equal(await tab.page.getByLabel('Who plays White').inputValue(), 'level:2');
  await tab.sees('4 moves');
  await tab.press('Blue and yellow, as in 1888');
  await tab.sees('Blue to move');
});

scenario(
  'a win is told, remembered and backed up, and offers the next level',
  { storage: settings({ size: 4, players: ['level:1', 'human'], instant_replay: true }) },
  async ({ visit, elsewhere }) => {
    const tab = await visit();
    const won = tab.page.getByRole('heading', { name: /You won/ });
    while (
      await tab.legal
        .or(won)
        .first()
        .waitFor()
        .then(() => won.isHidden())
    ) {
      await tab.press('Hint');
      await tab.page.locator('[aria-label$="best move"]').click();
      await tab.page.locator('[aria-label$="best move"]').waitFor({ state: 'detached' });
    }
    await tab.sees('Replay. You won');
    await tab.press('Key moments');
    await tab.page.locator('.moment.current').waitFor();
    await tab.press('Play level 2');
    await tab.page.locator('option:checked', { hasText: 'Level 2' }).waitFor({ state: 'attached' });
    await tab.page.reload();
    await tab.go('Play');
    await tab.button('Level 1, beaten').waitFor();
    await tab.press('Close');
    await tab.go('My games');
    const backup = await tab.download('Back up all');

    const other = await visit('', await elsewhere());
    await other.open(backup);
    await other.sees('Your progress is restored');
    if (await other.dialog.isVisible()) await other.press('Close');
    await other.page.locator('.tools .menu > button').click();
    await other.page.getByRole('menuitemradio', { name: '4×4', exact: true }).click();
    await other.go('Play');
    await other.button('Level 1, beaten').waitFor();
  },
);

scenario(
  'on a phone a mistake is explained, played out, and all stays in view',
  { ...PHONE, storage: TWO_PEOPLE },
  async ({ visit }) => {
    const tab = await visit(link('d3c3c4e3b2a1'));
    await tab.lists('d3c3c4e3b2a1');
    await tab.menu('Study', 'Replay');
    await tab.page.locator('.moment', { hasText: 'b2' }).click();
    await tab.sees(/b2 here, .* b2 (lets|is next to).* a1/);
    for (const part of ['xreversi-board', '.near-moves', '.controls', '.status h2']) {
      const { y, height } = await tab.page.locator(part).first().boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, part);
    }
    assert.equal(await tab.page.locator('.controls > div').count(), 1);
    await tab.press('Play it out');
    await tab.square('b2, blue').or(tab.square('b2, yellow')).waitFor();
    await tab.press('Back to the mistake');
    await tab.square('b2, empty, legal, the move that was played').waitFor();
  },
);

scenario('a lesson is played on the board, and ticked off', {}, async ({ visit }) => {
  const tab = await visit();
  await tab.go('Learn');
  await tab.dialog.getByRole('button', { name: 'C-squares' }).click();
  await tab.play('a7');
  await tab.sees(/a7 loses about \d+ discs. a7 .*a8. Try again./);
  await tab.play('c2');
  await tab.press('Next lesson');
  await tab.sees('Winning a corner');
  await tab.page.reload();
  await tab.go('Learn');
  await tab.sees('1 of 16 done');
});

scenario(
  'my games are reviewed, charted and drilled',
  { storage: TWO_PEOPLE },
  async ({ visit }) => {
    const tab = await visit();
    await tab.transfer('paste', `[Black "Bob"]\n[White "Zoé"]\n${SHORTEST}`);
    await tab.sees('Zoé');
    await tab.keeps([/Zoé/]);
    await tab.go('My games');
    await tab.press('Progress');
    await tab.page.getByRole('textbox').fill('zoé');
    await tab.press('Review my games');
    await tab.page.getByRole('img', { name: /^1 game/ }).waitFor();
    await tab.page.evaluate(axe.source);
    assert.deepEqual((await tab.page.evaluate(() => window.axe.run())).violations, []);
    await tab.page.reload();
    await tab.go('Learn');
    await tab.dialog
      .getByRole('button', { name: /due today/ })
      .filter({ hasNotText: 'Nothing' })
      .click();
    await tab.sees(/Mistake 1 of .*Yellow played \w+ here/);
  },
);

scenario('two friends play by links', { permissions }, async ({ visit, elsewhere, site }) => {
  let ann = await visit();
  await ann.menu('Game', 'Play a friend');
  await ann.page.getByLabel('Your name').fill('Ann <b>');
  await ann.page.getByLabel("Your friend's name").fill('Bob');
  await ann.press('Start');
  await ann.sees('Your move');
  const send = async (tab, label) => {
    await tab.page.bringToFront();
    await tab.press(label);
    await tab.hears('The link is copied');
    return endOf(await clipboard(tab));
  };
  await ann.play('f5');
  const invitation = await send(ann, 'Send the invitation');

  const bob = await visit(invitation, await elsewhere());
  await bob.sees(/Your move.*Ann <b> has invited you/);
  await bob.play('d6');
  const reply = await send(bob, 'Send move');

  await ann.page.close();
  ann = await visit(reply);
  await ann.sees(/Your move.*Bob played d6/);
  await ann.play('c3');
  await ann.lists('f5d6c3');
  await ann.page.goto(site.url + reply);
  await ann.sees('This link is old');
  await ann.press('OK');
  await ann.transfer('paste', `Here: https://example.org/${reply.replace('f5d6', 'f5f6')}`);
  await ann.press('Keep my game');
  await ann.keeps([/Ann <b> move 3 Bob/]);
  await ann.press('Resign');
  await ann.dialog.getByRole('button', { name: 'Resign' }).click();
  await bob.page.goto(site.url + (await send(ann, 'Send the result')));
  await bob.sees('You won on resignation');
  await bob.keeps([/White won/]);
});

scenario(
  'a teacher turns the board, marks it, and sets a puzzle',
  { storage: TWO_PEOPLE, permissions },
  async ({ visit, elsewhere }) => {
    const tab = await visit(link('f5d6c3d3c4'));
    const topLeft = () => tab.page.locator('[role=gridcell]').first().getAttribute('data-square');
    for (const [item, square] of [
      ['Turn', 'a8'],
      ['Mirror', 'a1'],
      ['Turn', 'h1'],
      ['Put a1', 'a1'],
    ]) {
      await tab.menu('View', item);
      assert.equal(await topLeft(), square);
    }
    await tab.menu('View', 'Number the discs');
    await tab.square('d6, yellow, move 2').or(tab.square('d6, blue, move 2')).waitFor();
    await tab.press('Study');
    await tab.press('Previous move');
    await tab.press('Mark squares');
    await tab.press('Triangle');
    await tab.square('c4, empty').click();
    await tab.square('c4, empty, marked triangle').waitFor();
    await tab.menu('File', 'Share');
    assert.match((await tab.download('Download'))[1], /W\[dc]TR\[cd]/);
    const copied = async () => {
      await tab.press('Copy link');
      return endOf(await clipboard(tab));
    };
    const [atMove, puzzle] = [
      await copied(),
      await tab.page.getByLabel('as a puzzle').check().then(copied),
    ];

    const profile = await elsewhere();
    const viewer = await visit(atMove, profile);
    await viewer.square('c4, empty, legal, marked triangle').waitFor();
    // A study searches for as long as it is open, and would starve the puzzle's engine.
    await Promise.all([tab.page.close(), viewer.page.close()]);
    const pupil = await visit(puzzle, profile);
    await pupil.sees('Find the best move');
    await pupil.play('c4');
    await pupil.sees('Solved.');
  },
);

scenario(
  'a large board starts late, and shows only the best few values',
  { storage: settings({ size: 16, players: ['human', 'human'] }) },
  async ({ visit }) => {
    const tab = await visit();
    await tab.menu('Game', '80 squares left');
    await tab.page.locator('[aria-label*="last move"]').waitFor();
    await tab.page.waitForFunction(
      () => document.querySelector('xreversi-board').state.cells.filter((it) => !it).length === 80,
    );
    await tab.press('Study');
    await tab.press('Values');
    await tab.page.locator('.rows-of-moves > button').nth(5).waitFor();
    assert.equal(
      await tab.page.evaluate(
        () => Object.keys(document.querySelector('xreversi-board').state.values).length,
      ),
      5,
    );
  },
);

scenario(
  'stable discs are shaded on request, and moves make a sound until that is off',
  { storage: TWO_PEOPLE },
  async ({ visit, context }) => {
    await context.addInitScript(() => {
      const { start } = AudioScheduledSourceNode.prototype;
      window.tones = 0;
      AudioScheduledSourceNode.prototype.start = function (...args) {
        window.tones++;
        start.apply(this, args);
      };
      Object.defineProperty(BaseAudioContext.prototype, 'state', { get: () => 'running' });
    });
    const tab = await visit(link('d3c3c4e3b2'));
    await tab.menu('View', 'Shade stable discs');
    await tab.play('a1');
    await tab.square('a1, yellow, last move, stable').waitFor();
    await tab.menu('View', 'Sounds');
    await tab.play('f4');
    await tab.lists('d3c3c4e3b2a1f4');
    assert.equal(await tab.page.evaluate(() => window.tones), 1);
  },
);

scenario(
  'the computer follows my opening lines',
  { storage: settings({ players: ['human', 'greedy'] }) },
  async ({ visit }) => {
    const tab = await visit();
    await tab.menu('Game', 'opening lines');
    await tab.page.getByRole('textbox').fill('f5 f4 e3 a1');
    await tab.press('Apply');
    await tab.sees('line 1');
    await tab.press('OK');
    await tab.menu('Game', 'opening lines');
    const field = tab.page.getByRole('textbox');
    await field.fill((await field.inputValue()).replace('a1', 'f6'));
    await tab.press('Apply');
    await tab.play('f5', 'e3');
    await tab.lists('f5f4e3f6');
  },
);

import assert from 'node:assert/strict';
import { link, PHONE, scenario, SHORTEST, TWO_PEOPLE } from './rig.js';

const storage = TWO_PEOPLE;
/** On 4x4, where every score is exact at once. */
const SMALL = link('b1c1d1a1', 4);

scenario('values, names, the book and variations', { storage }, async ({ visit }) => {
  const tab = await visit(link('f5d6c3d3c4'));
  await tab.lists('f5d6c3d3c4');
  await tab.press('Study');
  await tab.sees('Tiger');
  await tab.square('f4, empty, legal, rated').waitFor();
  await tab.press('Book');
  await tab.page.locator('.list').getByRole('button', { name: /^f4 / }).waitFor();
  await tab.press('Moves');

  await tab.press('1 f5');
  await tab.square('d6, empty').waitFor();
  await tab.play('f6');
  await tab.sees('Variation: Diagonal');
  await tab.press('Comment');
  await tab.page.getByLabel('On this position').fill('Sharper.');
  await tab.press('Save');
  await tab.page.locator('.moves > .move').last().click();
  await tab.square('c4, blue').waitFor();
  await tab.page.locator('.variation').getByRole('button', { name: 'f6' }).click();
  await tab.page.getByRole('region', { name: 'Comment' }).getByText('Sharper.').waitFor();

  await tab.press('Make this the main line');
  await tab.lists('f5f6');
  await tab.press('Undo');
  await tab.lists('f5d6c3d3c4');
  await tab.press('Delete the variation from this move');
  await tab.page.locator('.variation').waitFor({ state: 'detached' });
});

scenario(
  'the review has a graph, and its mistakes are drilled',
  { ...PHONE, storage },
  async ({ visit }) => {
    const tab = await visit(SMALL);
    await tab.lists('b1c1d1a1');
    await tab.press('Study');
    await tab.page.locator('.mistake').first().waitFor();
    await tab.page.locator('.graph').tap({ position: { x: 12, y: 50 } });
    await tab.square('b1, empty, legal, exactly -10').waitFor();
    await tab.press('Mistake');
    await tab.sees(/Yellow played c1 here, .* a1 was \d+ discs better/);
    await tab.square('c1, empty, legal, the move that was played').waitFor();
    await tab.square('a1, empty, legal, best move').waitFor();

    await tab.menu('Study', 'Drill my mistakes');
    await tab.sees('Mistake 1 of');
    await tab.play('c1');
    await tab.sees(/c1 loses \d+ discs/);
    await tab.play('a1');
    await tab.hears('a1 is right');
  },
);

scenario('an endgame is drilled to its end', { storage }, async ({ visit }) => {
  const tab = await visit(SMALL);
  await tab.lists('b1c1d1a1');
  await tab.menu('Study', 'Drill an endgame');
  await tab.page.getByLabel('Empty squares').fill('3');
  await tab.press('Start');
  const solved = tab.page.getByText('Solved.');
  const answer = tab.page.locator('button:not([aria-disabled=true])', { hasText: 'Answer' });
  while (
    await answer
      .or(solved)
      .waitFor()
      .then(() => solved.isHidden())
  ) {
    await answer.click();
    await tab.page.locator('[aria-label$="best move"]').click();
    await tab.page.locator('[aria-label$="best move"]').waitFor({ state: 'detached' });
  }
  await tab.press('Done');
  await tab.lists('b1c1d1a1');
});

scenario('a position is set up and played', { storage }, async ({ visit }) => {
  const tab = await visit();
  await tab.menu('Study', 'Set up');
  await tab.press('Clear');
  await tab.square('d4, empty').waitFor();
  await tab.square('b1,').click();
  await tab.page.getByRole('button', { name: 'Yellow' }).first().click();
  await tab.square('a1,').click();
  await tab.press('Yellow');
  await tab.sees('Yellow is to move.');
  await tab.press('Play from here');
  await tab.play('c1');
  await tab.sees('Yellow wins 3-0');
});

scenario('a file of games is listed, searched and explored', { storage }, async ({ visit }) => {
  const tab = await visit();
  const pgn = (black, moves) => `[Black "${black}"]\n[White "Bob"]\n${moves}\n\n`;
  const latin1 = Buffer.from(pgn('Zoé', '1. F5 D6 2. C3') + pgn('Ann', '1. F5 A1'), 'latin1');
  await tab.open(['one', latin1], ['two', `${SHORTEST}\n`]);
  await tab.sees(/This is left out of the list: game 2/);
  await tab.press('OK');
  await tab.page.getByRole('searchbox').fill('zoe');
  await tab.sees('1 of 2 games');
  await tab.dialog.getByRole('button', { name: 'Zoé' }).click();
  await tab.lists('f5d6c3');
  await tab.press('Games');
  await tab.page.getByRole('button', { name: /^(f5|e6) 2 games/ }).waitFor();
  await tab.press('Next move');
  await tab.page.getByRole('button', { name: /^d6 2 games/ }).click();
  await tab.square('d6, yellow').waitFor();
  await tab.press('List the 2 games');
  await tab.dialog.getByRole('button', { name: '13-0' }).click();
  await tab.square('f4, yellow, last move').waitFor();
  assert.equal(await tab.square('e3, empty').count(), 1);
});

import assert from 'node:assert/strict';
import axe from 'axe-core';
import { DESKTOP, link, PHONE, scenario, TWO_PEOPLE } from './rig.js';

const LOOKS = {
  'a dark desktop': { ...DESKTOP, colorScheme: 'dark' },
  'a light phone': { ...PHONE, colorScheme: 'light' },
};

for (const [name, look] of Object.entries(LOOKS)) {
  scenario(
    `axe finds nothing on ${name}`,
    { ...look, reducedMotion: 'reduce', storage: TWO_PEOPLE },
    async ({ visit }) => {
      const tab = await visit(link('b1c1d1a1', 4));
      const { page } = tab;
      await page.evaluate(axe.source);
      const faults = [];
      const check = async (screen) => {
        await tab.sees(screen);
        const { violations } = await page.evaluate(() => window.axe.run());
        faults.push(
          ...violations.flatMap(({ id, nodes }) =>
            nodes.map(({ html }) => `${screen}: ${id}: ${html}`),
          ),
        );
        const isWider = await page.evaluate(
          () => document.documentElement.scrollWidth > innerWidth,
        );
        if (isWider) faults.push(`${screen}: it scrolls sideways`);
      };
      const checkDialog = async (menu, item, title = item) => {
        await tab.menu(menu, item);
        await check(title);
        await tab.press('Close');
      };

      await tab.lists('b1c1d1a1');
      await tab.unfold('Game');
      await check('Blue to move');
      await page.keyboard.press('Escape');
      await page.locator('.menus').getByRole('button', { name: 'Rules' }).click();
      await check('How to play');
      await tab.press('Close');
      await checkDialog('Game', 'New game', 'Leave this game?');
      for (const item of ['Handicap', 'Clocks', 'Play a friend', 'opening lines'])
        await checkDialog('Game', item);
      for (const item of ['Paste a game', 'Share or download']) await checkDialog('File', item);
      for (const [way, text] of [
        ['Play', 'Against the computer'],
        ['Learn', 'Flipping'],
        ['My games', '1 game'],
      ]) {
        await tab.go(way);
        await check(text);
        if (way !== 'My games') await tab.press('Close');
      }
      await tab.press('Progress');
      await check('reviewed in the background');
      await tab.press('Close');
      await checkDialog('Study', 'Drill an endgame');
      await tab.transfer('paste', 'b1c1\nb1a1');
      await check('2 of 2 games');
      await tab.press('Close');

      await tab.press('1 b1');
      await page.locator('.mistake').first().waitFor();
      await check('Replay');
      await tab.press('Summary');
      await check('Discs lost');
      await tab.play('a1');
      await tab.sees('Variation');
      if (look.isMobile) await tab.press('More');
      await page.locator('button', { hasText: 'Comment' }).or(tab.button('Comment')).click();
      await page.getByLabel('On this position').fill('Better.');
      await check('On this position');
      await tab.press('Save');
      await check('Variation');
      for (const [list, text] of [
        ['Values', 'exact'],
        ['Book', 'no book for this board'],
        ['Games', '1 game'],
      ]) {
        await tab.press(list);
        await check(text);
      }
      await tab.press('Black and white');
      await tab.menu('Study', 'Drill my mistakes');
      await check('Mistake 1');
      await tab.menu('Study', 'Set up');
      await check('Set up a position');
      await tab.go('Learn');
      await tab.dialog.getByRole('button', { name: 'Corners' }).click();
      await check('Take the corner');
      assert.deepEqual(faults, []);
    },
  );
}

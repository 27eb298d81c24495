// Keeping My games from a browser that clears its storage: persistence, a backup, and installing.

import type { Kept } from '../messages';
import { today } from '../today';
import type { Game } from './game';
import { myGames } from './library';
import { isOfferDismissed } from './storage';
import { say, t } from './words';

/** Only Chromium has this event. */
interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

let hasAsked = false;

/** Asks once a visit, when a game has been stored. Says whether to offer the backup instead. */
export async function askToPersist(): Promise<boolean> {
  if (hasAsked) return false;
  hasAsked = true;
  // A site that is not secure has no `navigator.storage`.
  const persist = async (): Promise<boolean> =>
    (await navigator.storage.persisted()) || navigator.storage.persist();
  return !(await persist().catch(() => false)) && !isOfferDismissed();
}

export function watchForInstalling(game: Game): void {
  addEventListener('beforeinstallprompt', (event) => {
    const install = (): void => {
      void (event as InstallOffer).prompt();
      game.update({ install: null });
    };
    game.update({ install });
  });
}

export function saveFile(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Takes in what came of keeping some games, and gives it in words. */
export function admit(game: Game, { outcome, progress }: Kept): string {
  game.send(progress === null ? 'refresh' : { restore: progress });
  game.safeguard();
  return say(outcome);
}

export async function backUp(game: Game): Promise<void> {
  try {
    saveFile(await myGames().ask('backup'), `xreversi-games-${today()}.sgf`);
  } catch (error) {
    game.notify({ title: t('no-backup'), text: t('sorry', { cause: (error as Error).message }) });
  }
}

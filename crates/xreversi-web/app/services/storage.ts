// What the page itself stores: the settings, and the game that a tab has on show. docs/web.md has
// the format.

import type { OlderGame, StoredCopy } from '../messages';

const VERSION = 2;
const SETTINGS = 'xreversi.settings';
/** In the tab's own storage, so that a reload has this tab's game whatever others have done. */
const TAB = 'xreversi.tab';
const BLANK = 'xreversi.blank';
const DISMISSED = 'xreversi.dismissed';
/** Release 0.1 stored each game under a key that starts with this. */
const OLDER = 'xreversi.game.';
/** The backup is offered again after this many milliseconds. */
const A_MONTH = 30 * 24 * 3600 * 1000;

/** Even to name the storage throws, where it is forbidden. */
function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Null if it is damaged, or from a later version. */
function readCopy(storage: () => Storage, key: string): StoredCopy | null {
  type Stored = Partial<StoredCopy> & { version?: number };
  const { version, sgf, time } =
    attempt(() => JSON.parse(storage().getItem(key) ?? '') as Stored | null) ?? {};
  const isKnown = version === 1 || version === VERSION;
  return isKnown && typeof sgf === 'string' && typeof time === 'number' ? { sgf, time } : null;
}

const olderKeys = (): string[] =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(OLDER));

/** Once the others have moved into the database, these are the ones that could not. */
export const countOlderGames = (): number => olderKeys().length;

export function olderGames(): OlderGame[] {
  return olderKeys().flatMap((key) => {
    const copy = readCopy(() => localStorage, key);
    return copy ? [{ ...copy, key }] : [];
  });
}

/** One that a tab of release 0.1 has changed meanwhile stays, and moves at the next start. */
export function removeOlderGames(games: OlderGame[]): void {
  for (const { key, sgf } of games) {
    if (readCopy(() => localStorage, key)?.sgf === sgf) attempt(() => localStorage.removeItem(key));
  }
}

export const blankGame = (): StoredCopy | null => readCopy(() => localStorage, BLANK);

export const isOfferDismissed = (): boolean =>
  Date.now() - Number(attempt(() => localStorage.getItem(DISMISSED))) < A_MONTH;

export function dismissOffer(): void {
  attempt(() => localStorage.setItem(DISMISSED, String(Date.now())));
}

/** A tab that is duplicated or restored has the storage of another, which may still be open. */
function isReloaded(): boolean {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return entry?.type === 'reload';
}

/** One tab's use of the storage. */
export class Store {
  /** What a new session starts from. They are here even if they could not be stored. */
  game = readCopy(() => sessionStorage, TAB)?.sgf ?? null;
  settings = attempt(() => localStorage.getItem(SETTINGS));
  /** Whether this very tab made that copy of the game. */
  isOwn = this.game !== null && isReloaded();
  private keepsSettings = true;

  /** The language in the settings, which is needed before the session has read them. */
  language(): unknown {
    return attempt(() => (JSON.parse(this.settings ?? '') as { language?: unknown }).language);
  }

  saveCopy(sgf: string, isForNextTab: boolean): void {
    [this.game, this.isOwn] = [sgf, true];
    const text = JSON.stringify({ version: VERSION, time: Date.now(), sgf });
    // A copy that is out of date would come back at a reload.
    attempt(() => sessionStorage.removeItem(TAB));
    attempt(() => sessionStorage.setItem(TAB, text));
    if (isForNextTab) attempt(() => localStorage.setItem(BLANK, text));
  }

  /** Changes only what differs from `before`, so that another tab's changes stay. */
  saveSettings(settings: string, before: string): boolean {
    this.settings = settings;
    if (!this.keepsSettings) return true;
    const parse = (text: string | null): Record<string, unknown> | null =>
      attempt(() => JSON.parse(text ?? '') as Record<string, unknown> | null);
    const [now, old] = [parse(settings) ?? {}, parse(before) ?? {}];
    const stored = parse(attempt(() => localStorage.getItem(SETTINGS)));
    const merged = { ...(stored ?? now) };
    if (merged.version !== now.version) return true;
    for (const key of Object.keys({ ...old, ...now })) {
      if (JSON.stringify(old[key]) !== JSON.stringify(now[key])) merged[key] = now[key];
    }
    return attempt(() => localStorage.setItem(SETTINGS, JSON.stringify(merged))) !== null;
  }

  /** Those of a later version stay as they are. Damaged ones move out of the way. */
  setSettingsAside(isLater: boolean): void {
    this.keepsSettings = !isLater;
    if (isLater) return;
    attempt(() => {
      localStorage.setItem(`${SETTINGS}.damaged`, this.settings ?? '');
      localStorage.removeItem(SETTINGS);
    });
  }
}

// The games and the settings that the browser keeps. docs/web.md has the format.

import type { SavedGame } from '../generated/host';

const VERSION = 1;
const SETTINGS = 'xreversi.settings';
const GAMES = 'xreversi.game.';
/** In the tab's own storage, so that a reload has this tab's game whatever others have done. */
const TAB = 'xreversi.tab';
/** Finished games beyond this many are dropped, the oldest first. No other game ever is. */
const MOST_FINISHED = 50;

interface Entry extends SavedGame {
  version: typeof VERSION;
  /** Milliseconds since 1970. */
  time: number;
}

export interface StoredGame extends Entry {
  key: string;
}

/** Even to name the storage throws, where it is forbidden. */
function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Null if it is damaged, or from a later version. Such an entry is left alone. */
function readEntry(storage: () => Storage, key: string): Entry | null {
  const entry = attempt(() => JSON.parse(storage().getItem(key) ?? '') as Partial<Entry> | null);
  const isWhole =
    typeof entry?.sgf === 'string' &&
    typeof entry.title === 'string' &&
    Number.isFinite(entry.time);
  return isWhole && entry.version === VERSION ? (entry as Entry) : null;
}

const gameKeys = (): string[] =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(GAMES));

/** The latest first. */
export function storedGames(): StoredGame[] {
  const games = gameKeys().flatMap((key) => {
    const entry = readEntry(() => localStorage, key);
    return entry ? [{ ...entry, key }] : [];
  });
  return games.sort((a, b) => b.time - a.time);
}

export const countUnreadableGames = (): number => gameKeys().length - storedGames().length;

export function deleteGame(key: string): void {
  attempt(() => localStorage.removeItem(key));
}

/** One tab's use of the storage. Each game has a key of its own, so none replaces another. */
export class Store {
  /** What a new session starts from. They are here even if they could not be stored. */
  game = (readEntry(() => sessionStorage, TAB) ?? storedGames()[0])?.sgf ?? null;
  settings = attempt(() => localStorage.getItem(SETTINGS));
  private key: string | undefined;
  /** What this tab last wrote under its key. */
  private written: string | undefined;
  private keepsSettings = true;

  /** The next save is of another game. One that was stored as `source` keeps its key. */
  beginGame(source: string | null): void {
    const stored = source === null ? undefined : storedGames().find(({ sgf }) => sgf === source);
    [this.key, this.written] = [stored?.key, stored?.sgf];
  }

  /** Says whether it was stored. */
  saveGame(game: SavedGame): boolean {
    this.game = game.sgf;
    const text = JSON.stringify({ version: VERSION, time: Date.now(), ...game } satisfies Entry);
    // A copy that is out of date would come back at a reload.
    attempt(() => sessionStorage.removeItem(TAB));
    attempt(() => sessionStorage.setItem(TAB, text));
    // If another tab has played on, the two games part here.
    const isOurs = this.key && readEntry(() => localStorage, this.key)?.sgf === this.written;
    const key = isOurs && this.key ? this.key : this.findKey(game);
    if (attempt(() => localStorage.setItem(key, text)) === null) return false;
    [this.key, this.written] = [key, game.sgf];
    return true;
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

  /** That of the same game if it is there already, or else a new one. */
  private findKey(game: SavedGame): string {
    const games = storedGames();
    const same = games.find(({ sgf }) => sgf === game.sgf);
    if (same) return same.key;
    const finished = games.filter((it) => !it.is_worth_keeping && !it.is_blank);
    const dropped = [...games.filter((it) => it.is_blank), ...finished.slice(MOST_FINISHED - 1)];
    for (const { key } of dropped) deleteGame(key);
    return GAMES + crypto.getRandomValues(new Uint32Array(2)).join('-');
  }
}

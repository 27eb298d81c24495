// Writes the session's games and progress to the database, and finds the games that it asks for.

import { type Host, keptId, olderEntry } from '../generated/host';
import type { OlderGame, StoredCopy } from '../messages';
import { database, isReadable, latestRows, PROGRESS, rowOf } from './database';

/** The session reviews no more of the person's games than this. */
const MOST_ASSESSED = 1000;

/** Places one game, in one transaction, so that no other tab comes between. */
async function place(host: Host, id: string | null, fingerprint: string | null): Promise<void> {
  const { store, done } = (await database()).transaction('games', 'readwrite');
  const write = async (): Promise<void> => {
    const twins = fingerprint === null ? [] : await store.index('fingerprint').getAll(fingerprint);
    const twin = twins.find(({ card }) => !card.is_deleted) ?? twins[0];
    const row = id === null ? twin : await store.get(id);
    const entry = host.place(row && JSON.stringify(isReadable(row) ? row.card : null), Date.now());
    if (entry !== undefined) await store.put(rowOf(entry));
  };
  await Promise.all([write(), done]);
}

async function mergeProgress(host: Host): Promise<void> {
  const { store, done } = (await database()).transaction('progress', 'readwrite');
  const write = async (): Promise<void> => {
    const stored = await store.get(PROGRESS);
    const { json, is_damaged } = host.mergeProgress(stored);
    if (is_damaged) await store.put(stored ?? '', `damaged ${Date.now()}`);
    if (json !== null) await store.put(json, PROGRESS);
  };
  await Promise.all([write(), done]);
}

async function giveKeptGames(host: Host): Promise<void> {
  const rows = await latestRows(MOST_ASSESSED, (row) => host.isOwnGame(JSON.stringify(row.card)));
  host.setKeptGames(rows.map((row) => JSON.stringify(row)).join('\n'));
}

/** Does the next thing that is due, and says whether to go on. */
async function step(host: Host): Promise<boolean | undefined> {
  const lookup = host.lookup();
  if (lookup) {
    const isStored = await place(host, lookup.id, lookup.fingerprint).then(
      () => true,
      () => false,
    );
    host.finish(isStored);
    return isStored;
  }
  // The page has said by now if nothing can be stored, and the next change tries again.
  if (host.takeProgressDue()) await mergeProgress(host).catch(() => undefined);
  else if (host.takeGamesDue()) await giveKeptGames(host).catch(() => undefined);
  else return undefined;
  return true;
}

let keeping: Promise<void> | undefined;

/** After a failure it stops, and the next call tries again. */
export function keep(host: Host, onChange: () => void): Promise<void> {
  const run = async (): Promise<void> => {
    for (let goesOn = await step(host); goesOn !== undefined; goesOn = await step(host)) {
      onChange();
      if (!goesOn) break;
    }
  };
  return (keeping ??= run().finally(() => (keeping = undefined)));
}

/** The game that is kept for a friend's link. */
export async function keptFor(link: string): Promise<string | null> {
  const id = keptId(link);
  const row = id === undefined ? undefined : await (await database()).get('games', id);
  return row && isReadable(row) ? row.sgf : null;
}

/** Gives the games that are now safe in the database. Doing it again adds none of them twice. */
export async function moveOver(games: OlderGame[]): Promise<OlderGame[]> {
  if (games.length === 0) return [];
  const readable = games.flatMap((game) => {
    try {
      return [{ game, entry: olderEntry(game.sgf, game.time) }];
    } catch {
      return [];
    }
  });
  const { store, done } = (await database()).transaction('games', 'readwrite', {
    durability: 'strict',
  });
  const write = async (): Promise<void> => {
    for (const row of readable.flatMap(({ entry }) => (entry ? [rowOf(entry)] : []))) {
      if ((await store.count(row.card.id)) === 0) await store.put(row);
    }
  };
  await Promise.all([write(), done]);
  return readable.map(({ game }) => game);
}

/** The latest of the kept games and of these others. */
export async function latestGame(others: StoredCopy[]): Promise<string | null> {
  const [row] = await latestRows(1).catch(() => []);
  const all = row ? [{ sgf: row.sgf, time: row.card.time }, ...others] : others;
  return all.sort((a, b) => b.time - a.time)[0]?.sgf ?? null;
}

// Writes the session's games to the database, and finds the game that a new tab goes on with.

import { type Host, olderEntry } from '../generated/host';
import type { OlderGame, StoredCopy } from '../messages';
import { database, isReadable, latestRow, rowOf } from './database';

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

let isKeeping = false;

/** After a failure it stops, and the next call tries again. */
export async function keepGames(host: Host, onChange: () => void): Promise<void> {
  if (isKeeping) return;
  isKeeping = true;
  for (let lookup = host.lookup(); lookup; lookup = host.lookup()) {
    const isStored = await place(host, lookup.id, lookup.fingerprint).then(
      () => true,
      () => false,
    );
    host.finish(isStored);
    onChange();
    if (!isStored) break;
  }
  isKeeping = false;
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
  const row = await latestRow().catch(() => undefined);
  const all = row ? [{ sgf: row.sgf, time: row.card.time }, ...others] : others;
  return all.sort((a, b) => b.time - a.time)[0]?.sgf ?? null;
}

// My games and the progress, in IndexedDB. docs/web.md has the format.

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

const VERSION = 2;
/** The key of the progress, in its store. */
export const PROGRESS = 'progress';

/** Only Rust reads the rest of the card. */
export interface Row {
  version: number;
  card: { id: string; time: number; fingerprint: string; is_deleted: boolean };
  sgf: string;
}

interface Schema extends DBSchema {
  games: { key: string; value: Row; indexes: { time: number; fingerprint: string } };
  progress: { key: string; value: string };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** A connection that fails or is closed is made again by the next call. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => (opened = undefined);
  opened ??= openDB<Schema>('xreversi', 2, {
    upgrade(database, older) {
      database.createObjectStore('progress');
      if (older > 0) return;
      const games = database.createObjectStore('games', { keyPath: 'card.id' });
      games.createIndex('time', 'card.time');
      games.createIndex('fingerprint', 'card.fingerprint');
    },
    // A later release, in another tab, waits for this one to let go.
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

export const rowOf = (entry: string): Row => ({ ...(JSON.parse(entry) as Row), version: VERSION });

/** A row of a later version is left alone. */
export const isReadable = (row: Row): boolean => row.version === VERSION;

/** The games that changed last and are not deleted, up to this many of those that are wanted. */
export async function latestRows(
  most: number,
  isWanted: (row: Row) => boolean = () => true,
): Promise<Row[]> {
  const [byTime, rows] = [(await database()).transaction('games').store.index('time'), [] as Row[]];
  for await (const { value } of byTime.iterate(null, 'prev')) {
    if (isReadable(value) && !value.card.is_deleted && isWanted(value)) rows.push(value);
    if (rows.length === most) break;
  }
  return rows;
}

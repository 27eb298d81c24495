// Reads files of games and My games, and answers questions about them in the order that they come.

import { FileGames, initSync, MyGames } from '../generated/library';
import type { FromLibrary, Kept, LibraryMethods, ToLibrary } from '../messages';
import { database, isReadable, PROGRESS, type Row, rowOf } from './database';

let file: FileGames;
let mine: MyGames | undefined;

function myGamesOf(rows: Row[]): MyGames {
  const lines = rows.map((row) => JSON.stringify(isReadable(row) ? row : null));
  return new MyGames(lines.join('\n'), -60 * new Date().getTimezoneOffset());
}

async function readMine(): Promise<MyGames> {
  const rows = await (await database()).getAll('games');
  mine?.free();
  return (mine = myGamesOf(rows));
}

const myGames = async (): Promise<MyGames> => mine ?? readMine();

/** In one transaction, so that all the games are kept or none. */
async function keep(numbers: Uint32Array): Promise<Kept> {
  const { store, done } = (await database()).transaction('games', 'readwrite');
  const write = async (): Promise<Kept> => {
    const rows = await store.getAll();
    const before = myGamesOf(rows);
    const { entries, ...kept } = before.admit(file, numbers, Date.now());
    before.free();
    const later = new Set(rows.filter((row) => !isReadable(row)).map(({ card }) => card.id));
    const wanted = entries.map(rowOf).filter(({ card }) => !later.has(card.id));
    await Promise.all(wanted.map((row) => store.put(row)));
    return kept;
  };
  return (await Promise.all([write(), done]))[0];
}

const METHODS: LibraryMethods = {
  start: (module) => void initSync({ module }),
  read(source, side) {
    const bytes = (it: File): Uint8Array =>
      new Uint8Array(new FileReaderSync().readAsArrayBuffer(it));
    file =
      typeof source === 'string'
        ? FileGames.ofText(source, side)
        : FileGames.ofFiles(
            source.map(({ name }) => name),
            source.map(bytes),
            side,
          );
    return file.contents();
  },
  extract: (number) => file.extract(number),
  find: (text, position, page) => file.find(text, position, page),
  explore: (position) => file.explore(position),
  keep: (number) => keep(Uint32Array.of(number)),
  keepAll: (text, position) => keep(file.numbers(text, position)),

  readMine: async () => (await readMine()).unreadable,
  findMine: async (search) => (await myGames()).find(search),
  extractMine: async (place) => (await myGames()).extract(place),
  exploreMine: async (position) => (await myGames()).explore(position),
  async backup() {
    // Another tab may have played since the list was read.
    const latest = myGamesOf(await (await database()).getAll('games'));
    const progress = await (await database()).get('progress', PROGRESS);
    const blob = new Blob([latest.backup(progress)], { type: 'application/octet-stream' });
    latest.free();
    return blob;
  },
  async setDeleted(id, isDeleted) {
    const { store, done } = (await database()).transaction('games', 'readwrite');
    const mark = async (row: Row | undefined): Promise<unknown> =>
      row && store.put({ ...row, card: { ...row.card, is_deleted: isDeleted } });
    await Promise.all([store.get(id).then(mark), done]);
    mine?.setDeleted(id, isDeleted);
  },
};

async function answer({ method, args }: ToLibrary): Promise<FromLibrary> {
  try {
    return { value: await (METHODS[method] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    // No input makes the library panic, so a trap is a failed allocation.
    if (error instanceof WebAssembly.RuntimeError)
      return { error: 'there is not enough memory for it' };
    const isStorage = error instanceof DOMException && method !== 'read';
    return {
      error: isStorage ? "the browser's storage is full or forbidden" : (error as Error).message,
    };
  }
}

let turn = Promise.resolve();
onmessage = ({ data }: MessageEvent<ToLibrary>) => {
  turn = turn.then(async () => postMessage(await answer(data)));
};

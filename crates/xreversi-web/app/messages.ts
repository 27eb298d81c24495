// What the page and its workers send each other. The types inside are generated from Rust.

import type { Effect, Request, Start, View } from './generated/host';
import type { Admitted, Contents, Explored, GameList, KeptList, Search } from './generated/library';

/** The weights or a book. */
export interface DataFile {
  path: string;
  bytes: Uint8Array;
}

/** A saved game, and when it was stored, in milliseconds since 1970. */
export interface StoredCopy {
  sgf: string;
  time: number;
}

/** A game that release 0.1 stored. */
export interface OlderGame extends StoredCopy {
  key: string;
}

export interface HostStart {
  module: WebAssembly.Module;
  /** If it has no game, the host takes the latest. */
  start: Start;
  older: OlderGame[];
  /** The last new game that the person asked for. */
  blank: StoredCopy | null;
}

export type ToHost = HostStart | { request: Request } | { book: DataFile };

export interface Update {
  effects: Effect[];
  /** The fields that have changed. */
  view: Partial<View>;
}

export type FromHost = Update | { moved: OlderGame[] };

export interface ToEngine {
  module: WebAssembly.Module;
  /** The data files that the worker does not have yet. */
  files: DataFile[];
  job: string;
  /** The job is stopped when this object URL is revoked. */
  flag: string;
  /** An object URL that is never revoked. */
  control: string;
}

export type FromEngine = { report: string } | 'alive' | 'done';

/** What came of keeping some games. */
export type Kept = Omit<Admitted, 'entries'>;

/** A game of a file has a number, from 1, and one of My games a place, from 0. */
export interface LibraryMethods {
  start(module: WebAssembly.Module): void;
  /** A transcript that names no board is on one of this side, if it fits. */
  read(source: string | File[], side: number): Contents;
  extract(number: number): string;
  find(text: string, position: string | undefined, page: number): GameList;
  explore(position: string): Explored;
  keep(number: number): Promise<Kept>;
  keepAll(text: string, position: string | undefined): Promise<Kept>;

  /** Reads My games anew, and says how many cannot be read. */
  readMine(): Promise<number>;
  findMine(search: Search): Promise<KeptList>;
  extractMine(place: number): Promise<string | undefined>;
  exploreMine(position: string): Promise<Explored>;
  backup(): Promise<Blob>;
  setDeleted(id: string, isDeleted: boolean): Promise<void>;
}

export interface ToLibrary {
  method: keyof LibraryMethods;
  args: unknown[];
}

export type FromLibrary = { value: unknown } | { error: string };

// What the page and its workers send each other. The types inside are generated from Rust.

import type { Effect, Request, Start, View } from './generated/host';
import type { Library } from './generated/library';

/** The weights or a book. */
export interface DataFile {
  path: string;
  bytes: Uint8Array;
}

export type ToHost =
  { module: WebAssembly.Module; start: Start } | { request: Request } | { book: DataFile };

export interface FromHost {
  effects: Effect[];
  /** The fields that have changed. */
  view: Partial<View>;
}

export interface ToEngine {
  module: WebAssembly.Module;
  /** Those that it does not have yet. */
  files: DataFile[];
  job: string;
  /** The job is stopped when this object URL is revoked. */
  flag: string;
}

export type FromEngine = { report: string } | 'alive' | 'done';

export type LibraryMethod = 'contents' | 'extract' | 'find' | 'explore';

export type ToLibrary =
  | { module: WebAssembly.Module; source: string | File[]; side: number }
  | { [M in LibraryMethod]: { method: M; args: Parameters<Library[M]> } }[LibraryMethod];

export type FromLibrary = { value: unknown } | { error: string };

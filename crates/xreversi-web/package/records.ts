// Reading and writing records. Their module is large, and so is loaded when it is first used.

import { badType, known, text } from './arguments.js';
import { RecordError, refusingAs } from './errors.js';
import { compile } from './files.js';
import { Game, gameOf } from './game.js';
import * as formats from './generated/library.js';
import { type Color, type Position, sideOf } from './position.js';

/** The longest text or file that is read, in characters or bytes. */
const LONGEST = 256 << 20;
const TEXTS = ['black', 'white', 'event', 'place', 'date'] as const;

/** The names of the players, the tournament, the town or server, and the date in any form. */
export type Details = { [Name in (typeof TEXTS)[number]]?: string | null };

/** The result that a record states. */
export interface Verdict {
  winner: Color | null;
  margin: number | null;
  /** Such as "played", "resignation" or "time". */
  ending: string;
}

export interface WriteOptions {
  /** The default is "sgf", which keeps the most. */
  format?: 'sgf' | 'ggf' | 'pgn' | 'obf' | 'transcript';
  /** Is told of each thing that the format cannot keep. The default is `console.warn`. */
  onDrop?: (warning: string) => void;
}

/** The records that were read, as they were then. */
const originals = new WeakMap<Record, formats.RecordState>();

/** A game with what is known about it. Variations and comments are kept, and written back. */
export class Record {
  /** The start, the handicap and the moves of the main line. */
  game: Game;
  black: string | null = null;
  white: string | null = null;
  event: string | null = null;
  place: string | null = null;
  date: string | null = null;

  constructor(game: Game | Position, details: Details = {}) {
    this.game = gameOf(game);
    for (const name of TEXTS) this[name] = known(details, ...TEXTS)[name] ?? null;
  }

  /** The result that the file states, which need not follow from the moves. It is null once the game has changed. */
  get result(): Verdict | null {
    const original = originals.get(this);
    return original?.game === this.game.toJSON() ? original.result : null;
  }

  /** The record as SGF, which `parse` reads back. */
  toSgf(): Promise<string> {
    return write(this);
  }
}

let loading: Promise<unknown> | undefined;

async function withFormats<T>(call: () => T): Promise<T> {
  const module = await compile('library');
  await (loading ??= formats.default({ module_or_path: module }));
  return refusingAs(RecordError, call);
}

function recordOf(state: formats.RecordState): Record {
  const record = new Record(Game.fromJSON(state.game));
  TEXTS.forEach((name, at) => (record[name] = state.texts[at] ?? null));
  originals.set(record, state);
  return record;
}

function stateOf(given: Record | Game | Position): formats.RecordState {
  const record = given instanceof Record ? given : new Record(given);
  return {
    game: gameOf(record.game).toJSON(),
    // Half of a surrogate pair is no text to WebAssembly.
    texts: TEXTS.map(
      (name) => record[name] && text(name, record[name]).replace(/\p{Cs}/gu, '\ufffd'),
    ),
    whole: originals.get(record)?.whole ?? null,
    result: null,
  };
}

const isIterable = (given: object): given is Iterable<unknown> =>
  Object(given) === given && Symbol.iterator in given;

function checkLength(length: number): void {
  if (length > LONGEST) throw new RecordError(`one call reads at most ${LONGEST >> 20} MB`);
}

/**
 * The records in a text of any format: pasted moves, a diagram, SGF and so on. `size` is the board
 * of games that do not say theirs.
 */
export async function parse(games: string, options: { size?: number } = {}): Promise<Record[]> {
  const side = sideOf(known(options, 'size').size ?? 8);
  checkLength(text('the text', games).length);
  return (await withFormats(() => formats.parseRecords(games, side))).map(recordOf);
}

/** The same of a file's contents, in any format and encoding, or in a zip. */
export async function read(
  file: Blob | ArrayBuffer | Uint8Array,
  options: { size?: number } = {},
): Promise<Record[]> {
  const side = sideOf(known(options, 'size').size ?? 8);
  if (!(file instanceof Blob || file instanceof ArrayBuffer || file instanceof Uint8Array)) {
    throw badType('the file', file, 'its contents, as a Blob or as bytes; `parse` reads a text');
  }
  checkLength(file instanceof Blob ? file.size : file.byteLength);
  const bytes = new Uint8Array(file instanceof Blob ? await file.arrayBuffer() : file);
  return (await withFormats(() => formats.readRecords(bytes, side))).map(recordOf);
}

/** The text of a file that holds a record, a game or a position, or a list of them. */
export async function write(
  records: Record | Game | Position | Iterable<Record | Game | Position>,
  options: WriteOptions = {},
): Promise<string> {
  const { format = 'sgf', onDrop = console.warn } = known(options, 'format', 'onDrop');
  const states = (isIterable(records) ? [...records] : [records]).map(stateOf);
  const written = await withFormats(() => formats.writeRecords(states, text('format', format)));
  for (const omission of written.dropped) onDrop(`writing ${format} drops ${omission}`);
  return written.text;
}

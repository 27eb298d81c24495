import { badType, integer, known, text } from './arguments.js';
import { IllegalMoveError, refusingAs } from './errors.js';
import * as rules from './rules.js';

export type Color = 'black' | 'white';
/** A name such as "f5" or "pass", or a number: row by row from 0 for a1, with the pass last. */
export type Move = string | number;

const DISCS: Partial<Record<string, Color>> = { X: 'black', O: 'white' };

const list = (names: string): string[] => (names === '' ? [] : names.split(' '));

/** Checks the side of a board. */
export function sideOf(size: unknown): number {
  const side = integer('size', size);
  refusingAs(RangeError, () => rules.startOf(side));
  return side;
}

export function nameOf(move: Move, side: number): string {
  if (typeof move === 'string') return move;
  if (typeof move !== 'number') throw badType('the move', move, 'a name or a number');
  return refusingAs(IllegalMoveError, () => rules.moveOf(integer('the move', move), side));
}

/** The number of a move: row by row from 0 for a1, with the pass last. */
export function actionOf(move: Move, size = 8): number {
  return refusingAs(IllegalMoveError, () => rules.actionOf(nameOf(move, sideOf(size)), size));
}

/** The name of the move with this number, such as "f5" or "pass". */
export function moveOf(action: number, size = 8): string {
  return nameOf(integer('action', action), sideOf(size));
}

/** The discs on a board, and the side to move. It never changes. */
export class Position {
  /** A character for each square, a space, and the side to move. */
  #text: string;
  #legalMoves: string | undefined;

  /**
   * The modern start, or the position in a text such as "-----OX--XO----- X": a character for each
   * square, row by row, and the side to move.
   */
  constructor(from: string | { size?: number } = {}) {
    this.#text = refusingAs(RangeError, () =>
      typeof from === 'string'
        ? rules.tidied(from)
        : rules.startOf(integer('size', known(from, 'size').size ?? 8)),
    );
  }

  /** The number of squares along a side. */
  get size(): number {
    return Math.sqrt(this.#text.length - 2);
  }

  get toMove(): Color {
    return this.#text.endsWith('X') ? 'black' : 'white';
  }

  /** The disc on each square, row by row. */
  get cells(): (Color | null)[] {
    return Array.from(this.#text.slice(0, -2), (cell) => DISCS[cell] ?? null);
  }

  /** The names of the legal moves: `["pass"]` when that is forced, and none at the end. */
  get legalMoves(): string[] {
    return list((this.#legalMoves ??= rules.legalMoves(this.#text)));
  }

  /** Whether neither side can move. */
  get isOver(): boolean {
    return this.legalMoves.length === 0;
  }

  /** The position after a move. It throws an `IllegalMoveError` if there is none. */
  after(move: Move): Position {
    const name = nameOf(move, this.size);
    return new Position(refusingAs(IllegalMoveError, () => rules.after(this.#text, name)));
  }

  /** The discs that the side to move would flip from this square. */
  flips(square: Move): string[] {
    return list(rules.flips(this.#text, moveOf(this.#indexOf(square), this.size)));
  }

  discAt(square: Move): Color | null {
    return DISCS[this.#text.charAt(this.#indexOf(square))] ?? null;
  }

  /** How many discs a colour has. */
  count(color: Color): number {
    return refusingAs(RangeError, () => rules.count(this.#text, text('color', color)));
  }

  /** The discs of a colour that touch an empty square. */
  frontier(color: Color): string[] {
    return list(refusingAs(RangeError, () => rules.frontier(this.#text, text('color', color))));
  }

  /** Discs of a colour that can never flip: most of them, and no others. */
  stableDiscs(color: Color): string[] {
    return list(refusingAs(RangeError, () => rules.stableDiscs(this.#text, text('color', color))));
  }

  /** The lead of the side to move if the game ended here, with the empty squares to the winner. */
  score(): number {
    return rules.score(this.#text);
  }

  /** The board as lines of text. */
  diagram(): string {
    return rules.diagram(this.#text);
  }

  /** The text that the constructor reads. Equal positions have the same one. */
  toString(): string {
    return this.#text;
  }

  toJSON(): string {
    return this.#text;
  }

  #indexOf(square: Move): number {
    const index = actionOf(square, this.size);
    if (index === this.size ** 2) throw new RangeError('a pass is not a square');
    return index;
  }
}

// What a board is given.

export type Color = 'black' | 'white';

/** How the board is turned or mirrored. Rotations are clockwise, with a1 at the top left. */
export type Orientation = keyof typeof ORIENTATIONS;

/** Whether rows become columns, and then whether left and right, and top and bottom, are swapped. */
export const ORIENTATIONS = {
  identity: [false, false, false],
  'rotate-90': [true, true, false],
  'rotate-180': [false, true, true],
  'rotate-270': [true, false, true],
  'mirror-left-right': [false, true, false],
  'mirror-top-bottom': [false, false, true],
  transpose: [true, false, false],
  'anti-transpose': [true, true, true],
} as const;

/** What a move is thought to be worth. */
export interface Value {
  text: string;
  /** A good move, and the best, stand out. */
  rank?: 'good' | 'best' | undefined;
  /** A proven value is underlined. */
  exact?: boolean;
}

/** The words of a board, which are mostly for screen readers. */
export const ENGLISH = {
  board: (size: number): string => `Board, ${size} by ${size}`,
  black: 'black',
  white: 'white',
  empty: 'empty',
  legal: 'legal',
  last: 'last move',
  hint: 'best move',
  mistake: 'the move that was played',
  shaded: 'stable',
  number: (number: number): string => `move ${number}`,
  value: ({ text, exact }: Value): string => `${exact ? 'exactly' : 'rated'} ${text}`,
  mark: (mark: string): string => `marked ${mark}`,
  confirm: 'Confirm the move',
  place: (square: string): string => `Place on ${square}`,
  previous: 'Previous legal square',
  next: 'Next legal square',
  cancel: 'Cancel',
};

export type Words = typeof ENGLISH;

/** Squares go by their names, such as "f5". A name that is not on the board, such as "pass", is left out. */
export interface BoardState {
  /** The disc on each square, row by row from a1. Their number gives the size. */
  cells: readonly (Color | null)[];
  /** The squares that can be played now. */
  legal: readonly string[];
  /** The colour that those are shown in. */
  toMove: Color | null;
  /** Gives the discs that a legal square would flip, which are shown while it is pointed at. */
  flips: ((square: string) => readonly string[]) | null;
  /** The last move. */
  last: string | null;
  /** The discs that it flipped. With null, they are those that changed colour as it was placed. */
  flipped: readonly string[] | null;
  /** Whether those discs are seen to turn. */
  animate: boolean;
  /** A square to put a ring on. */
  hint: string | null;
  /** A square to cross out in red, as a mistake. */
  mistake: string | null;
  /** Discs to shade, such as those that are stable. */
  shaded: readonly string[];
  /** "circle", "cross", "square", "triangle", or any other text to write on the square. */
  marks: Readonly<Record<string, string>>;
  /** The moves of a game, whose discs are numbered from 1. */
  numbers: readonly string[];
  values: Readonly<Record<string, Value | string | number>>;
  orientation: Orientation;
  coordinates: boolean;
  /** Whether the legal squares have dots. */
  showLegal: boolean;
  /** Whether every square is there to be tapped, as in an editor, so that no tap is aimed at a legal one. */
  editing: boolean;
  words: Partial<Words>;
}

export const DEFAULTS: BoardState = {
  cells: Array<null>(64).fill(null),
  legal: [],
  toMove: null,
  flips: null,
  last: null,
  flipped: null,
  animate: true,
  hint: null,
  mistake: null,
  shaded: [],
  marks: {},
  numbers: [],
  values: {},
  orientation: 'identity',
  coordinates: true,
  showLegal: true,
  editing: false,
  words: {},
};

/** A change to a state. Whatever is `undefined` goes back to its default. */
export type BoardChanges = { [Name in keyof BoardState]?: BoardState[Name] | undefined };

/** The state with these changes. It throws if they are not those of a board. */
export function changed(state: BoardState, changes: BoardChanges): BoardState {
  const next = { ...state };
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(DEFAULTS, name)) throw new TypeError(`a board has no "${name}"`);
    const usual = DEFAULTS[name as keyof BoardState];
    const isWrong = Array.isArray(usual) && !Array.isArray(value ?? usual);
    if (isWrong) throw new TypeError(`the ${name} of a board must be an array`);
    // A copy, so that a list which its owner changes can still be compared with the next.
    Object.assign(next, { [name]: Array.isArray(value) ? value.slice() : (value ?? usual) });
  }
  const side = Math.sqrt(next.cells.length);
  if (!Number.isInteger(side) || side < 1 || side > 26) {
    throw new RangeError(`${next.cells.length} cells are not a square board of up to 26x26`);
  }
  if (!next.cells.every((cell) => ['black', 'white', null].includes(cell))) {
    throw new TypeError('each cell must be "black", "white" or null');
  }
  if (!Object.hasOwn(ORIENTATIONS, next.orientation)) {
    throw new RangeError(`the orientation must be one of ${Object.keys(ORIENTATIONS).join(', ')}`);
  }
  return next;
}

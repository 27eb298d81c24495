import { badType, integer, known, seedOf, text } from './arguments.js';
import { RecordError, refusingAs } from './errors.js';
import { type Color, type Move, nameOf, Position, sideOf } from './position.js';
import { type Change, gameState, type GameState, type Source } from './rules.js';

/** The stronger side, and the margin that it must win by. */
export type Handicap = [Color, number];

export interface GameOptions {
  /** The number of squares along a side: even, from 4 to 26. The default is 8. */
  size?: number;
  /**
   * In the "original" opening of 1888, the players place the first four discs. In
   * "original-random", the seed does. The default is "modern".
   */
  opening?: 'modern' | 'original' | 'original-random';
  seed?: number | bigint;
  handicap?: Handicap | null;
}

/** A game: its start, its handicap and its moves. */
export class Game {
  #state: GameState;
  /** The moves since that state. It is brought up to date only when it is read. */
  #since: string[] = [];
  #position: Position;

  constructor(options: GameOptions = {}) {
    const {
      size = 8,
      opening = 'modern',
      seed,
      handicap,
    } = known(options, 'size', 'opening', 'seed', 'handicap');
    const source: Source = {
      opening: [integer('size', size), text('opening', opening), String(seedOf(seed))],
    };
    this.#state = refusingAs(RangeError, () => gameState(source, changeFor(handicap)));
    this.#position = new Position(this.#state.position);
  }

  /** A game that starts from this position. */
  static fromPosition(position: Position, options: Pick<GameOptions, 'handicap'> = {}): Game {
    if (!(position instanceof Position)) throw badType('position', position, 'a Position');
    const change = changeFor(known(options, 'handicap').handicap);
    return refusingAs(RangeError, () => Game.#of({ position: String(position) }, change));
  }

  /** Reads moves such as "f5d6c3", with or without their passes. `parse` reads any record. */
  static fromTranscript(moves: string, options: Pick<GameOptions, 'size' | 'handicap'> = {}): Game {
    const { size = 8, handicap } = known(options, 'size', 'handicap');
    const source: Source = { transcript: [text('the transcript', moves), sideOf(size)] };
    return refusingAs(RecordError, () => Game.#of(source, changeFor(handicap)));
  }

  /** Reads what `JSON.stringify` made of a game, once that is parsed. */
  static fromJSON(saved: string): Game {
    return refusingAs(RecordError, () =>
      Game.#of({ saved: [text('the game', saved), []] }, 'none'),
    );
  }

  static #of(source: Source, change: Change): Game {
    const game = new Game({ size: 4 });
    game.#take(gameState(source, change));
    return game;
  }

  /** The number of squares along a side. */
  get size(): number {
    return this.#position.size;
  }

  get handicap(): Handicap | null {
    return this.#state.handicap && [...this.#state.handicap];
  }

  /** The position before the first move. */
  get start(): Position {
    return new Position(this.#state.start);
  }

  /** The position now. */
  get position(): Position {
    return this.#position;
  }

  /** The moves so far, passes included. */
  get moves(): string[] {
    return [...this.#current().moves];
  }

  /** How many of the first discs were dealt, and were not the players' choice. */
  get dealt(): number {
    return this.#current().dealt;
  }

  /** The names of the legal moves: `["pass"]` when that is forced, and none at the end. */
  get legalMoves(): string[] {
    return this.#position.legalMoves;
  }

  /** Null when the game is over. */
  get toMove(): Color | null {
    return this.isOver ? null : this.#position.toMove;
  }

  /** Whether neither side can move. */
  get isOver(): boolean {
    return this.#position.isOver;
  }

  /** The handicap is counted. It is null in a draw, and until the game is over. */
  get winner(): Color | null {
    return this.#current().winner;
  }

  /** A forced pass must be played too. After an `IllegalMoveError`, nothing has changed. */
  play(move: Move): void {
    const name = nameOf(move, this.size);
    this.#position = this.#position.after(name);
    this.#since.push(name);
  }

  /** Takes the last move back and returns it, or null if there is none. */
  undo(): string | null {
    const { moves } = this.#current();
    return moves[this.#change('undo').moves.length] ?? null;
  }

  /** Plays the move that was last taken back and returns it, or null if there is none. */
  redo(): string | null {
    const { length } = this.#current().moves;
    return this.#change('redo').moves[length] ?? null;
  }

  /** Each position so far, with the move that was played in it. */
  history(): [Position, string][] {
    let next = this.start;
    return this.moves.map((move) => {
      const position = next;
      next = position.after(move);
      return [position, move];
    });
  }

  /** The moves as one string, such as "f5d6c3", after the start if that is not the modern one. */
  transcript(): string {
    return this.#current().transcript;
  }

  /** A game that goes on by itself from here. */
  copy(): Game {
    return Game.fromJSON(this.toJSON());
  }

  /** The whole game as a string, which `Game.fromJSON` of every later release reads. */
  toJSON(): string {
    return this.#current().saved;
  }

  #current(): GameState {
    return this.#since.length > 0 ? this.#change('none') : this.#state;
  }

  #change(change: Change): GameState {
    return this.#take(gameState({ saved: [this.#state.saved, this.#since] }, change));
  }

  #take(state: GameState): GameState {
    [this.#state, this.#since, this.#position] = [state, [], new Position(state.position)];
    return state;
  }
}

function changeFor(handicap: Handicap | null | undefined): Change {
  if (handicap === undefined || handicap === null) return 'none';
  if (!Array.isArray(handicap)) throw badType('handicap', handicap, "a pair such as ['black', 5]");
  return { handicap: [text('the stronger side', handicap[0]), integer('the margin', handicap[1])] };
}

/** A game as it is, or a new one from a position. */
export function gameOf(given: Game | Position): Game {
  if (given instanceof Game) return given;
  if (given instanceof Position) return Game.fromPosition(given);
  throw badType('the game', given, 'a Game or a Position');
}

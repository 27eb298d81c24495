// The players, the solver and the review.

import { badType, integer, known, seconds, seedOf, text } from './arguments.js';
import { refusingAs } from './errors.js';
import { compile } from './files.js';
import { type Game, gameOf } from './game.js';
import type { Choice, Question, Review, Solution } from './generated/engine.js';
import type { Position } from './position.js';
import { Record } from './records.js';
import { filesFor } from './rules.js';
import { ask } from './workers.js';

/** Bounds on thinking. They are added to any that the player's name has. */
export interface Limits {
  /** How many moves to look ahead. */
  depth?: number;
  /** In seconds. When it is up, the best answer so far is given. */
  time?: number;
  nodes?: number;
  /** Stops the thinking at once, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}

const LIMITS = ['depth', 'time', 'nodes', 'signal'] as const;
/** Spreads the seeds of a player's choices apart, as Python does. */
const SEED_STEP = 0x9e3779b97f4a7c15n;

function think<T>(
  who: Pick<Question, 'ask' | 'player' | 'seed'>,
  given: Game | Position,
  { depth, time, nodes, signal }: Limits,
): Promise<T> {
  const game = gameOf(given);
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw badType('signal', signal, 'an AbortSignal');
  }
  const question = {
    ...who,
    game: game.toJSON(),
    depth: depth === undefined ? null : integer('depth', depth),
    time: time === undefined ? null : seconds('time', time),
    nodes: nodes === undefined ? null : integer('nodes', nodes, 1, Number.MAX_SAFE_INTEGER),
  };
  return ask(question, filesOf(who.player, game.size), signal);
}

const filesOf = (player: string, side: number): string[] =>
  refusingAs(RangeError, () => filesFor(text('the player', player), side));

/** A computer player. It thinks in a worker, and plays every size. */
export class Player {
  readonly name: string;
  /** The seed that it was given, or drew. */
  readonly seed: number | bigint;
  /** With the seed, this is all of its random state. */
  #choices = 0n;

  private constructor(name: string, seed: number | bigint) {
    filesOf(name, 8);
    [this.name, this.seed] = [name, seed];
  }

  /**
   * The names are "random", "greedy", "rated", "level:1" to "level:10", "mcts:1000", "search",
   * "search:depth=8", "search:time=100ms" and "search:nodes=50000". The same seed gives the same
   * choices, here and in Python.
   */
  static async create(name: string, options: { seed?: number | bigint } = {}): Promise<Player> {
    const player = new Player(name, seedOf(known(options, 'seed').seed));
    await compile('engine');
    return player;
  }

  /** Its move. It rejects with a `PlayerError` if the game is over. */
  async choose(game: Game | Position, limits: Limits = {}): Promise<Choice> {
    return this.#think('choose', game, limits);
  }

  /** A choice for each legal move, from the best down. */
  async rank(game: Game | Position, limits: Limits = {}): Promise<Choice[]> {
    return this.#think('rank', game, limits);
  }

  async #think<T>(ask: 'choose' | 'rank', game: Game | Position, limits: Limits): Promise<T> {
    const choices = this.#choices++;
    const seed = String(BigInt.asUintN(64, BigInt(this.seed) ^ (choices * SEED_STEP)));
    try {
      return await think({ ask, player: this.name, seed }, game, known(limits, ...LIMITS));
    } catch (error) {
      // A question with no answer leaves the random state as it was, unless another has begun.
      if (this.#choices === choices + 1n) this.#choices = choices;
      throw error;
    }
  }
}

/**
 * Proves the final lead of the side to move, or with `wld` only a win, a loss or a draw. After
 * `time` seconds or so many `nodes`, it says how far it got.
 */
export async function solve(
  game: Game | Position,
  options: Omit<Limits, 'depth'> & { wld?: boolean } = {},
): Promise<Solution> {
  const { wld } = known(options, 'wld', 'time', 'nodes', 'signal');
  return think({ ask: wld ? 'winner' : 'score', player: 'search', seed: '0' }, game, options);
}

/** Has the player of this name judge every move. The limits are for each position. */
export async function review(
  game: Game | Record,
  options: Limits & { player?: string } = {},
): Promise<Review> {
  const { player = 'search' } = known(options, 'player', ...LIMITS);
  return think(
    { ask: 'review', player, seed: '0' },
    game instanceof Record ? game.game : game,
    options,
  );
}

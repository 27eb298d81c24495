// Reversi on every board from 4x4 to 26x26. The board element is in "xreversi/board".

export { IllegalMoveError, PlayerError, RecordError } from './errors.js';
export { Game, type GameOptions, type Handicap } from './game.js';
export type { Choice, MoveReview, Review, Solution } from './generated/engine.js';
export { type Limits, Player, review, solve } from './player.js';
export { actionOf, type Color, type Move, moveOf, Position } from './position.js';
export {
  type Details,
  parse,
  read,
  Record,
  type Verdict,
  write,
  type WriteOptions,
} from './records.js';

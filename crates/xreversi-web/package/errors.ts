/** A move that the rules refuse, or that is no move at all. */
export class IllegalMoveError extends Error {
  override name = 'IllegalMoveError';
}

/** A text or a file that is not a game, or a game that a format cannot hold. */
export class RecordError extends Error {
  override name = 'RecordError';
}

/** A player that cannot answer, as in a game that is over. */
export class PlayerError extends Error {
  override name = 'PlayerError';
}

/** Calls into WebAssembly, and throws what that refuses as an error of this kind. */
export function refusingAs<T>(Kind: new (message: string) => Error, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw error instanceof Error && error.constructor === Error ? new Kind(error.message) : error;
  }
}

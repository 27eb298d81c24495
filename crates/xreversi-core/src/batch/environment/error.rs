//! Why an environment refuses a call.

use crate::batch::environment::Environment;
use crate::board::size::BoardSize;
use crate::rules::illegal::IllegalMove;

/// Why an [`Environment`] refused some starts, actions, arrays or a slot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvironmentError {
    /// An action is not legal.
    #[error("game {index}: {error}")]
    #[non_exhaustive]
    Illegal {
        /// The first game whose action is not legal, from 0.
        index: usize,
        /// Why it is not.
        error: IllegalMove,
    },
    /// An action is past the pass.
    #[error("game {index}: there is no action {action}; on {size} the last is the pass, {pass}", pass = size.squares())]
    #[non_exhaustive]
    NoSuchAction {
        /// The first game whose action is not legal, from 0.
        index: usize,
        /// The number given.
        action: u16,
        /// The board.
        size: BoardSize,
    },
    /// A slice has the wrong length.
    #[error("the {name} of {games} games take {each} values each, but the slice has {given}")]
    #[non_exhaustive]
    Length {
        /// `planes`, `masks` or `actions`.
        name: &'static str,
        /// The length of the slice.
        given: usize,
        /// The number of games.
        games: usize,
        /// The values that one game takes.
        each: usize,
    },
    /// The list of starts is empty.
    #[error("the list of starts is empty")]
    NoStarts,
    /// A start is on another board.
    #[error("start {index} is on {found}, but the games are on {size}")]
    #[non_exhaustive]
    StartOfOtherSize {
        /// The first such start, from 0.
        index: usize,
        /// The board of that start or slot.
        found: BoardSize,
        /// The board of the environment.
        size: BoardSize,
    },
    /// In a start, neither side can move.
    #[error("start {index} is a game that is over")]
    #[non_exhaustive]
    StartIsOver {
        /// The first such start, from 0.
        index: usize,
    },
    /// More games were asked for than [`Environment::MAX_GAMES`].
    #[error("{games} games are more than the limit of {}", Environment::MAX_GAMES)]
    #[non_exhaustive]
    TooManyGames {
        /// The number asked for.
        games: usize,
    },
    /// There is no memory for the games.
    #[error("{games} games do not fit in memory")]
    #[non_exhaustive]
    OutOfMemory {
        /// The number asked for.
        games: usize,
    },
    /// An index is past the last game.
    #[error("there is no game {index} among {games}")]
    #[non_exhaustive]
    NoSuchGame {
        /// The index given.
        index: usize,
        /// The number of games.
        games: usize,
    },
    /// A position of a [`Slot`](crate::Slot) is on another board.
    #[error("game {index}: the position is on {found}, but the games are on {size}")]
    #[non_exhaustive]
    SlotOfOtherSize {
        /// The game that it was to replace, from 0.
        index: usize,
        /// The board of the position.
        found: BoardSize,
        /// The board of the environment.
        size: BoardSize,
    },
}

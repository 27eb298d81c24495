//! Why arrays of games or positions were refused.

use crate::batch::arrays::games::Games;
use crate::board::size::BoardSize;
use crate::board::square::Square;

/// Why [`Games`] or [`Positions`](crate::Positions) could not be made or read. Rows count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArrayError {
    /// A slice has the wrong length.
    #[error("the {name} have {given} values, and need {rows} times {each}")]
    #[non_exhaustive]
    Length {
        /// What the slice is for.
        name: &'static str,
        /// The length of the slice.
        given: usize,
        /// The number of games or positions.
        rows: usize,
        /// The values that one of them takes.
        each: usize,
    },
    /// A game or a position is on another board than the rest.
    #[error("row {index} is on {found}, but the others are on {size}")]
    #[non_exhaustive]
    OtherSize {
        /// The row that it would have had.
        index: usize,
        /// The board of that game or position.
        found: BoardSize,
        /// The board of the array.
        size: BoardSize,
    },
    /// A square has a disc of each side.
    #[error("position {index} has a disc of each side on {square}")]
    #[non_exhaustive]
    Overlap {
        /// The first such position.
        index: usize,
        /// The first such square.
        square: Square,
    },
    /// A bitboard has a bit past the last square.
    #[error("position {index} has a bit past the last square of {size}")]
    #[non_exhaustive]
    OffTheBoard {
        /// The first such position.
        index: usize,
        /// The board of the array.
        size: BoardSize,
    },
    /// A plane holds something other than 0 and 1.
    #[error("position {index} has a value other than 0 and 1 for {square}")]
    #[non_exhaustive]
    NotBinary {
        /// The first such position.
        index: usize,
        /// The first such square.
        square: Square,
    },
    /// A game that was asked for has an illegal action.
    #[error("game {index} has the action {action} at ply {ply}, which is not legal")]
    #[non_exhaustive]
    Illegal {
        /// The row of the game.
        index: usize,
        /// The placements before the action.
        ply: usize,
        /// The number given.
        action: i16,
    },
    /// A row is longer than [`Games::MAX_WIDTH`].
    #[error("a row of {width} actions is longer than the limit of {}", Games::MAX_WIDTH)]
    #[non_exhaustive]
    TooWide {
        /// The length of the row.
        width: usize,
    },
    /// An index is past the last row.
    #[error("there is no row {index} among {rows}")]
    #[non_exhaustive]
    NoSuchRow {
        /// The index given.
        index: usize,
        /// The number of games or positions.
        rows: usize,
    },
    /// The list of starts is empty.
    #[error("the list of starts is empty")]
    NoStarts,
    /// There is no memory for the arrays.
    #[error("the arrays do not fit in memory")]
    OutOfMemory,
}

//! Why a position is refused.

use alloc::string::String;

use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;

/// Text, bytes or discs that do not make a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(pub(crate) Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cell {number} of the position is {found:?}; cells are X, O and -, and no digits")]
    BadCell { number: usize, found: char },
    #[error("the position has {0} cells; a board has 16, 36, 64, 100 and so on up to 676")]
    CellCount(usize),
    #[error("the position has no side to move; add X or O after its {0} cells")]
    NoSide(usize),
    #[error("the 0 after the cells may be a score; write the side to move as X or O")]
    Score,
    #[error("0 may be a white disc or an empty square, since the board has other signs for both")]
    Zero,
    #[error("the * on {0} is no legal move, and the board has another sign for black discs")]
    Star(Square),
    #[error("the packed position {0}")]
    Packed(&'static str),
    #[error("the packed position is in format {0}; this release reads format 1")]
    PackedVersion(u8),
    #[error("the position is followed by {0}")]
    Trailing(String),
    #[error("the position is on a {found} board, not {expected}x{expected}")]
    OtherSize { found: BoardSize, expected: usize },
    #[error("the black discs are on a {0} board and the white discs on a {1} board")]
    MixedSizes(BoardSize, BoardSize),
    #[error("{0} has both a black and a white disc")]
    Overlap(Square),
}

impl PositionError {
    pub(super) fn check_discs<S: Size>(black: Bitboard<S>, white: Bitboard<S>) -> Result<(), Self> {
        if black.size() != white.size() {
            return Err(Self(Fault::MixedSizes(
                black.size().board_size(),
                white.size().board_size(),
            )));
        }
        (black & white).iter().next().map_or(Ok(()), |square| Err(Self(Fault::Overlap(square))))
    }
}

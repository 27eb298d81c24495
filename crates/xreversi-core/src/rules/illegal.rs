//! Why a move is refused.

use core::fmt;

use crate::board::color::Color;
use crate::board::size::BoardSize;
use crate::rules::moves::Move;

/// A move that the rules do not allow.
///
/// ```
/// use xreversi_core::{Game, IllegalReason};
///
/// let mut game: Game = "f5d6".parse()?;
/// let error = game.play("a1".parse()?).unwrap_err();
/// assert_eq!(error.reason(), IllegalReason::FlipsNothing);
/// assert_eq!(error.to_string(), "move 3 (a1) is not legal: it flips no white disc");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove {
    attempted: Move,
    color: Color,
    size: BoardSize,
    reason: IllegalReason,
    number: Option<u16>,
}

/// The rule that an [`IllegalMove`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalReason {
    /// The square is not on the board.
    OffBoard,
    /// The square has a disc.
    Occupied,
    /// A disc on the square would flip nothing.
    FlipsNothing,
    /// The square is outside the centre, which the 1888 opening has yet to fill.
    OpeningUnfinished,
    /// The side to move has a square to play on, so it may not pass.
    PassNotForced,
    /// The side to move has no square to play on, so it must pass.
    MustPass,
    /// Neither side can move.
    GameOver,
}

impl IllegalMove {
    pub(crate) fn new(
        attempted: Move,
        color: Color,
        size: BoardSize,
        reason: IllegalReason,
    ) -> Self {
        Self { attempted, color, size, reason, number: None }
    }

    pub(crate) fn numbered(self, number: usize) -> Self {
        Self { number: number.try_into().ok(), ..self }
    }

    /// The move that was refused.
    pub fn attempted(&self) -> Move {
        self.attempted
    }

    /// Why the move was refused.
    pub fn reason(&self) -> IllegalReason {
        self.reason
    }

    /// The move's number in the game: one more than the discs placed before it, so that written
    /// and unwritten passes give the same number. `None` if it was tried on a bare position.
    pub fn number(&self) -> Option<usize> {
        self.number.map(usize::from)
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { attempted, color, size, .. } = *self;
        match self.number {
            Some(number) => write!(f, "move {number} ({attempted}) is not legal: ")?,
            None => write!(f, "{attempted} is not legal: ")?,
        }
        match self.reason {
            IllegalReason::OffBoard => write!(f, "it is off the {size} board"),
            IllegalReason::Occupied => write!(f, "the square is taken"),
            IllegalReason::FlipsNothing => write!(f, "it flips no {} disc", !color),
            IllegalReason::OpeningUnfinished => {
                write!(f, "the four centre squares must be filled first")
            }
            IllegalReason::PassNotForced => write!(f, "{color} has a move"),
            IllegalReason::MustPass => write!(f, "{color} has no move and must pass"),
            IllegalReason::GameOver => write!(f, "the game is over"),
        }
    }
}

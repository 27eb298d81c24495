//! Why a transcript is refused.

use core::fmt;

use alloc::boxed::Box;
use alloc::string::String;

use crate::board::size::BoardSize;
use crate::rules::illegal::IllegalMove;
use crate::rules::position::error::PositionError;

/// Text that is not a legal game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TranscriptError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Position(PositionError),
    Illegal(IllegalMove),
    /// The moves so far would be legal on another board.
    OtherBoard {
        error: IllegalMove,
        assumed: BoardSize,
        likely: BoardSize,
    },
    /// The first move would be legal if the colours in the centre were swapped.
    Mirrored(IllegalMove),
    /// The word that stands in place of the move with this number, quoted.
    NotAMove(usize, String),
}

impl TranscriptError {
    pub(super) fn new(fault: Fault) -> Self {
        Self(Box::new(fault))
    }

    /// The move that broke the rules, if that is the cause.
    pub fn illegal_move(&self) -> Option<&IllegalMove> {
        match &*self.0 {
            Fault::Illegal(error) | Fault::Mirrored(error) | Fault::OtherBoard { error, .. } => {
                Some(error)
            }
            _ => None,
        }
    }

    /// Another board, on which the moves up to the one that failed would be legal.
    pub fn likely_size(&self) -> Option<BoardSize> {
        if let Fault::OtherBoard { likely, .. } = *self.0 { Some(likely) } else { None }
    }
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Fault::Position(error) => error.fmt(f),
            Fault::Illegal(error) => error.fmt(f),
            Fault::OtherBoard { error, assumed, likely } => write!(
                f,
                "{error}; the game was read as {assumed}, and if it is on {likely}, give that size"
            ),
            Fault::Mirrored(error) => write!(
                f,
                "{error}; if the game has a mirrored start, put that position in front of the moves"
            ),
            Fault::NotAMove(number, word) => write!(f, "move {number}: {word} is not a move"),
        }
    }
}

//! Why a transcript is refused.

use core::fmt;

use alloc::boxed::Box;
use alloc::string::String;

use crate::board::size::BoardSize;
use crate::rules::illegal::IllegalMove;
use crate::rules::position::error::PositionError;

/// Text that is not a legal game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TranscriptError {
    line: usize,
    placements: usize,
    fault: Box<Fault>,
}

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
    Stray(String),
    StrayBoard(String),
    NoMoves(String),
}

impl From<PositionError> for Fault {
    fn from(error: PositionError) -> Self {
        Self::Position(error)
    }
}

impl TranscriptError {
    pub(super) fn new(line: usize, placements: usize, fault: Fault) -> Self {
        Self { line, placements, fault: Box::new(fault) }
    }

    /// The line at fault, from 1. The message leaves it to the caller, who knows the file.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The move that broke the rules, if that is the cause.
    pub fn illegal_move(&self) -> Option<&IllegalMove> {
        match &*self.fault {
            Fault::Illegal(error) | Fault::Mirrored(error) | Fault::OtherBoard { error, .. } => {
                Some(error)
            }
            _ => None,
        }
    }
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.fault {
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
            Fault::Stray(word) => write!(
                f,
                "move {}: {word} looks like a move but cannot be read as one here; \
                 start a remark with //",
                self.placements + 1
            ),
            Fault::StrayBoard(word) => {
                write!(f, "{word} looks like a position, which must start a line")
            }
            Fault::NoMoves(line) => {
                write!(f, "{line} is neither moves nor a position; start a comment with //")
            }
        }
    }
}

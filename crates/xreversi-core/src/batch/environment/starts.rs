//! Where each game of an environment starts.

use alloc::vec::Vec;

use crate::batch::environment::error::EnvironmentError;
use crate::board::size::{BoardSize, Size};
use crate::rules::opening::Opening;
use crate::rules::position::Position;

#[derive(Clone)]
pub(super) enum Starts {
    Opening(Opening),
    /// Never empty, and none is over.
    List(Vec<Position>),
}

impl Starts {
    pub(super) fn list<S: Size>(
        starts: &[Position<S>],
        size: BoardSize,
    ) -> Result<Self, EnvironmentError> {
        for (index, start) in starts.iter().enumerate() {
            let found = start.size().board_size();
            if found != size {
                return Err(EnvironmentError::StartOfOtherSize { index, found, size });
            } else if start.is_over() {
                return Err(EnvironmentError::StartIsOver { index });
            }
        }
        match starts {
            [] => Err(EnvironmentError::NoStarts),
            _ => Ok(Self::List(starts.iter().map(Position::to_runtime).collect())),
        }
    }

    /// The start of game `number`.
    pub(super) fn get<S: Size>(&self, number: u64, size: S) -> Position<S> {
        match *self {
            Self::List(ref starts) => {
                starts[(number % starts.len() as u64) as usize].stored_as(size)
            }
            Self::Opening(Opening::Modern) => Position::new(size),
            Self::Opening(Opening::Original) => Position::empty(size),
            Self::Opening(Opening::OriginalRandom { seed }) => {
                let opening = Opening::OriginalRandom { seed: seed.wrapping_add(number) };
                let squares = opening.placements(size.board_size()).into_iter().flatten();
                squares.fold(Position::empty(size), |at, square| at.after_unchecked(square.into()))
            }
        }
    }
}

//! Where each game of an environment starts, in the form that a restart copies.

use alloc::vec;
use alloc::vec::Vec;

use crate::batch::environment::rules::Origin;
use crate::board::size::Size;
use crate::board::square::Square;
use crate::rules::opening::Opening;
use crate::rules::position::Position;

#[derive(Clone, Copy)]
pub(super) struct Start<S: Size> {
    pub(super) position: Position<S>,
    pub(super) legal: S::Words,
}

impl<S: Size> Start<S> {
    fn new(position: Position<S>) -> Self {
        Self { position, legal: position.legal_squares().words }
    }

    #[inline(never)]
    fn drawn(seed: u64, size: S) -> Self {
        let squares = Opening::OriginalRandom { seed }.placements(size.board_size());
        let place = |at: Position<S>, square: Square| at.after_unchecked(square.into());
        Self::new(squares.into_iter().flatten().fold(Position::empty(size), place))
    }
}

#[derive(Clone)]
pub(super) enum Starts<S: Size> {
    InTurn(Vec<Start<S>>),
    Drawn { seed: u64 },
}

impl<S: Size> Starts<S> {
    pub(super) fn new(origin: &Origin, size: S) -> Self {
        Self::InTurn(match *origin {
            Origin::List(ref list) => {
                list.iter().map(|at| Start::new(at.stored_as(size))).collect()
            }
            Origin::Opening(Opening::Modern) => vec![Start::new(Position::new(size))],
            Origin::Opening(Opening::Original) => vec![Start::new(Position::empty(size))],
            Origin::Opening(Opening::OriginalRandom { seed }) => return Self::Drawn { seed },
        })
    }

    /// The start of game `number`.
    #[inline(always)]
    pub(super) fn get(&self, number: u64, size: S) -> Start<S> {
        match self {
            Self::InTurn(starts) if starts.len() == 1 => starts[0],
            Self::InTurn(starts) => starts[(number % starts.len() as u64) as usize],
            Self::Drawn { seed } => Start::drawn(seed.wrapping_add(number), size),
        }
    }
}

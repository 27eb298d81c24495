//! Short cuts for 8x8 in a debug build, which is the first thing that a newcomer runs.
//!
//! They give `None` in any other build, and for whatever is not the common case.

use crate::board::bitboard::Bitboard;
use crate::board::layout;
use crate::board::size::Size;
use crate::board::square::Square;
use crate::kernel::plain;
use crate::rules::position::Position;

impl<S: Size> Position<S> {
    /// The words of the mover and the opponent, if the 1888 placements are over.
    #[inline(always)]
    fn plain_words(&self) -> Option<(u64, u64)> {
        if !cfg!(debug_assertions) || self.size.side() != 8 {
            return None;
        }
        let (mover, opponent) = (self.sides.mover.as_ref()[0], self.sides.opponent.as_ref()[0]);
        if (mover | opponent) & !layout::center(8)[0] != 0 { Some((mover, opponent)) } else { None }
    }

    /// The legal squares and their number, if there are any.
    #[inline(always)]
    pub(super) fn plain_legal_squares(&self) -> Option<(Bitboard<S>, usize)> {
        let (mover, opponent) = self.plain_words()?;
        let (mut squares, legal) = (self.mover_discs(), plain::flipping_squares(mover, opponent));
        squares.words.as_mut()[0] = legal;
        if legal != 0 { Some((squares, legal.count_ones() as usize)) } else { None }
    }

    #[inline(always)]
    pub(super) fn plain_after(&self, square: Square) -> Option<Self> {
        let (mover, opponent) = self.plain_words()?;
        if !self.size.contains(square) {
            return None;
        }
        let changes = plain::changes(mover, opponent, 1 << (8 * square.row() + square.column()));
        let mut next = self.passed();
        next.sides.mover.as_mut()[0] &= !changes;
        next.sides.opponent.as_mut()[0] |= changes;
        Some(next)
    }
}

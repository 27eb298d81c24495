//! The rules that need only sets of squares, on the bare words that a position and a search share.

use crate::board::words::SquareSet;

/// The discs of the side to move and of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides<B> {
    /// The discs of the side to move.
    pub mover: B,
    /// The discs of the other side.
    pub opponent: B,
}

impl<B: SquareSet> Sides<B> {
    /// The squares with a disc.
    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.mover | self.opponent
    }

    /// The sides after a pass.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// After a move. `changes` are the new disc and those that it flips.
    #[inline(always)]
    pub fn after(&self, changes: B) -> Self {
        Self { mover: self.opponent - changes, opponent: self.mover | changes }
    }

    /// Whether the 1888 opening is going on: the centre is not full, and no disc lies outside it.
    #[inline(always)]
    pub(crate) fn in_opening(&self, center: B) -> bool {
        let occupied = self.occupied();
        // The first test reads at most two words of a fixed size, and settles it in any real game.
        !(center - occupied).is_empty() && {
            cold();
            (occupied - center).is_empty()
        }
    }

    /// The squares that the mover may play: the empty ones of the centre in the 1888 opening, and
    /// afterwards those that `flipping` gives.
    #[inline(always)]
    pub(crate) fn legal_squares(&self, center: B, flipping: impl FnOnce() -> B) -> B {
        if self.in_opening(center) { center - self.occupied() } else { flipping() }
    }
}

/// Marks the branch that calls it as rare.
#[cold]
#[inline(always)]
fn cold() {}

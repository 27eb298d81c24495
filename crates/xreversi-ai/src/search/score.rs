//! Scores inside the search.

use crate::par::Par;

/// An estimated lead, in fractions of a disc. Final leads are in whole discs, as plain `i32`.
pub(crate) type Score = i32;

/// One disc. A 26x26 wipe-out just fits the 16 bits that the table has for it.
pub(crate) const DISC: Score = 32;
/// Beyond any score.
pub(crate) const INFINITE: Score = 30_000;

impl Par {
    #[inline(always)]
    pub(crate) fn for_opponent(self) -> Self {
        Self(-self.0)
    }

    /// The best final lead that loses, and the worst that wins.
    pub(crate) fn losing_and_winning(self) -> (i32, i32) {
        ((self.0 - 1).div_euclid(4) * 2, self.0.div_euclid(4) * 2 + 2)
    }
}

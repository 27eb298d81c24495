//! Scores inside the search.

use xreversi_core::{Color, Handicap};

/// An estimated lead, in fractions of a disc. Final leads are in whole discs, as plain `i32`.
pub(crate) type Score = i32;

/// One disc. A 26x26 wipe-out just fits the 16 bits that the table has for it.
pub(crate) const DISC: Score = 32;
/// Beyond any score.
pub(crate) const INFINITE: Score = 30_000;

/// The lead at which the game is level for one side, in half discs. A handicap makes it odd, so
/// that no lead draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Par(pub(crate) i32);

impl Par {
    pub(crate) fn of(color: Color, handicap: Option<Handicap>) -> Self {
        Self(handicap.map_or(0, |handicap| {
            let par = 2 * handicap.margin() as i32 - 1;
            if color == handicap.stronger() { par } else { -par }
        }))
    }

    #[inline(always)]
    pub(crate) fn for_opponent(self) -> Self {
        Self(-self.0)
    }

    /// The lead at the end. The discs on the board decide the winner, who then gets the empty
    /// squares, so a final lead is always even and always on the winner's side of par.
    #[inline(always)]
    pub(crate) fn final_lead(self, own: i32, other: i32, empties: i32) -> i32 {
        own - other + (2 * (own - other) - self.0).signum() * empties
    }

    /// The best final lead that loses, and the worst that wins.
    pub(crate) fn losing_and_winning(self) -> (i32, i32) {
        ((self.0 - 1).div_euclid(4) * 2, self.0.div_euclid(4) * 2 + 2)
    }
}

//! Who wins with a given lead, and by how much, with or without a handicap.

use core::cmp::Ordering;

/// The lead at which a game is even for one side: above it that side wins, and below it loses.
///
/// It is held in half discs. A handicap puts it between two leads, so that none draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Par(i64);

impl Par {
    /// Either side's par in a game with no handicap.
    pub const EVEN: Self = Self(0);

    /// The par of a side that wins with a lead of `margin` discs or more, and loses otherwise.
    #[inline]
    pub(crate) fn must_win_by(margin: u32) -> Self {
        Self(2 * i64::from(margin) - 1)
    }

    /// The other side's par.
    #[inline(always)]
    pub fn for_opponent(self) -> Self {
        Self(-self.0)
    }

    /// The par in half discs.
    #[inline(always)]
    pub fn half_discs(self) -> i64 {
        self.0
    }

    /// Whether this lead wins (`Greater`), draws or loses.
    #[inline(always)]
    pub fn result(self, lead: i64) -> Ordering {
        (2 * lead).cmp(&self.0)
    }

    /// Whether this estimated lead would win (`Greater`), draw or lose, unless it is NaN.
    pub fn expected_result(self, lead: f64) -> Option<Ordering> {
        (2.0 * lead).partial_cmp(&(self.0 as f64))
    }

    /// The lead at the end of a game. The `lead` on the board decides the winner, who then gets the
    /// empty squares, so a final lead is always even and always on the winner's side of par.
    #[inline(always)]
    pub fn final_lead(self, lead: i32, empties: i32) -> i32 {
        lead + self.result(lead.into()) as i32 * empties
    }

    /// The highest final lead that loses.
    pub fn best_loss(self) -> i32 {
        ((self.0 - 1).div_euclid(4) * 2) as i32
    }

    /// The lowest final lead that wins.
    pub fn narrowest_win(self) -> i32 {
        -self.for_opponent().best_loss()
    }
}

#[cfg(test)]
#[test]
fn the_best_loss_and_the_narrowest_win_are_the_even_leads_beside_par() {
    let stronger = (1..=8).map(Par::must_win_by);
    for par in stronger.flat_map(|par| [par, par.for_opponent()]).chain([Par::EVEN]) {
        let with =
            |result| (-12..=12).step_by(2).filter(move |&n| par.result(i64::from(n)) == result);
        assert_eq!(with(Ordering::Less).max(), Some(par.best_loss()), "{par:?}");
        assert_eq!(with(Ordering::Greater).min(), Some(par.narrowest_win()), "{par:?}");
    }
}

//! Where a handicap puts the line between winning and losing.

use xreversi_core::Game;

/// The lead at which the game is level for one side, in half discs. A handicap makes it odd, so
/// that no lead draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Par(pub(crate) i32);

impl Par {
    /// For the side whose turn it is.
    pub(crate) fn of(game: &Game) -> Self {
        Self(game.handicap().map_or(0, |handicap| {
            let par = 2 * handicap.margin() as i32 - 1;
            if game.position().to_move() == handicap.stronger() { par } else { -par }
        }))
    }

    /// The lead at the end. The discs on the board decide the winner, who then gets the empty
    /// squares, so a final lead is always even and always on the winner's side of par.
    #[inline(always)]
    pub(crate) fn final_lead(self, own: i32, other: i32, empties: i32) -> i32 {
        own - other + (2 * (own - other) - self.0).signum() * empties
    }
}

/// The [final lead](Par::final_lead) of the side whose turn it is in a game that is over.
pub(crate) fn final_lead(game: &Game) -> i32 {
    let end = game.position();
    let [own, other, empties] =
        [end.mover_discs(), end.opponent_discs(), end.empty_squares()].map(|set| set.len() as i32);
    Par::of(game).final_lead(own, other, empties)
}

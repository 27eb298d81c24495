//! The player that takes all it can.

use xreversi_core::{Game, Position, Size, Square};

use crate::classic::judge::{self, Judge};
use crate::player::choice::{Choice, Measure};
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;

/// Plays the move that flips the most discs, as the Dartmouth BASIC version did.
///
/// ```
/// use xreversi_ai::{Greedy, Limits, Measure, Player};
///
/// let choice = Greedy::new(0).choose(&"f5d6c3".parse()?, &Limits::none())?;
/// assert_eq!((choice.score(), choice.measure()), (Some(2.0), Measure::Flips));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Greedy(Rng);

impl Greedy {
    /// The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

struct MostFlips;

impl Judge for MostFlips {
    const MEASURE: Measure = Measure::Flips;

    fn rate<S: Size>(&self, position: &Position<S>, square: Square) -> i32 {
        position.flips(square).len() as i32
    }
}

impl Player for Greedy {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        judge::choose(&MostFlips, game, &mut self.0)
    }

    fn rank(&mut self, game: &Game, _: &Limits) -> Result<Vec<Choice>, PlayerError> {
        judge::rank(&MostFlips, game, &mut self.0)
    }

    #[cfg(not(target_family = "wasm"))]
    fn actions(
        &mut self,
        games: &xreversi_core::Environment,
        limits: &Limits,
    ) -> Result<Vec<u16>, PlayerError> {
        let actions =
            super::actions::best(super::rated::Ratings::of_flips(games.size()), games, &mut self.0);
        actions.map_or_else(|| crate::player::one_by_one(self, games, limits), Ok)
    }
}

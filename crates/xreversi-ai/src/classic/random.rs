//! The player that moves by chance.

use xreversi_core::Game;

use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;

/// Plays any legal move, each as likely as the next.
///
/// ```
/// use xreversi_ai::{Limits, Player, Random};
/// use xreversi_core::Game;
///
/// let mut game = Game::default();
/// game.play(Random::new(7).choose(&game, &Limits::none())?.best_move())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// The same seed plays the same moves.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

impl Player for Random {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        self.0.any_move(&game.position()).map(Choice::new).ok_or(PlayerError::GameOver)
    }

    fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
        let first = self.choose(game, limits)?;
        let moves = game.position().legal_moves().into_iter().map(Choice::new);
        let others = moves.filter(|other| *other != first);
        Ok(std::iter::once(first.clone()).chain(others).collect())
    }

    #[cfg(not(target_family = "wasm"))]
    fn actions(
        &mut self,
        games: &xreversi_core::Environment,
        _: &Limits,
    ) -> Result<Vec<u16>, PlayerError> {
        Ok(super::actions::any(games, &mut self.0))
    }
}

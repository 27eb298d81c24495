//! The simplest players.

use xreversi_core::{Game, Position, Size, Square};

use crate::dice::Dice;
use crate::judge::{self, Judge};
use crate::{Choice, Limits, Player, PlayerError};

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
pub struct Random(Dice);

impl Random {
    /// The same seed plays the same moves.
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed))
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
}

/// Plays the move that flips the most discs, as the Dartmouth BASIC version did.
///
/// ```
/// use xreversi_ai::{Greedy, Limits, Player};
///
/// let choice = Greedy::new(0).choose(&"f5d6c3".parse()?, &Limits::none())?;
/// assert_eq!(choice.score(), Some(2.0)); // the discs that it flips
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Greedy(Dice);

impl Greedy {
    /// The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed))
    }
}

struct MostFlips;

impl Judge for MostFlips {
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
}

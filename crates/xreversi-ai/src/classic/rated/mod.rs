//! The player that judges squares by position rating arrays.

mod arrays;
mod trained;

use xreversi_core::{BoardSize, Game};

pub use arrays::{RatingArray, Ratings, RatingsError, Stage};

use crate::classic::judge;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;

/// Plays the square that its [`Ratings`] rate highest, with no look-ahead, as Rutt's player did.
///
/// [`rank`](Player::rank) shows the rating of every legal square.
///
/// ```
/// use xreversi_ai::{Limits, Player, Rated};
///
/// for choice in Rated::new(1).rank(&"f5d6c3".parse()?, &Limits::none())? {
///     println!("{} rates {}", choice.best_move(), choice.score().unwrap());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rated {
    rng: Rng,
    own: Option<Ratings>,
}

impl Rated {
    /// Plays every size, by [`Ratings::trained`]. The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), own: None }
    }

    /// Plays by arrays of your own, and so only on their size.
    pub fn with_ratings(seed: u64, ratings: Ratings) -> Self {
        Self { rng: Rng::new(seed), own: Some(ratings) }
    }
}

fn ratings_for(own: &Option<Ratings>, size: BoardSize) -> Result<&Ratings, PlayerError> {
    let ratings = own.as_ref().unwrap_or_else(|| Ratings::trained(size));
    if ratings.size() != size {
        let message =
            format!("the rating arrays are for {}, but the game is on {size}", ratings.size());
        return Err(PlayerError::other(message));
    }
    Ok(ratings)
}

fn stage_for<'a>(own: &'a Option<Ratings>, game: &Game) -> Result<&'a Stage, PlayerError> {
    Ok(ratings_for(own, game.size())?.stage_of(&game.position()))
}

impl Player for Rated {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        judge::choose(stage_for(&self.own, game)?, game, &mut self.rng)
    }

    fn rank(&mut self, game: &Game, _: &Limits) -> Result<Vec<Choice>, PlayerError> {
        judge::rank(stage_for(&self.own, game)?, game, &mut self.rng)
    }

    #[cfg(not(target_family = "wasm"))]
    fn actions(
        &mut self,
        games: &xreversi_core::Environment,
        limits: &Limits,
    ) -> Result<Vec<u16>, PlayerError> {
        let actions =
            super::actions::best(ratings_for(&self.own, games.size())?, games, &mut self.rng);
        actions.map_or_else(|| crate::player::one_by_one(self, games, limits), Ok)
    }
}

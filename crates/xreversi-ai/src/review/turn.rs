//! What both ways of reviewing share: the positions of the game, and the reasons to give up.

use xreversi_core::{Game, Move};

use super::move_review::MoveReview;
use crate::player::PlayerError;
use crate::player::choice::Choice;

/// A position of the game under review.
pub(super) struct Turn {
    /// The game up to this position.
    pub(super) game: Game,
    /// The move that followed, or `None` after the last.
    pub(super) played: Option<Move>,
    is_dealt: bool,
}

impl Turn {
    /// The position before each move, passes too, and then the last position.
    pub(super) fn all(game: &Game) -> Result<Vec<Self>, PlayerError> {
        let (mut replay, mut turns) = (Game::from_position(game.start()), Vec::new());
        replay.set_handicap(game.handicap()).map_err(PlayerError::other)?;
        for played in game.moves().iter().copied().map(Some).chain([None]) {
            let is_dealt = replay.placements() < game.dealt();
            turns.push(Self { game: replay.clone(), played, is_dealt });
            if let Some(played) = played {
                replay.play(played).map_err(PlayerError::other)?;
            }
        }
        Ok(turns)
    }

    /// Holds the `played` move against the `best`, unless it was dealt. `None` if it has no score.
    pub(super) fn review(&self, played: &Choice, best: &Choice) -> Option<MoveReview> {
        MoveReview::new(&self.game, played, if self.is_dealt { played } else { best })
    }
}

/// Why a review ends unfinished.
pub(super) enum Halt {
    /// The watcher stopped it.
    Stopped,
    Failed(PlayerError),
}

impl From<PlayerError> for Halt {
    fn from(error: PlayerError) -> Self {
        Self::Failed(error)
    }
}

/// Tells the watcher the fraction done, and fails if it stops the review.
pub(super) type Tell<'a> = &'a mut dyn FnMut(f64) -> Result<(), Halt>;

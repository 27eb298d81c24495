//! Going over a game, move by move.

pub(crate) mod graph;
pub(crate) mod move_review;

use std::ops::ControlFlow;

use xreversi_core::hot::final_lead;
use xreversi_core::{Color, Game, Move, Opening};

use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::review::move_review::MoveReview;

/// A player's opinion of each disc that was placed in a game.
///
/// The placements of a simulated opening are scored too, but were nobody's choice, and lose
/// nothing. A search on several threads, or on a clock, gives other estimates on each run.
///
/// ```
/// use xreversi_ai::{Greedy, Limits, Review};
///
/// let review = Review::new(&"f5d6c3d3c4".parse()?, &mut Greedy::new(0), &Limits::none())?;
/// for m in review.moves() {
///     println!("{}. {} loses {} against {}", m.ply(), m.played(), m.loss(), m.best().best_move());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    moves: Vec<MoveReview>,
}

impl Review {
    /// Has `player` rank the moves of every position, within `limits` for each.
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new(game: &Game, player: &mut dyn Player, limits: &Limits) -> Result<Self, PlayerError> {
        Self::new_watching(game, player, limits, |_| ControlFlow::Continue(()))
    }

    /// As [`new`](Self::new), and shows `watch` each move in order. It may end the review there.
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new_watching(
        game: &Game,
        player: &mut dyn Player,
        limits: &Limits,
        mut watch: impl FnMut(&MoveReview) -> ControlFlow<()>,
    ) -> Result<Self, PlayerError> {
        let is_simulated = matches!(game.opening(), Some(Opening::OriginalRandom { .. }));
        let (mut replay, mut moves) = (Game::from_position(game.start()), Vec::new());
        replay.set_handicap(game.handicap()).map_err(PlayerError::other)?;
        for &played in game.moves() {
            let before = replay.clone();
            let ranked =
                if played == Move::Pass { None } else { Some(player.rank(&replay, limits)?) };
            replay.play(played).map_err(PlayerError::other)?;
            let Some(ranked) = ranked else { continue };
            let best =
                ranked.first().filter(|best| best.score().is_some()).ok_or_else(no_scores)?;
            let own = match ranked.iter().find(|choice| choice.best_move() == played) {
                Some(choice) => choice.clone(),
                None => judge_by_reply(played, &replay, player, limits)?,
            };
            let best = if is_simulated && before.position().in_opening() { &own } else { best };
            let review = MoveReview::new(&before, &own, best).ok_or_else(no_scores)?;
            let flow = watch(&review);
            moves.push(review);
            if flow.is_break() {
                break;
            }
        }
        Ok(Self { moves })
    }

    /// The moves in order, without the passes.
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    /// What all the moves of one side lost.
    pub fn total_loss_of(&self, color: Color) -> f64 {
        self.moves.iter().filter(|m| m.color() == color).map(MoveReview::loss).sum()
    }

    /// The move that lost the most, the earliest of equals, or `None` if none lost anything.
    pub fn worst_move(&self) -> Option<&MoveReview> {
        worst(self.moves.iter())
    }

    /// As [`worst_move`](Self::worst_move), among the moves of one side.
    pub fn worst_move_of(&self, color: Color) -> Option<&MoveReview> {
        worst(self.moves.iter().filter(|m| m.color() == color))
    }
}

fn worst<'a>(moves: impl Iterator<Item = &'a MoveReview>) -> Option<&'a MoveReview> {
    moves.filter(|m| m.loss() > 0.0).min_by(|a, b| b.loss().total_cmp(&a.loss()))
}

fn no_scores() -> PlayerError {
    PlayerError::other("the player gives no scores, so it cannot review a game")
}

/// For a player that lists only its best move: scores `played` by the best reply in `after`.
fn judge_by_reply(
    played: Move,
    after: &Game,
    player: &mut dyn Player,
    limits: &Limits,
) -> Result<Choice, PlayerError> {
    let choice = Choice::new(played);
    if after.to_move().is_none() {
        return Ok(choice.with_exact_score(-final_lead(after)));
    }
    let mut after = after.clone();
    let sign = if after.play(Move::Pass).is_ok() { 1.0 } else { -1.0 };
    let reply = player.choose(&after, limits)?;
    let score = sign * reply.score().ok_or_else(no_scores)?;
    Ok(if reply.is_exact() {
        choice.with_exact_score(score as i32)
    } else {
        choice.with_score(score)
    })
}

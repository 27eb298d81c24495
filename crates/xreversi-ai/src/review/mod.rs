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
/// nothing.
///
/// The engine, `Search`, goes backwards: a played move scores what the position after it turned out
/// to be worth. With no limits it is exact from 20 empty squares on 8x8, and from 16 on larger
/// boards. Unless it is timed, it gives the same numbers on every run and any number of threads.
/// Any other player ranks the moves of each position in turn.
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
    pub(crate) moves: Vec<MoveReview>,
}

impl Review {
    /// Has `player` judge every move, within `limits` for each position.
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new(game: &Game, player: &mut dyn Player, limits: &Limits) -> Result<Self, PlayerError> {
        Self::new_watching(game, player, limits, |_| ControlFlow::Continue(()))
    }

    /// As [`new`](Self::new), and shows `watch` each move in order. It may end the review there.
    /// The engine knows no move until it knows them all; to cut it short, use a
    /// [`Stop`](crate::Stop).
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new_watching(
        game: &Game,
        player: &mut dyn Player,
        limits: &Limits,
        watch: impl FnMut(&MoveReview) -> ControlFlow<()>,
    ) -> Result<Self, PlayerError> {
        Self::new_with_progress(game, player, limits, watch, |_| ())
    }

    /// As [`new_watching`](Self::new_watching), and tells `progress` how much is done, from 0 to 1.
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new_with_progress(
        game: &Game,
        player: &mut dyn Player,
        limits: &Limits,
        mut watch: impl FnMut(&MoveReview) -> ControlFlow<()>,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, PlayerError> {
        let mut whole = player.own_review(game, limits, &mut progress).transpose()?;
        if let Some(Self { moves }) = &mut whole {
            let last = moves.iter().position(|m| watch(m).is_break());
            moves.truncate(last.map_or(moves.len(), |last| last + 1));
        }
        if let Some(whole) = whole {
            return Ok(whole);
        }

        let (mut replay, mut moves) = (start_of(game)?, Vec::new());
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
            let best = if is_simulated(game, &before) { &own } else { best };
            let review = MoveReview::new(&before, &own, best).ok_or_else(no_scores)?;
            let flow = watch(&review);
            moves.push(review);
            progress(moves.len() as f64 / game.placements() as f64);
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

/// The game before any of its moves.
pub(crate) fn start_of(game: &Game) -> Result<Game, PlayerError> {
    let mut start = Game::from_position(game.start());
    start.set_handicap(game.handicap()).map_err(PlayerError::other)?;
    Ok(start)
}

/// Whether the move that `game` has after `before` was placed by chance.
pub(crate) fn is_simulated(game: &Game, before: &Game) -> bool {
    matches!(game.opening(), Some(Opening::OriginalRandom { .. })) && before.position().in_opening()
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

//! The review of a player whose scores are not in discs. Such scores cannot be carried from one
//! position to another, so it ranks the moves of each.

use xreversi_core::hot::final_lead;
use xreversi_core::{Game, Move};

use super::move_review::MoveReview;
use super::turn::{Halt, Tell, Turn};
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};

pub(super) fn review(
    turns: &[Turn],
    player: &mut dyn Player,
    limits: &Limits,
    tell: Tell,
) -> Result<Vec<MoveReview>, Halt> {
    let mut moves = Vec::new();
    for (at, turn) in turns.iter().enumerate() {
        let Some(played) = turn.played.filter(|&m| m != Move::Pass) else { continue };
        let ranked = player.rank(&turn.game, limits)?;
        let best = ranked.first().filter(|best| best.score().is_some()).ok_or_else(no_scores)?;
        let played = match ranked.iter().find(|choice| choice.best_move() == played) {
            Some(choice) => choice.clone(),
            None => judge_by_reply(played, &turns[at + 1].game, player, limits)?,
        };
        moves.push(turn.review(&played, best).ok_or_else(no_scores)?);
        tell((at + 1) as f64 / turns.len() as f64)?;
    }
    Ok(moves)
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
        choice.with_score(score).with_measure(reply.measure())
    })
}

fn no_scores() -> PlayerError {
    PlayerError::other("the player gives no scores, so it cannot review a game")
}

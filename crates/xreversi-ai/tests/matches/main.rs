//! Matches that can be relied on: their openings, their statistics, and going on after a stop.

#[cfg(feature = "search")]
mod balanced;
mod dealt;
mod evidence;
mod policies;
mod resuming;
mod tournaments;

use std::ops::ControlFlow;

use xreversi_ai::{Match, MatchGame, Random, Standing};

/// Between two random players.
fn play(contest: &Match) -> (Vec<MatchGame>, Standing) {
    let mut games = Vec::new();
    let standing = contest.run_watching(&Random::new, &Random::new, |game| {
        games.push(game.clone());
        ControlFlow::Continue(())
    });
    (games, standing.unwrap())
}

//! The explorer's table.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;
use xreversi_core::Position;
use xreversi_formats::{Collection, Explorer, MoveStats};

/// What was played from a position.
#[derive(Debug, Serialize, Tsify)]
pub struct Explored {
    games: usize,
    moves: Vec<ExploredMove>,
}

#[derive(Debug, Serialize, Tsify)]
struct ExploredMove {
    name: String,
    games: usize,
    /// The first mover's wins, the draws, and the second mover's wins.
    results: [usize; 3],
    /// The share of the points that the side to move took.
    score: Option<f64>,
}

pub(crate) fn explore(games: &Collection, position: &str) -> Result<Ts<Explored>, JsError> {
    let position: Position = position.parse()?;
    let explorer = games.explore(position);
    let row = |stats: MoveStats| ExploredMove {
        name: stats.played.to_string(),
        games: stats.games,
        results: [stats.black_wins, stats.draws, stats.white_wins],
        score: stats.score(position.to_move()),
    };
    let moves = explorer.moves().into_iter().map(row).collect();
    Ok(Explored { games: explorer.games().len(), moves }.into_ts()?)
}

pub(crate) fn explorer_of(games: &Collection, position: &str) -> Result<Explorer, JsError> {
    Ok(games.explore(position.parse::<Position>()?))
}

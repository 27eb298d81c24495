//! `perft` and `playouts`.

use pyo3::prelude::*;
use xreversi_core::hot::usable_threads;
use xreversi_core::{Color, Perft, Playouts};

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::interrupt::interruptible;
use crate::plumbing::result;
use crate::rules::game;

/// Counts the leaves at `depth` plies. A pass is a ply, and a finished game is one leaf.
///
/// By default it uses every core.
#[pyfunction]
#[pyo3(signature = (position, depth, *, threads=None))]
pub fn perft(position: &Bound<PyAny>, depth: Int, threads: Option<Int>) -> PyResult<u64> {
    let start = [game::extract(position)?.position()];
    let perft = Perft::new(arguments::count("depth", depth, 0)?)
        .threads(usable_threads(arguments::threads(threads)?));
    let leaves =
        interruptible(position.py(), |caller| perft.count_watching(&start, |_| caller.flow()))?;
    Ok(leaves.expect("only an exception stops it"))
}

/// Plays uniformly random games to the end, and returns their `Totals`.
///
/// A game's handicap counts. By default it uses every core, which changes no result.
#[pyfunction]
#[pyo3(signature = (position, games, *, seed=None, threads=None))]
pub fn playouts<'py>(
    position: &Bound<'py, PyAny>,
    games: Int,
    seed: Option<Int>,
    threads: Option<Int>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, game) = (position.py(), game::extract(position)?);
    let mut playouts = Playouts::new(arguments::large_count("games", games, 0)?)
        .seed(arguments::seed(py, seed)?)
        .threads(usable_threads(arguments::threads(threads)?));
    if let Some(handicap) = game.handicap() {
        playouts = playouts.handicap(handicap);
    }
    let start = [game.position()];
    let totals = interruptible(py, |caller| playouts.run_watching(&start, |_| caller.flow()))?
        .expect("only an exception stops it");
    let [black, white] = Color::ALL.map(|color| totals.wins(color));
    result!(py, "Totals", (totals.games(), black, white, totals.draws(), totals.placements()))
}

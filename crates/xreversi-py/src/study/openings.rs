//! `explore` and `opening_name`.

use pyo3::prelude::*;
use xreversi_formats::Explorer;

use crate::plumbing::result;
use crate::records::writing;
use crate::rules::{game, moves};

/// What some records or games played from a position, by any order of moves and in any mirror image.
///
/// It returns a `MoveStats` for each move, the most played first. The records are taken one at a
/// time, so `explore(read(paths), position)` holds none of them.
#[pyfunction]
pub fn explore<'py>(
    records: &Bound<'py, PyAny>,
    position: &Bound<PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, position) = (records.py(), game::extract(position)?.position());
    let mut explorer = Explorer::new(position);
    for (index, record) in records.try_iter()?.enumerate() {
        py.check_signals()?;
        explorer.add(index, &writing::extract(&record?)?.0);
    }
    let to_python = |it: &xreversi_formats::MoveStats| {
        let (name, score) = (moves::name(py, it.played), it.score(position.to_move()));
        result!(py, "MoveStats", (name, it.games, it.black_wins, it.white_wins, it.draws, score))
    };
    explorer.moves().iter().map(to_python).collect()
}

/// The name of the 8x8 opening that a position is, in any mirror image, or None.
///
/// Of a game, it is the name of the last such position that the game went through.
#[pyfunction]
pub fn opening_name(position: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
    let game = game::extract(position)?;
    let positions = game.history().map(|(position, _)| position).chain([game.position()]);
    Ok(positions.filter_map(xreversi_ai::opening_name).last())
}

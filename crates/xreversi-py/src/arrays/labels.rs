//! `evaluate`, and `solve` of many positions.

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use xreversi_ai::{LabelError, Labeler};

use crate::arrays::positions;
use crate::plumbing::arguments::{self, HandicapArgument, Int};
use crate::plumbing::errors::bad_value;
use crate::plumbing::interrupt::watched;
use crate::plumbing::result;
use crate::rules::game::check_handicap;

/// What `evaluate` and `solve` both take.
pub struct Options {
    pub all_moves: bool,
    pub nodes: Option<Int>,
    pub handicap: HandicapArgument,
    pub threads: Int,
    pub progress: Option<Py<PyAny>>,
}

/// Searches each of many positions to this depth, and returns their `Labels`.
///
/// It takes whatever `Positions` does. At depth 0 the score is the static evaluation. `nodes` bounds
/// each search. `all_moves` scores every legal move, from at least one ply. The threads change no
/// label. `progress` is called now and then with the fraction done.
#[pyfunction]
#[pyo3(signature = (positions, depth=4, *, all_moves=false, nodes=None, handicap=None, threads=1, progress=None))]
pub fn evaluate<'py>(
    positions: &Bound<'py, PyAny>,
    depth: Int,
    all_moves: bool,
    nodes: Option<Int>,
    handicap: HandicapArgument,
    threads: Int,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let labeler = Labeler::to_depth(arguments::count("depth", depth, 0)?);
    label(positions, labeler, Options { all_moves, nodes, handicap, threads, progress })
}

pub fn label<'py>(
    given: &Bound<'py, PyAny>,
    mut labeler: Labeler,
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    let Options { all_moves, nodes, handicap, threads, progress } = options;
    let (py, handicap) = (given.py(), arguments::handicap(handicap)?);
    let positions = positions::extract(given, None, |own| check_handicap(Some(own), handicap))?;
    let positions = &positions.get().0;
    labeler = labeler.all_moves(all_moves).threads(arguments::count("threads", threads, 1)?);
    if let Some(handicap) = handicap {
        labeler = labeler.handicap(handicap);
    }
    if let Some(nodes) = nodes {
        labeler = labeler.nodes(arguments::large_count("nodes", nodes, 1)?);
    }
    let labels =
        watched(py, progress, |stop, watch| labeler.stop(stop).label_watching(positions, watch))?;
    let labels = labels.map_err(|error| match error {
        LabelError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => bad_value(error),
    })?;
    let labels = labels.expect("only an exception stops it");
    let shape = [positions.len(), positions.size().squares() + 1];
    let scores =
        all_moves.then(|| PyArray1::from_vec(py, labels.move_scores).reshape(shape)).transpose()?;
    let action = PyArray1::from_vec(py, labels.actions).call_method1("astype", ("int64",))?;
    result!(
        py,
        "Labels",
        (
            PyArray1::from_vec(py, labels.scores),
            action,
            PyArray1::from_vec(py, labels.exact),
            scores
        )
    )
}

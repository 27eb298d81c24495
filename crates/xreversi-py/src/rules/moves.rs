//! Moves, which Python knows by name or as action numbers.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};
use xreversi_core::{BoardSize, Move, Square, Symmetry};

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{bad_type, bad_value, illegal_move};

pub fn extract(given: &Bound<PyAny>, size: BoardSize) -> PyResult<Move> {
    if let Ok(name) = given.cast::<PyString>() {
        return name.to_str()?.parse().map_err(illegal_move);
    }
    match given.extract() {
        Ok(action) => of_action(action, size),
        Err(error) if !error.is_instance_of::<PyTypeError>(given.py()) => Err(error),
        Err(_) => Err(bad_type("a move is a name or an action number", given)),
    }
}

pub fn extract_square(given: &Bound<PyAny>, size: BoardSize) -> PyResult<Square> {
    let m = extract(given, size)?;
    let square = m.square().filter(|square| square.index(size).is_some());
    square.ok_or_else(|| bad_value(format!("{m} is not a square of {size}")))
}

fn of_action(action: Int, size: BoardSize) -> PyResult<Move> {
    let m = usize::try_from(action).ok().and_then(|action| Move::from_index(action, size));
    m.ok_or_else(|| illegal_move(no_such_action(action, size)))
}

pub fn no_such_action(action: Int, size: BoardSize) -> String {
    let pass = size.squares();
    format!("there is no action {action}; on {size} they go from 0 to the pass, {pass}")
}

/// The strings are made once, since making them would take longer than finding the moves.
pub fn name(py: Python, m: Move) -> Bound<PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let names = NAMES.get_or_init(py, || {
        let moves = Square::all(BoardSize::MAX).map(Move::from).chain([Move::Pass]);
        moves.map(|m| PyString::intern(py, &m.to_string()).unbind()).collect()
    });
    names[m.index(BoardSize::MAX).expect("every move is on the largest board")].bind(py).clone()
}

pub fn names<'py>(
    py: Python<'py>,
    moves: impl IntoIterator<Item = impl Into<Move>>,
) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.into_iter().map(|m| name(py, m.into())).collect::<Vec<_>>())
}

/// The action number of a move: row by row from 0 for a1, with the pass last.
#[pyfunction]
#[pyo3(signature = (r#move, size=8))]
pub fn action_of(r#move: &Bound<PyAny>, size: Int) -> PyResult<usize> {
    let size = arguments::size(size)?;
    let m = extract(r#move, size)?;
    m.index(size).ok_or_else(|| illegal_move(format!("{m} is not a square of {size}")))
}

/// The name of the move with this action number, such as "f5" or "pass".
#[pyfunction]
#[pyo3(signature = (action, size=8))]
pub fn move_of(py: Python, action: Int, size: Int) -> PyResult<Bound<PyString>> {
    Ok(name(py, of_action(action, arguments::size(size)?)?))
}

pub fn symmetry(number: Int) -> PyResult<Symmetry> {
    Ok(Symmetry::ALL[arguments::ranged::<usize>("the symmetry", number, 0..=7)?])
}

/// The action that a symmetry makes of each action.
#[pyfunction]
#[pyo3(name = "_image_actions")]
pub fn image_actions(number: Int, size: Int) -> PyResult<Vec<usize>> {
    let (symmetry, size) = (symmetry(number)?, arguments::size(size)?);
    let moves = Square::all(size).map(Move::from).chain([Move::Pass]);
    Ok(moves.filter_map(|m| m.transformed(symmetry, size).index(size)).collect())
}

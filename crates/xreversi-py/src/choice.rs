//! A `Choice` as Python has it.

use pyo3::prelude::*;
use xreversi_ai::Choice;
use xreversi_core::BoardSize;

use crate::plumbing::result;
use crate::rules::moves;

pub fn to_python<'py>(
    py: Python<'py>,
    choice: &Choice,
    size: BoardSize,
) -> PyResult<Bound<'py, PyAny>> {
    use xreversi_ai::Measure::{Flips, Rating, WinChance};

    let measure = match choice.measure() {
        Flips => "flips",
        Rating => "rating",
        WinChance => "win-chance",
        _ => "discs",
    };
    let (m, line) = (choice.best_move(), moves::names(py, choice.line().iter().copied())?);
    let (score, exact) = (choice.score(), choice.is_exact());
    let (name, action) = (moves::name(py, m), m.index(size));
    result!(
        py,
        "Choice",
        (name, action, score, measure, exact, choice.depth(), line, choice.nodes())
    )
}

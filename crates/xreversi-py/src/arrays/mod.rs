//! Games and positions as arrays, and their labels.

pub mod environment;
pub mod games;
mod heads;
pub mod labels;
pub mod positions;
pub mod random;

use numpy::PyReadonlyArray1;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use xreversi_core::ArrayError;

use crate::plumbing::arguments::Int;
use crate::plumbing::errors::{bad_value, illegal_move};

fn refusal(error: ArrayError) -> PyErr {
    match error {
        ArrayError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        ArrayError::Illegal { .. } => illegal_move(error),
        _ => bad_value(error),
    }
}

/// Calls a function of `_arrays.py`.
fn converted<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("xreversi._arrays")?.call_method1(name, arguments)
}

/// An iterator over what each number in brackets gives.
fn each_row<'py>(rows: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let builtins = rows.py().import("builtins")?;
    let indexes = builtins.call_method1("range", (rows.len()?,))?;
    builtins.call_method1("map", (rows.getattr("__getitem__")?, indexes))
}

/// What is between the brackets.
enum Key<'py> {
    One(usize),
    Many(PyReadonlyArray1<'py, usize>),
}

impl<'py> Key<'py> {
    fn new(key: &Bound<'py, PyAny>, len: usize) -> PyResult<Self> {
        let is_array = key.getattr("ndim").is_ok_and(|ndim| ndim.is_truthy().unwrap_or(true));
        let Some(given) = key.extract::<Int>().ok().filter(|_| !is_array) else {
            return Ok(Self::Many(converted(key.py(), "indexes", (key, len))?.extract()?));
        };
        let index = usize::try_from(if given < 0 { given + len as Int } else { given });
        let refuse = || PyIndexError::new_err(format!("there is no row {given} among {len}"));
        index.ok().filter(|&index| index < len).map(Self::One).ok_or_else(refuse)
    }
}

//! Pickles: each is a call of its class's `_restore`, with a format number and a state.

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use crate::plumbing::errors::bad_value;

/// What `__reduce__` returns.
pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, (u32, Bound<'py, PyAny>))>;

/// For a class whose state has never changed, and so is of format 1.
pub fn reduce<'py, T: PyTypeInfo>(py: Python<'py>, state: impl IntoPyObject<'py>) -> Reduced<'py> {
    reduce_as::<T>(py, 1, state)
}

pub fn reduce_as<'py, T: PyTypeInfo>(
    py: Python<'py>,
    format: u32,
    state: impl IntoPyObject<'py>,
) -> Reduced<'py> {
    Ok((T::type_object(py).getattr("_restore")?, (format, state.into_bound_py_any(py)?)))
}

/// Reads what [`reduce`] wrote.
pub fn state<'py, T: FromPyObjectOwned<'py>>(
    format: u32,
    state: &Bound<'py, PyAny>,
) -> PyResult<T> {
    state_up_to(1, format, state)
}

/// Reads a state whose format is at most `latest`.
pub fn state_up_to<'py, T: FromPyObjectOwned<'py>>(
    latest: u32,
    format: u32,
    state: &Bound<'py, PyAny>,
) -> PyResult<T> {
    if !(1..=latest).contains(&format) {
        return Err(bad_value(format!(
            "the pickle has format {format}, so it needs a later xreversi"
        )));
    }
    state.extract().map_err(Into::into)
}

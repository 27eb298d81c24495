//! Pickles: each is a call of its class's `_restore`, with a format number and a state.

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use crate::plumbing::errors::bad_value;

const FORMAT: u32 = 1;

/// What `__reduce__` returns.
pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, (u32, Bound<'py, PyAny>))>;

pub fn reduce<'py, T: PyTypeInfo>(py: Python<'py>, state: impl IntoPyObject<'py>) -> Reduced<'py> {
    Ok((T::type_object(py).getattr("_restore")?, (FORMAT, state.into_bound_py_any(py)?)))
}

pub fn state<'py, T: FromPyObjectOwned<'py>>(
    format: u32,
    state: &Bound<'py, PyAny>,
) -> PyResult<T> {
    if format != FORMAT {
        return Err(bad_value(format!(
            "the pickle has format {format}, so it needs a later xreversi"
        )));
    }
    state.extract().map_err(Into::into)
}

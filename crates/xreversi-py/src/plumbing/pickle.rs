//! Pickles: each is a call of its class's `_restore`, with a format number and a state.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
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

/// An array as bytes, which unlike NumPy's pickles open under any of its versions.
pub fn bytes<'py, T: Copy, const N: usize>(
    py: Python<'py>,
    values: &[T],
    encode: fn(T) -> [u8; N],
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, values.len() * N, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(to, &from)| *to = encode(from));
        Ok(())
    })
}

/// Reads what [`bytes`] wrote.
pub fn values<T, const N: usize>(
    bytes: &Bound<PyBytes>,
    decode: fn([u8; N]) -> T,
) -> PyResult<Vec<T>> {
    let (whole, []) = bytes.as_bytes().as_chunks() else {
        return Err(bad_value("an array in the pickle is cut short"));
    };
    let mut values = Vec::new();
    values.try_reserve_exact(whole.len()).map_err(|_| PyMemoryError::new_err(()))?;
    values.extend(whole.iter().copied().map(decode));
    Ok(values)
}

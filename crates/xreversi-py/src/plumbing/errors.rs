//! Exceptions and warnings.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::False;
use pyo3::{PyClass, create_exception};

create_exception!(xreversi, IllegalMoveError, PyValueError, "A move or an action is not legal.");
create_exception!(xreversi, RecordError, PyValueError, "A game cannot be read, or written.");
create_exception!(xreversi, PlayerError, PyRuntimeError, "A player has chosen no move.");

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn illegal_move(cause: impl Display) -> PyErr {
    IllegalMoveError::new_err(cause.to_string())
}

pub fn bad_record(cause: impl Display) -> PyErr {
    RecordError::new_err(cause.to_string())
}

pub fn no_move(cause: xreversi_ai::PlayerError) -> PyErr {
    PlayerError::new_err(cause.to_string())
}

/// `wanted` says what is, as in "a move is a name or a number".
pub fn bad_type(wanted: &str, given: &Bound<PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}

/// As `open` would raise it: of the subclass for its cause, and with the file's name.
pub fn os_error(py: Python, error: io::Error, path: &Path) -> PyErr {
    let Some(code) = error.raw_os_error().filter(|_| cfg!(unix)) else {
        return io::Error::new(error.kind(), format!("{path:?}: {error}")).into();
    };
    match py.import("os").and_then(|os| os.call_method1("strerror", (code,))) {
        Ok(cause) => PyOSError::new_err((code, cause.unbind(), path.as_os_str().to_owned())),
        Err(error) => error,
    }
}

pub fn warn(py: Python, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

/// Borrows an object that serves one call at a time, and otherwise says what to do.
pub fn borrow<'py, T: PyClass>(object: &Bound<'py, T>) -> PyResult<PyRef<'py, T>> {
    object.try_borrow().map_err(|_| in_use::<T>())
}

/// As [`borrow`], to change it.
pub fn borrow_mut<'py, T: PyClass<Frozen = False>>(
    object: &Bound<'py, T>,
) -> PyResult<PyRefMut<'py, T>> {
    object.try_borrow_mut().map_err(|_| in_use::<T>())
}

fn in_use<T: PyClass>() -> PyErr {
    let name = <T as PyClass>::NAME;
    PyRuntimeError::new_err(format!(
        "this {name} is in use by another thread; give each thread its own, or guard it with a lock"
    ))
}

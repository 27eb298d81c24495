//! What it takes to behave as Python expects.

pub mod arguments;
pub mod arrays;
pub mod errors;
pub mod fork;
pub mod interrupt;
pub mod pickle;

/// Makes one of the plain classes of `_results.py` from a tuple of its fields.
macro_rules! result {
    ($py:expr, $class:literal, $fields:expr) => {{
        use pyo3::{Py, sync::PyOnceLock, types::PyType};
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import($py, "xreversi._results", $class)?.call1($fields)
    }};
}
pub(crate) use result;

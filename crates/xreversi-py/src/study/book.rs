//! `Book`.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use xreversi_ai as ai;

use crate::choice;
use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{bad_value, os_error};
use crate::plumbing::pickle::{self, Reduced};
use crate::rules::game;

/// An opening book, which never changes. Give it to a `Player` as its `book`.
///
/// `Book(size)` is the built-in one of 8x8 or 10x10. `xreversi book build` makes others.
#[pyclass(module = "xreversi", frozen)]
pub struct Book(pub Arc<ai::Book>);

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (size=8))]
    fn new(size: Int) -> PyResult<Self> {
        let size = arguments::size(size)?;
        let book = ai::Book::built_in(size)
            .ok_or_else(|| bad_value(format!("there is no built-in book for {size}")))?;
        Ok(Self(Arc::new(book.clone())))
    }

    /// Reads a book of ours, of Edax's or of Egaroucid's.
    #[staticmethod]
    fn read(py: Python, path: PathBuf) -> PyResult<Self> {
        let file = File::open(&path).map_err(|error| os_error(py, error, &path))?;
        let book = py
            .detach(|| ai::Book::read(file))
            .map_err(|error| bad_value(format!("{path:?}: {error}")))?;
        Ok(Self(Arc::new(book)))
    }

    /// The number of squares along a side.
    #[getter]
    fn size(&self) -> usize {
        self.0.size().side()
    }

    /// A `Choice` for each move that it knows in a game or a position, from the best down.
    fn moves<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, position, size) =
            (position.py(), game::extract(position)?.position(), self.0.size());
        if position.size() != size {
            return Err(bad_value(format!(
                "the book is for {size}, and the board is {}",
                position.size()
            )));
        }
        self.0.moves(position).iter().map(|it| choice::to_python(py, it, size)).collect()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __repr__(&self) -> String {
        format!("<Book of {} positions on {}>", self.0.len(), self.0.size())
    }

    /// A book is pickled as the bytes of its file.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let mut file = Vec::new();
        self.0.write(&mut file).map_err(bad_value)?;
        pickle::reduce::<Self>(py, PyBytes::new(py, &file))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let file: Bound<PyBytes> = pickle::state(format, state)?;
        ai::Book::read(file.as_bytes()).map(|book| Self(Arc::new(book))).map_err(bad_value)
    }
}

//! `Position`.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyType};
use xreversi_core::{self as core, BoardSize, Scoring, Symmetry};

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::arrays::{Outputs, PlaneType};
use crate::plumbing::errors::{bad_value, illegal_move};
use crate::plumbing::pickle::{self, Reduced};
use crate::rules::moves;

/// The discs on a board, and the side to move. It is immutable and hashable.
///
/// `Position()` is the modern start, and `Position(size=10)` that on another board. The text is a
/// character for each square, row by row, and the side to move: `Position("-----OX--XO----- X")`.
#[pyclass(module = "xreversi", frozen, eq)]
#[derive(PartialEq)]
pub struct Position(pub core::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text=None, *, size=None))]
    fn new(text: Option<&str>, size: Option<Int>) -> PyResult<Self> {
        let size = size.map(arguments::size).transpose()?;
        let position = match text {
            Some(text) => text.parse().map_err(bad_value)?,
            None => core::Position::new(size.unwrap_or(BoardSize::STANDARD)),
        };
        match size.filter(|&size| size != position.size()) {
            Some(size) => Err(bad_value(format!("the text is {}, not {size}", position.size()))),
            None => Ok(Self(position)),
        }
    }

    /// Reads what `to_bytes` gives.
    #[staticmethod]
    pub fn from_bytes(data: &[u8]) -> PyResult<Self> {
        core::Position::from_bytes(data).map(Self).map_err(bad_value)
    }

    /// The number of squares along a side.
    #[getter]
    fn size(&self) -> usize {
        self.0.size().side()
    }

    /// "black" or "white".
    #[getter]
    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    /// Whether neither side can move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The names of the legal moves: `["pass"]` when that is forced, and none at the end.
    #[getter]
    pub fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::names(py, self.0.legal_moves())
    }

    /// The legal moves as action numbers.
    #[getter]
    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_moves().iter().filter_map(|m| m.index(self.0.size())).collect()
    }

    /// The position after a move, which is a name or an action number.
    ///
    /// Raises `IllegalMoveError`.
    fn after(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        self.0.after(moves::extract(r#move, self.0.size())?).map(Self).map_err(illegal_move)
    }

    /// The discs that the side to move would flip from this square.
    fn flips<'py>(&self, square: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        moves::names(square.py(), self.0.flips(moves::extract_square(square, self.0.size())?))
    }

    /// The colour of the disc on a square, or None.
    fn disc_at(&self, square: &Bound<PyAny>) -> PyResult<Option<String>> {
        let disc = self.0.disc_at(moves::extract_square(square, self.0.size())?);
        Ok(disc.map(|color| color.to_string()))
    }

    /// How many discs a colour has.
    fn count(&self, color: &str) -> PyResult<u32> {
        Ok(self.0.count(arguments::color(color)?))
    }

    /// The discs of a colour that touch an empty square.
    fn frontier<'py>(&self, py: Python<'py>, color: &str) -> PyResult<Bound<'py, PyList>> {
        moves::names(py, self.0.frontier(arguments::color(color)?))
    }

    /// Discs of a colour that can never flip: most of them, and no others.
    fn stable_discs<'py>(&self, py: Python<'py>, color: &str) -> PyResult<Bound<'py, PyList>> {
        moves::names(py, self.0.stable_discs(arguments::color(color)?))
    }

    /// The lead of the side to move if the game ended here, with the empty squares to the winner.
    fn score(&self) -> i32 {
        self.0.score(Scoring::EmptiesToWinner)
    }

    /// An array of shape (3, size, size): the mover's discs, the opponent's and the legal squares.
    ///
    /// The dtype is uint8 or float32.
    #[pyo3(signature = (dtype=None))]
    fn planes<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match PlaneType::of(dtype)? {
            PlaneType::Bytes => self.planes_of::<u8>(py),
            PlaneType::Floats => self.planes_of::<f32>(py),
        }
    }

    /// The position's image under a `Symmetry`.
    fn transformed(&self, symmetry: Int) -> PyResult<Self> {
        Ok(Self(self.0.transformed(moves::symmetry(symmetry)?)))
    }

    /// The least of its eight images, and the `Symmetry` that leads to it.
    fn canonical<'py>(&self, py: Python<'py>) -> PyResult<(Self, Bound<'py, PyAny>)> {
        let (image, symmetry) = self.0.canonical();
        let number = Symmetry::ALL.iter().position(|&other| other == symmetry);
        Ok((Self(image), py.import("xreversi._symmetry")?.call_method1("Symmetry", (number,))?))
    }

    /// A 64-bit hash that is the same on every machine and in every release.
    fn stable_hash(&self) -> u64 {
        self.0.stable_hash()
    }

    /// A packed form that every later release reads.
    pub fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    /// The board as lines of text.
    fn diagram(&self) -> String {
        self.0.diagram()
    }

    fn _repr_svg_(&self) -> String {
        xreversi_formats::Drawing::new(self.0).to_string()
    }

    fn __hash__(&self) -> u64 {
        self.0.stable_hash()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        pickle::reduce::<Self>(py, self.to_bytes(py))
    }

    #[classmethod]
    fn _restore(_: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        Self::from_bytes(&pickle::state::<Vec<u8>>(format, state)?)
    }
}

impl Position {
    fn planes_of<'py, T: Element + From<bool>>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = [3, self.size(), self.size()];
        let mut planes = Outputs::new(py, None, 1)?.get::<T>((0, "planes"), &shape)?;
        self.0.write_planes(planes.as_slice_mut()?).map_err(bad_value)?;
        Ok(planes.as_any().clone())
    }
}

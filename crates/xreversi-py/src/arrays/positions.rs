//! `Positions`.

use numpy::prelude::*;
use numpy::{Element, PyReadonlyArray1, PyReadonlyArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use xreversi_core::{self as core, BoardSize, Handicap};

use crate::arrays::environment::Environment;
use crate::arrays::{Key, converted, each_row, refusal};
use crate::plumbing::arguments::{self, Int};
use crate::plumbing::arrays::{Outputs, PlaneType, view};
use crate::plumbing::errors::{bad_value, borrow};
use crate::plumbing::pickle::{self, Reduced};
use crate::rules::game;
use crate::rules::position::Position;

/// Any number of positions of one size, which never change.
///
/// It is made from an `Environment`, or from positions or games. A number in brackets gives a
/// `Position`, and a slice, a list of numbers or a mask gives `Positions`.
#[pyclass(module = "xreversi", frozen, sequence)]
pub struct Positions(pub core::Positions);

/// The size; the movers' and the opponents' words, least significant byte first; a 1 for each
/// position with black to move.
type State<'py> = (Int, Bound<'py, PyBytes>, Bound<'py, PyBytes>, Bound<'py, PyBytes>);

/// Whatever `Positions` takes, and the handicap of each of its games that has one.
pub fn extract<'py>(
    given: &Bound<'py, PyAny>,
    size: Option<Int>,
    mut on_handicap: impl FnMut(Handicap) -> PyResult<()>,
) -> PyResult<Bound<'py, Positions>> {
    let (py, size) = (given.py(), size.map(arguments::size).transpose()?);
    let positions = if let Ok(positions) = given.cast::<Positions>() {
        positions.clone()
    } else if let Ok(environment) = given.cast::<Environment>() {
        let environment = borrow(environment)?;
        environment.own_handicap().map_or(Ok(()), on_handicap)?;
        let mut all = core::Positions::new(environment.games().size());
        environment.positions().try_for_each(|at| all.push(&at)).map_err(refusal)?;
        Bound::new(py, Positions(all))?
    } else {
        let (mut all, items) =
            (None, given.try_iter().or_else(|_| (given,).into_pyobject(py)?.try_iter())?);
        for item in items {
            py.check_signals()?;
            let game = game::extract(&item?)?;
            game.handicap().map_or(Ok(()), &mut on_handicap)?;
            let all = all.get_or_insert_with(|| core::Positions::new(game.size()));
            all.push(&game.position()).map_err(refusal)?;
        }
        let none = || core::Positions::new(size.unwrap_or(BoardSize::STANDARD));
        Bound::new(py, Positions(all.unwrap_or_else(none)))?
    };
    match (positions.get().0.size(), size) {
        (found, Some(size)) if found != size => {
            Err(bad_value(format!("the positions are on {found}, but size is {}", size.side())))
        }
        _ => Ok(positions),
    }
}

fn sides_to_move<'py>(
    given: Option<&Bound<'py, PyAny>>,
    len: usize,
) -> PyResult<Option<PyReadonlyArray1<'py, bool>>> {
    given.map(|given| converted(given.py(), "flags", (given, len))?.extract()).transpose()
}

impl Positions {
    fn planes_as<'py, T: Element + From<bool>>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = [self.0.len(), 3, self.size(), self.size()];
        let mut planes = Outputs::new(py, None, 1)?.get::<T>((0, "planes"), &shape)?;
        let values = planes.as_slice_mut()?;
        py.detach(|| self.0.write_planes(values)).map_err(refusal)?;
        Ok(planes.as_any().clone())
    }

    fn from_planes_of<T: Element + PartialEq + From<bool>>(
        planes: &PyReadonlyArrayDyn<T>,
        black_to_move: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (py, shape, values) = (planes.py(), planes.shape(), planes.as_slice()?);
        let (size, sides) =
            (arguments::size(shape[2] as Int)?, sides_to_move(black_to_move, shape[0])?);
        let sides = sides.as_ref().map(|sides| sides.as_slice()).transpose()?;
        py.detach(|| core::Positions::from_planes(size, values, shape[1], sides))
            .map(Self)
            .map_err(refusal)
    }
}

#[pymethods]
impl Positions {
    #[new]
    #[pyo3(signature = (positions, size=None))]
    fn new(positions: &Bound<PyAny>, size: Option<Int>) -> PyResult<Py<Self>> {
        extract(positions, size, |_| Ok(())).map(Bound::unbind)
    }

    /// From the discs of the sides to move and of their opponents, in which bit `i` is action `i`.
    ///
    /// Each array is of shape (n,), or above 8x8 of shape (n, words) with the low word first. Black
    /// is to move, unless `black_to_move` says otherwise.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, size=8, *, black_to_move=None))]
    fn from_bitboards(
        mover: &Bound<PyAny>,
        opponent: &Bound<PyAny>,
        size: Int,
        black_to_move: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (py, size) = (mover.py(), arguments::size(size)?);
        let read = |given| -> PyResult<PyReadonlyArrayDyn<u64>> {
            converted(py, "bitboards", (given, size.squares().div_ceil(64)))?.extract()
        };
        let (mover, opponent) = (read(mover)?, read(opponent)?);
        let sides = sides_to_move(black_to_move, mover.shape()[0])?;
        let sides = sides.as_ref().map(|sides| sides.as_slice()).transpose()?;
        let (mover, opponent) = (mover.as_slice()?, opponent.as_slice()?);
        py.detach(|| core::Positions::from_bitboards(size, mover, opponent, sides))
            .map(Self)
            .map_err(refusal)
    }

    /// From planes of shape (n, 2 or 3, size, size), as observations are: the mover's discs and the
    /// opponent's. A third is not read. Black is to move, unless `black_to_move` says otherwise.
    #[staticmethod]
    #[pyo3(signature = (planes, *, black_to_move=None))]
    fn from_planes(planes: &Bound<PyAny>, black_to_move: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let planes = converted(planes.py(), "planes", (planes,))?;
        match planes.extract() {
            Ok(bytes) => Self::from_planes_of::<u8>(&bytes, black_to_move),
            Err(_) => Self::from_planes_of::<f32>(&planes.extract()?, black_to_move),
        }
    }

    /// The number of squares along a side.
    #[getter]
    fn size(&self) -> usize {
        self.0.size().side()
    }

    /// For each position, whether black is to move. The array is read-only.
    #[getter]
    fn black_to_move<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        view(this, |it| it.0.black_to_move(), &[this.get().0.len()])
    }

    /// A new array that says for each position whether neither side can move.
    #[getter]
    fn is_over<'py>(&self, py: Python<'py>) -> Bound<'py, numpy::PyArray1<bool>> {
        numpy::PyArray1::from_vec(py, py.detach(|| self.0.iter().map(|at| at.is_over()).collect()))
    }

    /// The movers' and the opponents' discs, as `from_bitboards` takes them. The arrays are read-only.
    fn bitboards<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyAny>, Bound<'py, PyAny>) {
        let shape = [this.get().0.len(), this.get().0.words()];
        let shape = &shape[..shape[1].min(2)];
        (view(this, |it| it.0.bitboards().0, shape), view(this, |it| it.0.bitboards().1, shape))
    }

    /// A new array of shape (n, 3, size, size), as an observation is. The `dtype` is uint8 or float32.
    #[pyo3(signature = (dtype=None))]
    fn planes<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match PlaneType::of(dtype)? {
            PlaneType::Bytes => self.planes_as::<u8>(py),
            PlaneType::Floats => self.planes_as::<f32>(py),
        }
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        each_row(this)
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match Key::new(key, self.0.len())? {
            Key::One(index) => self.0.get(index).map(Position).into_bound_py_any(key.py()),
            Key::Many(indexes) => {
                let chosen = self.0.select(indexes.as_slice()?.iter().copied());
                Self(chosen.map_err(refusal)?).into_bound_py_any(key.py())
            }
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __repr__(&self) -> String {
        format!("<{} Positions on {}>", self.0.len(), self.0.size())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let (movers, opponents) = self.0.bitboards();
        let state: State = (
            self.size() as Int,
            pickle::bytes(py, movers, u64::to_le_bytes)?,
            pickle::bytes(py, opponents, u64::to_le_bytes)?,
            pickle::bytes(py, self.0.black_to_move(), |black| [u8::from(black)])?,
        );
        pickle::reduce::<Self>(py, state)
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let (size, movers, opponents, sides): State = pickle::state(format, state)?;
        let (movers, opponents) = (
            pickle::values(&movers, u64::from_le_bytes)?,
            pickle::values(&opponents, u64::from_le_bytes)?,
        );
        let sides = pickle::values(&sides, |[black]| black != 0)?;
        let positions = core::Positions::from_bitboards(
            arguments::size(size)?,
            &movers,
            &opponents,
            Some(&sides),
        );
        positions.map(Self).map_err(refusal)
    }
}

//! `Environment`.

use numpy::{Element, PyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};
use xreversi_core::{self as core, Color, EnvironmentError, Handicap, Opening, PlaneValue, Slot};

use crate::plumbing::arguments::{self, HandicapArgument, Int};
use crate::plumbing::arrays::{self, Outputs, PlaneType};
use crate::plumbing::errors::{bad_value, borrow, borrow_mut, illegal_move};
use crate::plumbing::fork::ProcessBound;
use crate::plumbing::pickle::{self, Reduced};
use crate::plumbing::result;
use crate::rules::position::Position;
use crate::rules::{game, moves};

/// Many games of one size, which take an action each at every step and are read as arrays.
///
/// An action is a square, row by row from 0 for a1, or the pass, which is last and must be played
/// when it is forced. A reward is for the side that just moved. A finished game starts again within
/// the same step; with `restarts=False` it stays done, and takes only the pass.
///
/// The opening and the handicap are as for a `Game`, and "original-random" is drawn anew for each
/// game. Given `starts`, the games take those positions in turn, and there is one game for each
/// unless `games` says otherwise. The `dtype` of observations is
/// uint8 or float32. The threads change no result.
#[pyclass(module = "xreversi")]
pub struct Environment {
    games: ProcessBound<core::Environment>,
    terms: Terms,
    plane_type: PlaneType,
}

/// What it was made with, for its pickle.
struct Terms {
    opening: Opening,
    starts: Option<Vec<core::Position>>,
    handicap: Option<Handicap>,
    restarts: bool,
    threads: Int,
}

/// A packed position, and the last if the game is done; the game's number; its reward.
type StoredSlot = (Vec<u8>, Option<Vec<u8>>, i64, f32);

/// The size, opening, seed, starts, handicap, restarts, threads and dtype, then the games. Each is
/// a `StoredSlot`, and stays Python's until their number has been checked.
type State<'py> = (
    Int,
    String,
    Option<Int>,
    Option<Bound<'py, PyAny>>,
    HandicapArgument,
    bool,
    Int,
    String,
    Bound<'py, PyList>,
);

/// What a call does to the games before it observes them.
type Change<'a> = &'a (dyn Fn(&mut core::Environment) -> PyResult<()> + Sync);

impl Environment {
    pub fn games(&self) -> &core::Environment {
        self.games.peek()
    }

    pub fn own_handicap(&self) -> Option<Handicap> {
        self.terms.handicap
    }

    pub fn positions(&self) -> impl Iterator<Item = core::Position> {
        (0..).map_while(|index| self.games().position(index))
    }

    fn games_mut(&mut self) -> &mut core::Environment {
        self.games.get(Clone::clone)
    }

    fn change<'py>(
        &mut self,
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
        change: Change,
    ) -> PyResult<Bound<'py, PyAny>> {
        match self.plane_type {
            PlaneType::Bytes => self.change_as::<u8>(py, out, change),
            PlaneType::Floats => self.change_as::<f32>(py, out, change),
        }
    }

    fn change_as<'py, T: Element + PlaneValue>(
        &mut self,
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
        change: Change,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (games, outputs) = (self.games_mut(), Outputs::new(py, out, 4)?);
        let (len, side) = (games.len(), games.size().side());
        let mut observation = outputs.get::<T>((0, "observation"), &[len, 3, side, side])?;
        let mut mask = outputs.get::<bool>((1, "mask"), &[len, side * side + 1])?;
        let mut reward = outputs.get::<f32>((2, "reward"), &[len])?;
        let mut done = outputs.get::<bool>((3, "done"), &[len])?;
        let (planes, masks) = (observation.as_slice_mut()?, mask.as_slice_mut()?);
        let (rewards, flags) = (reward.as_slice_mut()?, done.as_slice_mut()?);
        py.detach(|| {
            change(games)?;
            rewards.copy_from_slice(games.rewards());
            flags.copy_from_slice(games.done());
            games.observe(planes, masks).map_err(bad_value)
        })?;
        result!(py, "Step", (observation.as_any(), mask.as_any(), reward.as_any(), done.as_any()))
    }

    fn put(&mut self, index: usize, slot: &Slot) -> PyResult<()> {
        self.games_mut().set_slot(index, slot).map_err(bad_value)
    }
}

#[pymethods]
impl Environment {
    #[new]
    #[pyo3(signature = (
        size=8, games=None, *, opening="modern", seed=None, starts=None, handicap=None, restarts=true,
        threads=1, dtype=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python,
        size: Int,
        games: Option<Int>,
        opening: &str,
        seed: Option<Int>,
        starts: Option<&Bound<PyAny>>,
        handicap: HandicapArgument,
        restarts: bool,
        threads: Int,
        dtype: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (size, plane_type) = (arguments::size(size)?, PlaneType::of(dtype)?);
        let (opening, handicap) =
            (arguments::opening(py, opening, seed)?, arguments::handicap(handicap)?);
        let starts = starts.map(|starts| game::positions_under(handicap, starts)).transpose()?;
        if starts.is_some() && opening != Opening::Modern {
            return Err(bad_value("give an opening or starts, not both"));
        }
        let games = games.unwrap_or(starts.as_ref().map_or(1, |starts| starts.len().max(1) as Int));
        let len = arguments::ranged("games", games, 1..=core::Environment::MAX_GAMES as Int)?;
        let thread_count = arguments::count("threads", threads, 1)?;

        let games = py.detach(|| {
            let games = core::Environment::try_new(size, len);
            let games = games.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
            let mut games = games.restarts(restarts);
            if let Some(handicap) = handicap {
                games = games.handicap(handicap).map_err(bad_value)?;
            }
            let games = match &starts {
                Some(starts) => games.starts(starts).map_err(bad_value)?,
                None => games.opening(opening),
            };
            PyResult::Ok(ProcessBound::new(games.threads(thread_count)))
        })?;
        Ok(Self {
            games,
            terms: Terms { opening, starts, handicap, restarts, threads },
            plane_type,
        })
    }

    /// The number of squares along a side.
    #[getter]
    fn size(this: &Bound<Self>) -> PyResult<usize> {
        Ok(borrow(this)?.games().size().side())
    }

    /// The stronger side and the margin that it must win by, or None.
    #[getter]
    fn handicap(this: &Bound<Self>) -> PyResult<HandicapArgument> {
        Ok(arguments::handicap_argument(borrow(this)?.terms.handicap))
    }

    /// A new array that says for each game whether black is to move.
    #[getter]
    fn black_to_move<'py>(
        this: &Bound<'py, Self>,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let this = borrow(this)?;
        Ok(PyArray1::from_iter(py, this.positions().map(|at| at.to_move() == Color::Black)))
    }

    /// Puts every game back at its first start, and returns a `Step`.
    #[pyo3(signature = (*, out=None))]
    fn reset<'py>(
        this: &Bound<'py, Self>,
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut this = borrow_mut(this)?;
        this.change(py, out, &|games| {
            games.reset();
            Ok(())
        })
    }

    /// Plays an action in each game, and returns a `Step`.
    ///
    /// Its arrays are new, unless `out` is an earlier `Step` to write over. An illegal action raises
    /// `IllegalMoveError`. After any exception, nothing has been played or written.
    #[pyo3(signature = (actions, *, out=None))]
    fn step<'py>(
        this: &Bound<'py, Self>,
        actions: &Bound<'py, PyAny>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut this = borrow_mut(this)?;
        let (py, size) = (actions.py(), this.games().size());
        let given = arrays::integers(actions, "actions", &[this.games().len()])?;
        let given = given.as_slice()?;
        let narrow = |&action: &i64| u16::try_from(action).unwrap_or(u16::MAX);
        let actions: Vec<_> = given.iter().map(narrow).collect();
        this.change(py, out, &|games| {
            games.step(&actions).map_err(|error| match error {
                EnvironmentError::NoSuchAction { index, .. } => {
                    let cause = moves::no_such_action(given[index].into(), size);
                    illegal_move(format!("game {index}: {cause}"))
                }
                error => illegal_move(error),
            })
        })
    }

    /// The last `Step` again.
    #[pyo3(signature = (*, out=None))]
    fn observe<'py>(
        this: &Bound<'py, Self>,
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut this = borrow_mut(this)?;
        this.change(py, out, &|_| Ok(()))
    }

    /// The position that a game is in.
    fn position(this: &Bound<Self>, index: Int) -> PyResult<Position> {
        let this = borrow(this)?;
        let position = this.games().position(arguments::index(index, this.games().len())?);
        Ok(Position(position.expect("the index is in range")))
    }

    /// The position in which a game ended if it is done, or else None.
    fn last_position(this: &Bound<Self>, index: Int) -> PyResult<Option<Position>> {
        let this = borrow(this)?;
        Ok(this.games().last_position(arguments::index(index, this.games().len())?).map(Position))
    }

    /// Has one game go on from this position, with no reward and not done.
    fn _place(this: &Bound<Self>, index: Int, position: &Position) -> PyResult<()> {
        let mut this = borrow_mut(this)?;
        let index = arguments::index(index, this.games().len())?;
        let number = this.games().slot(index).map_or(0, |slot| slot.number);
        this.put(index, &Slot { position: position.0, last_position: None, number, reward: 0.0 })
    }

    fn __len__(this: &Bound<Self>) -> PyResult<usize> {
        Ok(borrow(this)?.games().len())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let this = borrow(this)?;
        Ok(format!("<Environment of {} games on {}>", this.games().len(), this.games().size()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> Reduced<'py> {
        let this = borrow(this)?;
        let Terms { opening, ref starts, restarts, threads, .. } = this.terms;
        let (opening, seed) = arguments::opening_arguments(opening);
        let starts = starts.as_ref().map(|list| list.iter().copied().map(Position).collect());
        let store = |Slot { position, last_position, number, reward }| -> StoredSlot {
            (position.to_bytes(), last_position.map(|last| last.to_bytes()), number as i64, reward)
        };
        // Each goes straight into the list, so that only Python can run out of memory.
        let slots = PyList::empty(py);
        (0..)
            .map_while(|index| this.games().slot(index))
            .try_for_each(|it| slots.append(store(it)))?;
        let state: State = (
            this.games().size().side() as Int,
            opening.into(),
            seed.map(Int::from),
            starts.map(|starts: Vec<_>| starts.into_pyobject(py)).transpose()?,
            arguments::handicap_argument(this.terms.handicap),
            restarts,
            threads,
            this.plane_type.dtype(py).to_string(),
            slots,
        );
        pickle::reduce::<Self>(py, state)
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let (size, opening, seed, starts, handicap, restarts, threads, dtype, slots): State =
            pickle::state(format, state)?;
        let (py, games, starts) = (class.py(), slots.len() as Int, starts.as_ref());
        let dtype = dtype.into_pyobject(py)?.into_any();
        let mut this = Self::new(
            py,
            size,
            Some(games),
            &opening,
            seed,
            starts,
            handicap,
            restarts,
            threads,
            Some(&dtype),
        )?;
        let unpack = |bytes: Vec<u8>| core::Position::from_bytes(&bytes).map_err(bad_value);
        for (index, slot) in slots.iter().enumerate() {
            let (position, last, number, reward): StoredSlot = slot.extract()?;
            let (position, last_position) = (unpack(position)?, last.map(unpack).transpose()?);
            let number = arguments::large_count("a game's number", number.into(), 0)?;
            this.put(index, &Slot { position, last_position, number, reward })?;
        }
        Ok(this)
    }
}

//! `TreeSearch`.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use xreversi_ai as ai;
use xreversi_core::{self as core, BoardSize, Handicap, S6, S8, S10, Size};

use crate::arrays::environment::Environment;
use crate::arrays::positions::Positions;
use crate::plumbing::arguments::{self, HandicapArgument, Int};
use crate::plumbing::arrays::{self, Outputs, PlaneType};
use crate::plumbing::errors::{bad_value, borrow, borrow_mut};
use crate::plumbing::result;
use crate::rules::game;
use crate::rules::position::Position;

/// The sizes that people train on most have their own code, and smaller leaves.
enum AnySize {
    S6(ai::TreeSearch<S6>),
    S8(ai::TreeSearch<S8>),
    S10(ai::TreeSearch<S10>),
    Other(ai::TreeSearch),
}

macro_rules! with_search {
    ($any:expr, |$search:ident| $body:expr) => {
        match $any {
            AnySize::S6($search) => $body,
            AnySize::S8($search) => $body,
            AnySize::S10($search) => $body,
            AnySize::Other($search) => $body,
        }
    };
}

struct Options {
    simulations: u32,
    /// The moves that Gumbel search considers, unless it is PUCT.
    considered: Option<u32>,
    exploration: f32,
    root_noise: Option<(f32, f32)>,
    temperature: f32,
    temperature_until: u32,
    reuse: bool,
    megabytes: usize,
    handicap: Option<Handicap>,
    seed: u64,
}

impl Options {
    fn build<S: Size>(&self, size: S) -> PyResult<ai::TreeSearch<S>> {
        let mut search = ai::TreeSearch::new(size, self.simulations)
            .puct(self.exploration)
            .temperature(self.temperature)
            .temperature_until(self.temperature_until)
            .reuse(self.reuse)
            .megabytes(self.megabytes);
        if let Some(considered) = self.considered {
            search = search.gumbel(considered);
        }
        if let Some((alpha, share)) = self.root_noise {
            search = search.root_noise(alpha, share);
        }
        if let Some(handicap) = self.handicap {
            search = search.handicap(handicap).map_err(bad_value)?;
        }
        // The numbers are checked at a start.
        search.start::<S>(&[]).map_err(bad_value)?;
        Ok(search.seed(self.seed))
    }
}

/// A tree search of many games at once, as in AlphaZero, which leaves the evaluation to you.
///
/// Call `run`; or `start`, then `observe` and `back_up` until it `is_done`, then `targets`. Arrays
/// are laid out as an `Environment`'s. A value is for the side to move, from -1 to 1. The end of a
/// game has its exact value.
///
/// The algorithm is "puct", with its weight on `exploration`, or "gumbel", which halves the
/// `considered` best moves until one is left, and learns from far fewer simulations.
/// `root_noise=(alpha, share)` mixes Dirichlet noise into the root's priors. `temperature` puts
/// chance into the action, until a position has `temperature_until` discs; Gumbel search trains at
/// 1. With `reuse`, a root one or two plies below the last keeps its part of the tree. A tree that
/// has filled its share of `megabytes` grows no more.
#[pyclass(module = "xreversi")]
pub struct TreeSearch {
    search: AnySize,
    size: BoardSize,
    handicap: Option<Handicap>,
    plane_type: PlaneType,
    repr: String,
}

impl TreeSearch {
    fn games(&self) -> usize {
        with_search!(&self.search, |search| search.leaves().len())
    }

    fn observe_as<'py, T: Element + From<bool>>(
        &self,
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (outputs, len, side) = (Outputs::new(py, out, 2)?, self.games(), self.size.side());
        let mut observation = outputs.get::<T>((0, "observation"), &[len, 3, side, side])?;
        let mut mask = outputs.get::<bool>((1, "mask"), &[len, side * side + 1])?;
        let (planes, masks) = (observation.as_slice_mut()?, mask.as_slice_mut()?);
        py.detach(|| with_search!(&self.search, |search| search.observe(planes, masks)))
            .map_err(bad_value)?;
        Ok((observation.as_any().clone(), mask.as_any().clone()))
    }
}

#[pymethods]
impl TreeSearch {
    #[new]
    #[pyo3(signature = (
        size=8, simulations=64, *, algorithm="puct", exploration=1.25, considered=16,
        root_noise=None, temperature=0.0, temperature_until=None, reuse=false, megabytes=1024,
        handicap=None, seed=None, dtype=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python,
        size: Int,
        simulations: Int,
        algorithm: &str,
        exploration: f32,
        considered: Int,
        root_noise: Option<(f32, f32)>,
        temperature: f32,
        temperature_until: Option<Int>,
        reuse: bool,
        megabytes: Int,
        handicap: HandicapArgument,
        seed: Option<Int>,
        dtype: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (size, handicap) = (arguments::size(size)?, arguments::handicap(handicap)?);
        let cold_discs = temperature_until.unwrap_or(u32::MAX.into());
        let options = Options {
            simulations: arguments::count("simulations", simulations, 0)?,
            considered: match algorithm {
                "puct" => None,
                "gumbel" => Some(arguments::count("considered", considered, 1)?),
                _ => return Err(bad_value("the algorithm must be puct or gumbel")),
            },
            exploration,
            root_noise,
            temperature,
            temperature_until: arguments::count("temperature_until", cold_discs, 0)?,
            reuse,
            megabytes: arguments::count("megabytes", megabytes, 0)?,
            handicap,
            seed: arguments::seed(py, seed)?,
        };
        let search = match size.side() {
            6 => AnySize::S6(options.build(S6)?),
            8 => AnySize::S8(options.build(S8)?),
            10 => AnySize::S10(options.build(S10)?),
            _ => AnySize::Other(options.build(size)?),
        };
        let repr = format!("<TreeSearch on {size}, {algorithm}, {simulations} simulations>");
        Ok(Self { search, size, handicap, plane_type: PlaneType::of(dtype)?, repr })
    }

    /// Searches the roots and returns their `Targets`.
    ///
    /// `evaluate(observation, mask)` is called for each batch of leaves, and returns their logits
    /// and values, as for `back_up`.
    fn run<'py>(
        this: &Bound<'py, Self>,
        roots: &Bound<'py, PyAny>,
        evaluate: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        Self::start(this, roots)?;
        while !Self::is_done(this)? {
            py.check_signals()?;
            let leaves = Self::observe(this, py, None)?;
            let [logits, values]: [Bound<PyAny>; 2] = evaluate.call1(leaves)?.extract()?;
            Self::back_up(this, &logits, &values)?;
        }
        Self::targets(this, py)
    }

    /// Begins a search of an `Environment`'s games, or of some games or positions.
    fn start(this: &Bound<Self>, roots: &Bound<PyAny>) -> PyResult<()> {
        let this = &mut *borrow_mut(this)?;
        let positions: Vec<core::Position> = match roots.cast::<Environment>() {
            Ok(environment) => {
                let environment = borrow(environment)?;
                game::check_handicap(environment.own_handicap(), this.handicap)?;
                environment.positions().collect()
            }
            Err(_) => match roots.cast::<Positions>() {
                Ok(positions) => positions.get().0.iter().collect(),
                Err(_) => game::positions_under(this.handicap, roots)?,
            },
        };
        (roots.py().detach(|| with_search!(&mut this.search, |search| search.start(&positions))))
            .map_err(bad_value)
    }

    /// Whether every game has had its simulations.
    #[getter]
    fn is_done(this: &Bound<Self>) -> PyResult<bool> {
        let this = &*borrow(this)?;
        Ok(with_search!(&this.search, |search| search.is_done()))
    }

    /// The observation and the mask of each game's leaf. A game that is done repeats its root.
    ///
    /// The arrays are new, unless `out` is an earlier pair to write over.
    #[pyo3(signature = (*, out=None))]
    fn observe<'py>(
        this: &Bound<'py, Self>,
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let this = &*borrow(this)?;
        match this.plane_type {
            PlaneType::Bytes => this.observe_as::<u8>(py, out),
            PlaneType::Floats => this.observe_as::<f32>(py, out),
        }
    }

    /// The leaves as positions.
    fn leaves(this: &Bound<Self>) -> PyResult<Vec<Position>> {
        let this = &*borrow(this)?;
        Ok(with_search!(&this.search, |search| {
            search.leaves().map(|leaf| Position(leaf.to_runtime())).collect()
        }))
    }

    /// Takes the logits, of shape (games, actions), and the values, of shape (games,).
    ///
    /// The logits of illegal actions are not read. After an exception, nothing has been taken.
    fn back_up(this: &Bound<Self>, logits: &Bound<PyAny>, values: &Bound<PyAny>) -> PyResult<()> {
        let this = &mut *borrow_mut(this)?;
        let (py, games) = (logits.py(), this.games());
        let logits = arrays::floats(logits, "logits", &[games, this.size.squares() + 1])?;
        let values = arrays::floats(values, "values", &[games])?;
        let (logits, values) = (logits.as_slice()?, values.as_slice()?);
        py.detach(|| with_search!(&mut this.search, |search| search.back_up(logits, values)))
            .map_err(bad_value)
    }

    /// The `Targets` so far.
    fn targets<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let this = &*borrow(this)?;
        let targets = py.detach(|| with_search!(&this.search, |search| search.targets()));
        let shape = [this.games(), this.size.squares() + 1];
        let action = PyArray1::from_iter(py, targets.actions.into_iter().map(i64::from));
        let policy = PyArray1::from_vec(py, targets.policies).reshape(shape)?;
        let visits = PyArray1::from_vec(py, targets.visits).reshape(shape)?;
        result!(py, "Targets", (action, policy, PyArray1::from_vec(py, targets.values), visits))
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(borrow(this)?.repr.clone())
    }
}

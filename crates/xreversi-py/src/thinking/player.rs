//! `Player`.

use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use xreversi_ai::{Choice, Limits, PlayerError};
use xreversi_core::BoardSize;
use xreversi_protocol::Computer;

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::no_move;
use crate::plumbing::fork::ProcessBound;
use crate::plumbing::interrupt::interruptible;
use crate::plumbing::pickle::{self, Reduced};
use crate::plumbing::result;
use crate::rules::{game, moves};
use crate::thinking::computer::{self, Started};
use crate::training::environment::Environment;

/// A computer player, by any name that the command line takes.
///
/// Those are "random", "greedy", "rated", "level:1" to "level:10", "mcts:1000", "search",
/// "search:depth=8", "search:time=100ms", "search:nodes=50000", and "gtp:COMMAND" or
/// "nboard:COMMAND", which run another program. The same seed gives the same choices. Only "search"
/// uses more than one thread, and it is repeatable only on one.
#[pyclass(module = "xreversi")]
pub struct Player {
    /// The name that it was made with.
    #[pyo3(get)]
    name: String,
    /// The seed that it was given, or drew.
    #[pyo3(get)]
    seed: u64,
    pub(super) threads: usize,
    pub(super) computer: Computer,
    /// With the seed, this is all of its random state.
    choices: u64,
    /// A search with its table, or another program. The lock only makes it `Sync`.
    kept: Mutex<ProcessBound<Option<Started>>>,
}

/// The name, the seed, the threads, and the choices so far.
type State = (String, u64, Int, u64);

impl Player {
    /// A player with chance in it is made anew for each choice, from a seed for that choice.
    fn think<T>(
        &mut self,
        ask: impl FnOnce(&mut Started) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        let seed = self.seed ^ self.choices.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let kept = self.kept.get_mut().unwrap_or_else(PoisonError::into_inner).get(|_| None);
        let mut player = kept
            .take()
            .map_or_else(|| computer::start(&self.computer, seed, Some(self.threads)), Ok)?;
        let answer = ask(&mut player)?;
        self.choices = self.choices.wrapping_add(1);
        *kept = (!computer::uses_seed(&self.computer)).then_some(player);
        Ok(answer)
    }

    /// Runs `job` without the GIL. After an exception, the random state is as it was.
    fn run<T: Send>(
        &mut self,
        py: Python,
        (limits, is_quick): (Limits, bool),
        job: impl FnOnce(&mut Self, &Limits) -> Result<T, PlayerError> + Send,
    ) -> PyResult<T> {
        let choices = self.choices;
        let answer = match is_quick && computer::is_quick(&self.computer) {
            true => Ok(py.detach(|| job(self, &limits))),
            false => interruptible(py, |caller| job(self, &caller.stopping(&limits))),
        };
        answer.and_then(|answer| answer.map_err(no_move)).inspect_err(|_| self.choices = choices)
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (name, seed=None, *, threads=1))]
    fn new(py: Python, name: String, seed: Option<Int>, threads: Int) -> PyResult<Self> {
        Ok(Self {
            computer: computer::named(&name)?,
            name,
            seed: arguments::seed(py, seed)?,
            threads: arguments::count("threads", threads, 1)?,
            choices: 0,
            kept: Mutex::new(ProcessBound::new(None)),
        })
    }

    /// Its `Choice` in a game or a position. `time` is in seconds.
    ///
    /// Raises `PlayerError` if the game is over, or another program fails.
    #[pyo3(signature = (game, *, depth=None, time=None, nodes=None))]
    fn choose<'py>(
        &mut self,
        game: &Bound<'py, PyAny>,
        depth: Option<Int>,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (game.py(), game::extract(game)?);
        let terms = (arguments::limits(depth, time, nodes)?, true);
        let choice = self.run(py, terms, |this, limits| this.think(|p| p.choose(&game, limits)))?;
        to_python(py, &choice, game.size())
    }

    /// A `Choice` for each legal move, from the best down. Another program lists only its best.
    #[pyo3(signature = (game, *, depth=None, time=None, nodes=None))]
    fn rank<'py>(
        &mut self,
        game: &Bound<'py, PyAny>,
        depth: Option<Int>,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, game) = (game.py(), game::extract(game)?);
        let terms = (arguments::limits(depth, time, nodes)?, true);
        let ranked = self.run(py, terms, |this, limits| this.think(|p| p.rank(&game, limits)))?;
        ranked.iter().map(|choice| to_python(py, choice, game.size())).collect()
    }

    /// Its action in each game of an `Environment`, as an array. In a finished game, that is the pass.
    fn actions<'py>(
        &mut self,
        py: Python<'py>,
        environment: &Environment,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (games, terms) = (environment.games(), (Limits::none(), true));
        let actions =
            self.run(py, terms, |this, limits| this.think(|p| p.actions(games, limits)))?;
        Ok(PyArray1::from_iter(py, actions.into_iter().map(i64::from)))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let name = PyString::new(py, &self.name).repr()?;
        let seed = computer::uses_seed(&self.computer).then(|| format!(", seed={}", self.seed));
        Ok(format!("Player({name}{})", seed.unwrap_or_default()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let state: State = (self.name.clone(), self.seed, self.threads as Int, self.choices);
        pickle::reduce::<Self>(py, state)
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let (name, seed, threads, choices): State = pickle::state(format, state)?;
        Ok(Self { choices, ..Self::new(class.py(), name, Some(seed.into()), threads)? })
    }
}

fn to_python<'py>(
    py: Python<'py>,
    choice: &Choice,
    size: BoardSize,
) -> PyResult<Bound<'py, PyAny>> {
    use xreversi_ai::Measure::{Flips, Rating, WinChance};

    let measure = match choice.measure() {
        Flips => "flips",
        Rating => "rating",
        WinChance => "win-chance",
        _ => "discs",
    };
    let (m, line) = (choice.best_move(), moves::names(py, choice.line().iter().copied())?);
    let (score, exact) = (choice.score(), choice.is_exact());
    let (name, action) = (moves::name(py, m), m.index(size));
    result!(
        py,
        "Choice",
        (name, action, score, measure, exact, choice.depth(), line, choice.nodes())
    )
}

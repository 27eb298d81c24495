//! `Player`.

use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use xreversi_ai::{Limits, PlayerError, Resources};
use xreversi_core as core;
use xreversi_protocol::Computer;

use crate::arrays::environment::Environment;
use crate::arrays::positions;
use crate::choice::to_python;
use crate::plumbing::arguments::{self, HandicapArgument, Int};
use crate::plumbing::errors::{bad_value, borrow, borrow_mut, no_move};
use crate::plumbing::fork::ProcessBound;
use crate::plumbing::interrupt::interruptible;
use crate::plumbing::pickle::{self, Reduced};
use crate::rules::game;
use crate::study::book::Book;
use crate::thinking::computer::{self, Started};

/// A computer player, by any name that the command line takes.
///
/// Those are "random", "greedy", "rated", "level:1" to "level:10", "mcts:1000", "search",
/// "search:depth=8", "search:time=100ms", "search:nodes=50000", and "gtp:COMMAND" or
/// "nboard:COMMAND", which run another program. The same seed gives the same choices. Only "search"
/// uses more than one thread, and it is repeatable only on one. A `book` serves "search", and the
/// levels from 7 in place of the built-in one.
#[pyclass(module = "xreversi")]
pub struct Player {
    name: String,
    seed: u64,
    threads: usize,
    book: Option<Py<Book>>,
    pub(super) computer: Computer,
    /// With the seed, this is all of its random state.
    choices: u64,
    /// A search with its table, or another program. The lock only makes it `Sync`.
    kept: Mutex<ProcessBound<Option<Started>>>,
}

/// The name, the seed, the threads, and the choices so far.
type State = (String, u64, Int, u64);
/// Format 2, which only a player with a book has, is the same and the book.
type StateWithBook = (State, Py<Book>);

impl Player {
    pub(super) fn resources(&self) -> Resources {
        computer::resources(Some(self.threads), self.book.as_ref().map(Py::get))
    }

    /// A player with chance in it is made anew for each choice, from a seed for that choice.
    fn think<T>(
        &mut self,
        ask: impl FnOnce(&mut Started) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        let seed = self.seed ^ self.choices.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let resources = self.resources();
        let kept = self.kept.get_mut().unwrap_or_else(PoisonError::into_inner).get(|_| None);
        let mut player = kept.take().map_or_else(|| self.computer.start(seed, &resources), Ok)?;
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
    #[pyo3(signature = (name, seed=None, *, threads=1, book=None))]
    fn new(
        py: Python,
        name: String,
        seed: Option<Int>,
        threads: Int,
        book: Option<Py<Book>>,
    ) -> PyResult<Self> {
        let computer = computer::named(&name)?;
        if book.is_some() && !computer.spec().is_some_and(|spec| spec.takes_book()) {
            return Err(bad_value(format!(
                "{name:?} plays by no book; give it to search, or to a level from 7"
            )));
        }
        Ok(Self {
            computer,
            book,
            name,
            seed: arguments::seed(py, seed)?,
            threads: arguments::count("threads", threads, 1)?,
            choices: 0,
            kept: Mutex::new(ProcessBound::new(None)),
        })
    }

    /// The name that it was made with.
    #[getter]
    fn name(this: &Bound<Self>) -> PyResult<String> {
        Ok(borrow(this)?.name.clone())
    }

    /// The seed that it was given, or drew.
    #[getter]
    fn seed(this: &Bound<Self>) -> PyResult<u64> {
        Ok(borrow(this)?.seed)
    }

    /// The `Book` that it was given, or None.
    #[getter]
    fn book(this: &Bound<Self>, py: Python) -> PyResult<Option<Py<Book>>> {
        let this = borrow(this)?;
        Ok(this.book.as_ref().map(|book| book.clone_ref(py)))
    }

    /// Its `Choice` in a game or a position. `time` is in seconds.
    ///
    /// Raises `PlayerError` if the game is over, or another program fails.
    #[pyo3(signature = (game, *, depth=None, time=None, nodes=None))]
    fn choose<'py>(
        this: &Bound<'py, Self>,
        game: &Bound<'py, PyAny>,
        depth: Option<Int>,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut this = borrow_mut(this)?;
        let (py, game) = (game.py(), game::extract(game)?);
        let terms = (arguments::limits(depth, time, nodes)?, true);
        let choice = this.run(py, terms, |this, limits| this.think(|p| p.choose(&game, limits)))?;
        to_python(py, &choice, game.size())
    }

    /// A `Choice` for each legal move, from the best down. Another program lists only its best.
    #[pyo3(signature = (game, *, depth=None, time=None, nodes=None))]
    fn rank<'py>(
        this: &Bound<'py, Self>,
        game: &Bound<'py, PyAny>,
        depth: Option<Int>,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut this = borrow_mut(this)?;
        let (py, game) = (game.py(), game::extract(game)?);
        let terms = (arguments::limits(depth, time, nodes)?, true);
        let ranked = this.run(py, terms, |this, limits| this.think(|p| p.rank(&game, limits)))?;
        ranked.iter().map(|choice| to_python(py, choice, game.size())).collect()
    }

    /// Its action in each game of an `Environment`, as an array. In a finished game, that is the pass.
    ///
    /// It also takes `Positions`, under a `handicap`.
    #[pyo3(signature = (environment, *, handicap=None))]
    fn actions<'py>(
        this: &Bound<'py, Self>,
        environment: &Bound<'py, PyAny>,
        handicap: HandicapArgument,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (py, handicap, terms) =
            (this.py(), arguments::handicap(handicap)?, (Limits::none(), true));
        let (given, made);
        let games = if let Ok(environment) = environment.cast::<Environment>() {
            given = borrow(environment)?;
            game::check_handicap(given.own_handicap(), handicap.or(given.own_handicap()))?;
            given.games()
        } else {
            let positions = positions::extract(environment, None, |own| {
                game::check_handicap(Some(own), handicap)
            })?;
            made = environment_of(&positions.get().0, handicap)?;
            &made
        };
        let actions = borrow_mut(this)?
            .run(py, terms, |this, limits| this.think(|p| p.actions(games, limits)))?;
        Ok(PyArray1::from_iter(py, actions.into_iter().map(i64::from)))
    }

    fn __repr__(this: &Bound<Self>, py: Python) -> PyResult<String> {
        let this = borrow(this)?;
        let name = PyString::new(py, &this.name).repr()?;
        let seed = computer::uses_seed(&this.computer).then(|| format!(", seed={}", this.seed));
        Ok(format!("Player({name}{})", seed.unwrap_or_default()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> Reduced<'py> {
        let this = borrow(this)?;
        let state: State = (this.name.clone(), this.seed, this.threads as Int, this.choices);
        match &this.book {
            Some(book) => pickle::reduce_as::<Self>(py, 2, (state, book)),
            None => pickle::reduce::<Self>(py, state),
        }
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let ((name, seed, threads, choices), book) = match format {
            1 => (pickle::state::<State>(format, state)?, None),
            _ => pickle::state_up_to(2, format, state)
                .map(|(state, book): StateWithBook| (state, Some(book)))?,
        };
        Ok(Self { choices, ..Self::new(class.py(), name, Some(seed.into()), threads, book)? })
    }
}

fn environment_of(
    positions: &core::Positions,
    handicap: Option<core::Handicap>,
) -> PyResult<core::Environment> {
    let mut games =
        core::Environment::try_new(positions.size(), positions.len()).map_err(bad_value)?;
    for (index, position) in positions.iter().enumerate() {
        games
            .set_slot(index, &core::Slot { position, last_position: None, number: 0, reward: 0.0 })
            .map_err(bad_value)?;
    }
    match handicap {
        Some(handicap) => games.handicap(handicap).map_err(bad_value),
        None => Ok(games),
    }
}

//! `match`, in which Python code can be a player.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use xreversi_ai::{self as ai, Choice, Entrant, Limits, Match, MatchGame, PlayerError, Sprt};
use xreversi_core as core;
use xreversi_protocol::Computer;

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{IllegalMoveError, bad_type, bad_value, no_move};
use crate::plumbing::interrupt::{Caller, interruptible};
use crate::plumbing::result;
use crate::rules::game::{self, Game};
use crate::rules::moves;
use crate::thinking::computer;
use crate::thinking::player::Player;

enum Side {
    /// With its threads.
    Computer(Computer, usize),
    Python(Arc<Py<PyAny>>),
}

impl Side {
    fn extract(given: &Bound<PyAny>) -> PyResult<Self> {
        if let Ok(name) = given.cast::<PyString>() {
            return Ok(Self::Computer(computer::named(name.to_str()?)?, 1));
        } else if let Ok(player) = given.cast::<Player>() {
            let player = player.try_borrow()?;
            return Ok(Self::Computer(player.computer.clone(), player.threads));
        }
        match given.getattr_opt("choose")?.unwrap_or_else(|| given.clone()) {
            choose if choose.is_callable() => Ok(Self::Python(Arc::new(choose.unbind()))),
            _ => Err(bad_type("a player is a name, a function, or has a method choose", given)),
        }
    }
}

/// A side in a match that is running.
struct Seated<'a> {
    side: &'a Side,
    caller: &'a Caller,
}

impl Entrant for Seated<'_> {
    fn player(&self, seed: u64) -> Result<Box<dyn ai::Player + '_>, PlayerError> {
        Ok(match self.side {
            Side::Computer(named, threads) => computer::start(named, seed, Some(*threads))?,
            Side::Python(choose) => Box::new(PythonPlayer { choose, caller: self.caller }),
        })
    }
}

struct PythonPlayer<'a> {
    choose: &'a Arc<Py<PyAny>>,
    caller: &'a Caller,
}

impl ai::Player for PythonPlayer<'_> {
    fn choose(&mut self, game: &core::Game, _: &Limits) -> Result<Choice, PlayerError> {
        let (choose, game) = (self.choose.clone(), game.clone());
        let answer = self.caller.run(move |py| {
            let (size, answer) = (game.size(), choose.bind(py).call1((Game(game),))?);
            match moves::extract(&answer.getattr_opt("move")?.unwrap_or(answer), size) {
                Err(error) if error.is_instance_of::<IllegalMoveError>(py) => {
                    Ok(Err(error.value(py).to_string()))
                }
                m => m.map(Ok),
            }
        });
        answer.unwrap_or(Err("it was stopped".into())).map(Choice::new).map_err(PlayerError::other)
    }
}

/// Plays a match in pairs of games with the colours swapped, and returns the `Standing` of `first`.
///
/// A player is a name, a `Player`, a function from a `Game` to a move, or an object whose `choose`
/// is one. An illegal move forfeits the game, and an exception ends the match. Built-in players are
/// made anew for each game, from the match's seed.
///
/// `start` is a game or a position, or an iterable of them, in place of the modern start on a board
/// of `size`. Each pair adds `random_moves` to its start: by default 8, or none if there are several.
/// `balanced` keeps only level openings, and `sprt=(elo0, elo1)` stops as soon as that test decides.
/// `on_game` is called with each `MatchGame` in order.
///
/// By default it uses every core, which changes no result. Python players get one game at a time,
/// on the calling thread.
#[pyfunction]
#[pyo3(name = "match", signature = (
    first, second, games=100, *, size=None, start=None, random_moves=None, balanced=false,
    sprt=None, seed=None, threads=None, on_game=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn play_match<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
    games: Int,
    size: Option<Int>,
    start: Option<&Bound<PyAny>>,
    random_moves: Option<Int>,
    balanced: bool,
    sprt: Option<(f64, f64)>,
    seed: Option<Int>,
    threads: Option<Int>,
    on_game: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, sides) = (first.py(), [Side::extract(first)?, Side::extract(second)?]);
    let seed = arguments::seed(py, seed)?;
    let sprt = sprt.map(|(low, high)| Sprt::new(low, high)).transpose().map_err(bad_value)?;
    let mut contest = Match::new(arguments::large_count("games", games, 1)?)
        .starting_from_each(starts(size, start)?)
        .seed(seed);
    if let Some(moves) = random_moves {
        contest = contest.random_moves(arguments::count("random_moves", moves, 0)?);
    }
    if balanced {
        contest = contest.balanced();
    }
    if let Some(sprt) = sprt {
        contest = contest.sprt(sprt);
    }
    let has_python = sides.iter().any(|side| matches!(side, Side::Python(_)));
    if let Some(threads) = has_python.then_some(1).or(arguments::threads(threads)?) {
        contest = contest.threads(threads);
    }

    let on_game = on_game.map(Arc::new);
    let standing = interruptible(py, |caller| {
        let [first, second] = sides.each_ref().map(|side| Seated { side, caller });
        let watch = |played: &MatchGame| {
            if let Some(on_game) = on_game.clone() {
                let played = played.clone();
                caller.run(move |py| on_game.call1(py, (to_python(py, &played)?,)).map(drop));
            }
            caller.flow()
        };
        contest.limits(caller.stopping(&Limits::none())).run_watching(&first, &second, watch)
    })?
    .map_err(no_move)?;

    let verdict = sprt.and_then(|sprt| sprt.verdict(&standing)).map(|to| format!("{to:?}"));
    let fields = (
        standing.games(),
        standing.wins(),
        standing.draws(),
        standing.losses(),
        standing.forfeits(),
        standing.score(),
        standing.elo(),
        standing.elo_interval(),
        standing.distinct_games(),
        standing.repeated_pairs(),
        sprt.map(|sprt| sprt.llr(&standing)),
        verdict,
    );
    // PyO3 converts tuples of at most twelve.
    let fields = fields.into_pyobject(py)?.add((seed,))?.cast_into::<pyo3::types::PyTuple>()?;
    result!(py, "Standing", fields)
}

fn starts(size: Option<Int>, start: Option<&Bound<PyAny>>) -> PyResult<Vec<core::Game>> {
    let size = size.map(arguments::size).transpose()?;
    let Some(start) = start else {
        let size = size.unwrap_or(core::BoardSize::STANDARD);
        return Ok(vec![core::Game::new(size, core::Opening::Modern)]);
    };
    let starts = game::extract_each(start)?;
    for (index, start) in starts.iter().enumerate() {
        if let Some(size) = size.filter(|&size| size != start.size()) {
            return Err(bad_value(format!("start {index} is on {}, not {size}", start.size())));
        } else if start.to_move().is_none() {
            return Err(bad_value(format!("start {index} is a game that is over")));
        }
    }
    if starts.is_empty() { Err(bad_value("the list of starts is empty")) } else { Ok(starts) }
}

fn to_python<'py>(py: Python<'py>, played: &MatchGame) -> PyResult<Bound<'py, PyAny>> {
    let (game, first_color) = (Game(played.game().clone()), played.first_color().to_string());
    let winner = played.winner().map(|color| color.to_string());
    result!(py, "MatchGame", (game, first_color, winner, played.forfeit().map(ToString::to_string)))
}

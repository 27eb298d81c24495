//! `match`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use xreversi_ai::{Limits, Match, MatchGame, Sprt, Standing};
use xreversi_core as core;
use xreversi_files::Heading;

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{bad_value, no_move};
use crate::plumbing::interrupt::interruptible;
use crate::plumbing::result;
use crate::rules::game::{self, Game};
use crate::thinking::match_file::Claimed;
use crate::thinking::sides::Side;

/// The arguments that a match and a tournament share.
pub(super) struct Terms<'a, 'py> {
    pub(super) games: Int,
    pub(super) size: Option<Int>,
    pub(super) start: Option<&'a Bound<'py, PyAny>>,
    pub(super) random_moves: Option<Int>,
    pub(super) balanced: bool,
    pub(super) threads: Option<Int>,
}

impl Terms<'_, '_> {
    pub(super) fn contest(self, sides: &[Side], seed: u64) -> PyResult<Match> {
        let starts = starts(self.size, self.start)?;
        for book in sides.iter().filter_map(|side| side.built_in()?.1.book.as_ref()) {
            starts.iter().try_for_each(|start| book.check(start.size())).map_err(bad_value)?;
        }
        let mut contest = Match::new(arguments::large_count("games", self.games, 1)?)
            .starting_from_each(starts)
            .seed(seed);
        if let Some(moves) = self.random_moves {
            contest = contest.random_moves(arguments::count("random_moves", moves, 0)?);
        }
        if self.balanced {
            contest = contest.balanced();
        }
        let threads =
            sides.iter().any(Side::is_function).then_some(1).or(arguments::threads(self.threads)?);
        Ok(threads.into_iter().fold(contest, Match::threads))
    }
}

/// Plays a match in pairs of games with the colours swapped, and returns the `Standing` of `first`.
///
/// A player is a name, a `Player`, a `Policy`, a function from a `Game` to a move, or an object whose
/// `choose` is one. An illegal move forfeits the game, and an exception ends the match. Built-in
/// players are made anew for each game, from the match's seed.
///
/// `start` is a game or a position, or an iterable of them, in place of the modern start on a board
/// of `size`. Each pair adds `random_moves` to its start: by default 8, or none if there are several.
/// `balanced` keeps only even openings, and `sprt=(elo0, elo1)` stops as soon as that test decides.
/// `on_game` is called with each `MatchGame` in order.
///
/// `out` is a file to keep the games in. With `resume` the match goes on after those in it, if its
/// players have the same names. Without `force`, no other games are replaced.
///
/// By default it uses every core, which changes no result. Python code runs on the calling thread.
#[pyfunction]
#[pyo3(name = "match", signature = (
    first, second, games=100, *, size=None, start=None, random_moves=None, balanced=false,
    sprt=None, seed=None, threads=None, on_game=None, out=None, resume=false, force=false,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn play_match<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
    games: Int,
    size: Option<Int>,
    start: Option<&Bound<'py, PyAny>>,
    random_moves: Option<Int>,
    balanced: bool,
    sprt: Option<(f64, f64)>,
    seed: Option<Int>,
    threads: Option<Int>,
    on_game: Option<Py<PyAny>>,
    out: Option<PathBuf>,
    resume: bool,
    force: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, sides) = (first.py(), [Side::extract(first)?, Side::extract(second)?]);
    if resume && out.is_none() {
        return Err(bad_value("resume needs out, the file that holds the games so far"));
    }
    let sprt = sprt.map(|(low, high)| Sprt::new(low, high)).transpose().map_err(bad_value)?;
    let mut file = py.detach(|| out.map(|path| Claimed::new(path, resume, force)).transpose())?;
    let seed = arguments::seed(py, seed.or_else(|| file.as_mut()?.seed().map(Int::from)))?;
    let contest =
        Terms { games, size, start, random_moves, balanced, threads }.contest(&sides, seed)?;
    let mut contest = sprt.into_iter().fold(contest, Match::sprt);
    if file.is_some() {
        contest = contest.played_by(sides.iter().filter_map(Side::built_in));
    }

    let on_game = on_game.map(Arc::new);
    let standing = interruptible(py, |caller| {
        let heading = Heading {
            players: sides.each_ref().map(|side| side.name.clone()),
            event: contest.event(),
        };
        let mut contest = contest.limits(caller.stopping(&Limits::none())).resume();
        let mut keeper = file.map(|file| file.restore(&mut contest, heading)).transpose()?;
        let ([first, second], mut kept) =
            (sides.each_ref().map(|side| side.seated(Some(caller))), Ok(()));
        let watch = |played: &MatchGame| {
            // After Ctrl-C or an exception, the players no longer play as they would.
            caller.flow()?;
            kept = keeper.as_mut().map_or(Ok(()), |keeper| keeper.keep(played));
            if let Some(on_game) = on_game.clone().filter(|_| kept.is_ok()) {
                let played = played.clone();
                caller.run(move |py| on_game.call1(py, (to_python(py, &played)?,)).map(drop));
            }
            if kept.is_ok() { caller.flow() } else { ControlFlow::Break(()) }
        };
        let standing = contest.run_watching(&first, &second, watch).map_err(no_move);
        kept.and(standing)
    })??;
    standing_to_python(py, &standing, sprt, seed)
}

pub(super) fn standing_to_python<'py>(
    py: Python<'py>,
    standing: &Standing,
    sprt: Option<Sprt>,
    seed: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let verdict = sprt.and_then(|sprt| sprt.verdict(standing)).map(|to| format!("{to:?}"));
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
        sprt.map(|sprt| sprt.llr(standing)),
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

//! `solve` and `review`.

use std::cmp::Ordering;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use xreversi_ai::{Choice, Goal, Graph, Labeler, MoveReview, Reason, Review, Search};
use xreversi_core::Color;
use xreversi_core::hot::usable_threads;

use crate::arrays::labels::{Options, label};
use crate::plumbing::arguments::{self, HandicapArgument, Int};
use crate::plumbing::errors::{bad_type, bad_value, no_move};
use crate::plumbing::interrupt::interruptible;
use crate::plumbing::result;
use crate::records::record::Record;
use crate::rules::{game, moves};
use crate::thinking::computer;

/// Proves the final lead of the side to move in a game or a position, and returns a `Solution`.
///
/// With `wld` it proves only a win, a loss or a draw. After `time` seconds or so many `nodes`, it
/// says how far it got. By default it uses every core.
///
/// Of `Positions`, or of a list, it returns `Labels`, which the threads do not change. Those take
/// `all_moves`, `handicap` and `progress` as `evaluate` does, and neither `wld` nor `time`.
#[pyfunction]
#[pyo3(signature = (
    position, *, wld=false, time=None, nodes=None, threads=None, table_megabytes=64, all_moves=false,
    handicap=None, progress=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn solve<'py>(
    position: &Bound<'py, PyAny>,
    wld: bool,
    time: Option<f64>,
    nodes: Option<Int>,
    threads: Option<Int>,
    table_megabytes: Int,
    all_moves: bool,
    handicap: HandicapArgument,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut search =
        Search::new().table_megabytes(arguments::count("table_megabytes", table_megabytes, 0)?);
    if position.hasattr("__len__")?
        && !position.is_instance_of::<PyString>()
        && !position.is_instance_of::<game::Game>()
    {
        if wld || time.is_some() {
            return Err(bad_value("wld and time are for one position; bound many by nodes"));
        }
        let threads = threads.unwrap_or(usable_threads(None) as Int);
        let options = Options { all_moves, nodes, handicap, threads, progress };
        return label(position, Labeler::exact().search(search), options);
    } else if all_moves || handicap.is_some() || progress.is_some() {
        return Err(bad_value("all_moves, handicap and progress are for Positions, or a list"));
    }
    let (py, game) = (position.py(), game::extract(position)?);
    let (goal, limits) =
        (if wld { Goal::Winner } else { Goal::Score }, arguments::limits(None, time, nodes)?);
    if let Some(threads) = arguments::threads(threads)? {
        search = search.threads(threads);
    }
    let solution =
        interruptible(py, |caller| search.solve(&game, goal, &caller.stopping(&limits)))?;

    let verdict = solution.result().map(|result| match result {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    });
    let (score, choice) = (solution.score(), solution.choice());
    let (at_least, at_most) = solution.bounds().into_inner();
    let estimate = score.map(f64::from).or(choice.and_then(Choice::score));
    let best = solution.best_move().map(|m| moves::name(py, m));
    let line = moves::names(py, choice.map_or(&[][..], Choice::line).iter().copied())?;
    result!(
        py,
        "Solution",
        (score, verdict, at_least, at_most, estimate, best, line, solution.nodes())
    )
}

/// Has the player of this name judge every move of a game or a record, and returns a `Review`.
///
/// The limits are for each position. With none, "search" is exact from 20 empty squares on 8x8. By
/// default it uses every core, which changes no result.
#[pyfunction]
#[pyo3(signature = (game, *, player="search", depth=None, time=None, nodes=None, threads=None))]
pub fn review<'py>(
    game: &Bound<'py, PyAny>,
    player: &str,
    depth: Option<Int>,
    time: Option<f64>,
    nodes: Option<Int>,
    threads: Option<Int>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, game, judge) = (game.py(), played(game)?, computer::named(player)?);
    let (limits, threads) = (arguments::limits(depth, time, nodes)?, arguments::threads(threads)?);
    let review = interruptible(py, |caller| {
        let (mut judge, limits) =
            (judge.start(0, &computer::resources(threads, None))?, caller.stopping(&limits));
        // Only an exception stops it, and that replaces the result.
        Review::new_watching(&game, &mut judge, &limits, |_| caller.flow())
            .map(Option::unwrap_or_default)
    })?
    .map_err(no_move)?;

    let moves = review.moves().iter().map(|m| to_python(py, m)).collect::<PyResult<Vec<_>>>()?;
    let worst = review.worst_move().map(|m| to_python(py, m)).transpose()?;
    let losses = PyDict::new(py);
    for color in Color::ALL {
        losses.set_item(color.to_string(), review.total_loss_of(color))?;
    }
    result!(py, "Review", (moves, worst, losses, Graph::new(review.moves()).to_svg()))
}

fn played(given: &Bound<PyAny>) -> PyResult<xreversi_core::Game> {
    match given.cast::<Record>() {
        Ok(record) => Ok(record.try_borrow()?.whole(given.py())?.game()),
        Err(_) if given.is_instance_of::<game::Game>() => game::extract(given),
        Err(_) => Err(bad_type("give a Game or a Record", given)),
    }
}

fn to_python<'py>(py: Python<'py>, m: &MoveReview) -> PyResult<Bound<'py, PyAny>> {
    let fields = (
        m.ply(),
        m.color().to_string(),
        moves::name(py, m.played()),
        moves::name(py, m.best().best_move()),
        m.best().score(),
        m.played_score(),
        m.loss(),
        m.is_exact(),
        m.is_mistake(),
        m.is_turning_point(),
    );
    // PyO3 converts a tuple of at most twelve.
    let why = (
        m.reason().map(Reason::name),
        m.explanation(),
        moves::names(py, m.refutation().iter().copied())?,
    );
    result!(py, "MoveReview", fields.into_pyobject(py)?.add(why)?.cast_into::<PyTuple>()?)
}

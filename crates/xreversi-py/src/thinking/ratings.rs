//! `tournament`, and Elo from results of the user's own.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use xreversi_ai::{EloRating, Entrant, Limits, Results, Tournament};

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{bad_type, bad_value, no_move};
use crate::plumbing::interrupt::interruptible;
use crate::plumbing::result;
use crate::thinking::matches::{Terms, standing_to_python};
use crate::thinking::sides::Side;

/// Fitting takes time as the cube of their number.
const MOST_PLAYERS: usize = 500;

fn check_players(players: usize) -> PyResult<()> {
    let refuse = || bad_value(format!("there are more players than the limit of {MOST_PLAYERS}"));
    (players <= MOST_PLAYERS).then_some(()).ok_or_else(refuse)
}

/// A dict of each player's `Rating`, the strongest first.
fn table<'py>(
    names: &Bound<'py, PyList>,
    mut ratings: Vec<EloRating>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, table) = (names.py(), PyDict::new(names.py()));
    ratings.sort_by(|a, b| b.elo().total_cmp(&a.elo()));
    for it in ratings {
        table.set_item(
            names.get_item(it.entrant())?,
            result!(py, "Rating", (it.elo(), it.elo_interval(), it.games(), it.score()))?,
        )?;
    }
    Ok(table)
}

/// Has every two players play a match of so many games, from the same openings. Returns a `Crosstable`.
///
/// `players` is a list of whatever `match` takes, or a dict of them by name. The other arguments are
/// as for `match`.
#[pyfunction]
#[pyo3(signature = (players, games=100, *, size=None, start=None, random_moves=None, balanced=false, seed=None, threads=None))]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn tournament<'py>(
    players: &Bound<'py, PyAny>,
    games: Int,
    size: Option<Int>,
    start: Option<&Bound<'py, PyAny>>,
    random_moves: Option<Int>,
    balanced: bool,
    seed: Option<Int>,
    threads: Option<Int>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, by_name) = (players.py(), players.cast::<PyDict>().ok());
    if players.is_instance_of::<PyString>() {
        return Err(bad_type("the players are a list or a dict", players));
    }
    let given = by_name.map_or_else(|| players.clone(), |all| all.values().into_any());
    let sides = given.try_iter()?.map(|it| Side::extract(&it?)).collect::<PyResult<Vec<_>>>()?;
    if sides.len() < 2 {
        return Err(bad_value("a tournament needs at least two players"));
    }
    check_players(sides.len())?;
    let names = by_name.map_or_else(|| PyList::empty(py), |all| all.keys());
    for side in sides.iter().filter(|_| by_name.is_none()) {
        let mut numbered = std::iter::once(side.name.clone())
            .chain((2..).map(|nth| format!("{} ({nth})", side.name)));
        names.append(numbered.find(|name| !names.contains(name).unwrap_or(false)))?;
    }
    let seed = arguments::seed(py, seed)?;
    let contest =
        Terms { games, size, start, random_moves, balanced, threads }.contest(&sides, seed)?;
    let crosstable = interruptible(py, |caller| {
        let seated: Vec<_> = sides.iter().map(|side| side.seated(Some(caller))).collect();
        let entrants: Vec<_> = seated.iter().map(|it| it as &dyn Entrant).collect();
        Tournament::new(contest.limits(caller.stopping(&Limits::none())))
            .run_watching(&entrants, |_, _| caller.flow())
    })?
    .map_err(no_move)?;

    let standings = PyDict::new(py);
    for ([first, second], standing) in crosstable.pairings() {
        standings.set_item(
            (names.get_item(first)?, names.get_item(second)?),
            standing_to_python(py, standing, None, seed)?,
        )?;
    }
    result!(py, "Crosstable", (table(&names, crosstable.ratings())?, standings, seed))
}

/// The `Rating` of a player with these results, above that of the opponent.
///
/// The interval takes the games as independent. A `match` plays pairs, and has a narrower one.
#[pyfunction]
#[pyo3(signature = (*, wins, losses, draws=0))]
pub fn elo(py: Python<'_>, wins: Int, losses: Int, draws: Int) -> PyResult<Bound<'_, PyAny>> {
    let count = |name, given| arguments::count(name, given, 0);
    let results = Results {
        wins: count("wins", wins)?,
        draws: count("draws", draws)?,
        losses: count("losses", losses)?,
    };
    let games = wins + draws + losses;
    if games == 0 {
        return Err(bad_value("there are no games"));
    }
    result!(
        py,
        "Rating",
        (
            results.elo(),
            results.elo_interval(),
            games,
            (wins as f64 + draws as f64 / 2.0) / games as f64
        )
    )
}

/// A dict of each player's `Rating`, the strongest first, from games that were played anywhere.
///
/// Each result is `(first, second, points)`, where the first player has 1, 0.5 or 0 points. The
/// ratings are fitted together and average 0, as in a `tournament`.
#[pyfunction]
pub fn ratings<'py>(results: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
    let (py, mut pairings) = (results.py(), BTreeMap::<_, Results>::new());
    let numbers = PyDict::new(py);
    for (index, result) in results.try_iter()?.enumerate() {
        py.check_signals()?;
        let [first, second, points]: [Bound<PyAny>; 3] = result?.extract()?;
        let number =
            |name| numbers.call_method1("setdefault", (name, numbers.len()))?.extract::<usize>();
        let (pairing, points) = ([number(first)?, number(second)?], points.extract::<f64>()?);
        check_players(numbers.len())?;
        let results = pairings.entry(pairing).or_default();
        let count = match points {
            _ if pairing[0] == pairing[1] => {
                return Err(bad_value(format!("result {index} has one player on both sides")));
            }
            1.0 => &mut results.wins,
            0.5 => &mut results.draws,
            0.0 => &mut results.losses,
            _ => {
                return Err(bad_value(format!(
                    "result {index} has {points} points, but must have 1, 0.5 or 0"
                )));
            }
        };
        *count = count.saturating_add(1);
    }
    table(&numbers.keys(), py.detach(|| Results::ratings(pairings)))
}

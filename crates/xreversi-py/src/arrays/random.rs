//! `random_games`.

use pyo3::prelude::*;
use xreversi_core::{BoardSize, Opening, RandomGames};

use crate::arrays::games::Games;
use crate::arrays::{positions, refusal};
use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::bad_value;
use crate::plumbing::interrupt::watched;

/// Plays uniformly random games to the end, and returns them as `Games`.
///
/// The size is 8, or that of the `starts`, which the games take in turn. "original-random" is drawn
/// anew for each game. A seed gives the same games on any processor and number of threads, and the
/// first 1,000 of a million are the 1,000. `progress` is called now and then with the fraction done.
#[pyfunction]
#[pyo3(signature = (games, size=None, *, opening="modern", starts=None, seed=None, threads=1, progress=None))]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn random_games(
    py: Python,
    games: Int,
    size: Option<Int>,
    opening: &str,
    starts: Option<&Bound<PyAny>>,
    seed: Option<Int>,
    threads: Int,
    progress: Option<Py<PyAny>>,
) -> PyResult<Games> {
    let len = usize::try_from(arguments::ranged::<u128>("games", games, 0..=Int::MAX)?)
        .unwrap_or(usize::MAX);
    let (seed, board) =
        (arguments::seed(py, seed)?, size.map_or(Ok(BoardSize::STANDARD), arguments::size)?);
    let opening = arguments::opening(py, opening, Some(seed.into()))?;
    let mut random = RandomGames::new(board, len).opening(opening).seed(seed);
    if let Some(starts) = starts {
        if opening != Opening::Modern {
            return Err(bad_value("give an opening or starts, not both"));
        }
        random = random.starts(positions::extract(starts, size, |_| Ok(()))?.get().0.clone());
    }
    let random = random.threads(arguments::count("threads", threads, 1)?);
    let games = watched(py, progress, |_, watch| random.play_watching(watch))?.map_err(refusal)?;
    Ok(games.expect("only an exception stops it").into())
}

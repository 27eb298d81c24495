//! Python's arguments as the library's types. Each refusal names its argument.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::prelude::*;
use xreversi_ai::Limits;
use xreversi_core::{BoardSize, Color, Game, Handicap, Opening};

use crate::plumbing::errors::bad_value;

/// A whole number before its range is checked.
pub type Int = i128;
/// The stronger side and its margin.
pub type HandicapArgument = Option<(String, Int)>;

pub fn ranged<T: TryFrom<Int>>(name: &str, given: Int, range: RangeInclusive<Int>) -> PyResult<T> {
    let (least, most) = (range.start(), range.end());
    let refuse = || bad_value(format!("{name} is {given}, but it must be from {least} to {most}"));
    T::try_from(given).ok().filter(|_| range.contains(&given)).ok_or_else(refuse)
}

/// Checks a count, from `least` to what any platform's `usize` holds.
pub fn count<T: TryFrom<Int>>(name: &str, given: Int, least: Int) -> PyResult<T> {
    ranged(name, given, least..=u32::MAX.into())
}

pub fn large_count(name: &str, given: Int, least: Int) -> PyResult<u64> {
    ranged(name, given, least..=u64::MAX.into())
}

/// As a sequence takes it: a negative one counts from the end.
pub fn index(given: Int, len: usize) -> PyResult<usize> {
    let index = usize::try_from(if given < 0 { given + len as Int } else { given });
    index.ok().filter(|&index| index < len).ok_or_else(|| {
        pyo3::exceptions::PyIndexError::new_err(format!("there is no game {given} among {len}"))
    })
}

pub fn size(side: Int) -> PyResult<BoardSize> {
    side.to_string().parse().map_err(bad_value)
}

pub fn color(name: &str) -> PyResult<Color> {
    name.parse().map_err(bad_value)
}

/// Without one, it is drawn from the system, so that forked processes differ.
pub fn seed(py: Python, given: Option<Int>) -> PyResult<u64> {
    match given {
        Some(seed) => large_count("seed", seed, 0),
        None => py.import("secrets")?.call_method1("randbits", (64,))?.extract(),
    }
}

pub fn threads(given: Option<Int>) -> PyResult<Option<usize>> {
    given.map(|threads| count("threads", threads, 1)).transpose()
}

pub fn opening(py: Python, name: &str, given_seed: Option<Int>) -> PyResult<Opening> {
    match name {
        "modern" => Ok(Opening::Modern),
        "original" => Ok(Opening::Original),
        "original-random" => Ok(Opening::OriginalRandom { seed: seed(py, given_seed)? }),
        _ => Err(bad_value(format!(
            "there is no opening {:?}; choose modern, original or original-random",
            format!("{name:.24}")
        ))),
    }
}

/// The name and the seed that [`opening`] reads.
pub fn opening_arguments(opening: Opening) -> (&'static str, Option<u64>) {
    match opening {
        Opening::Original => ("original", None),
        Opening::OriginalRandom { seed } => ("original-random", Some(seed)),
        _ => ("modern", None),
    }
}

pub fn handicap(given: HandicapArgument) -> PyResult<Option<Handicap>> {
    let Some((stronger, margin)) = given else { return Ok(None) };
    Ok(Some(Handicap::must_win_by(color(&stronger)?, count("the margin", margin, 0)?)))
}

pub fn handicap_argument(handicap: Option<Handicap>) -> HandicapArgument {
    handicap.map(|handicap| (handicap.stronger().to_string(), handicap.margin().into()))
}

pub fn with_handicap(mut game: Game, given: HandicapArgument) -> PyResult<Game> {
    game.set_handicap(handicap(given)?).map_err(bad_value)?;
    Ok(game)
}

/// The time is in seconds.
pub fn limits(depth: Option<Int>, time: Option<f64>, nodes: Option<Int>) -> PyResult<Limits> {
    let mut limits = Limits::none();
    if let Some(depth) = depth {
        limits = limits.with_depth(count("depth", depth, 0)?);
    }
    if let Some(time) = time {
        let refuse = |_| bad_value(format!("time is {time:?}, but it must be a number of seconds"));
        limits = limits.with_time(Duration::try_from_secs_f64(time).map_err(refuse)?);
    }
    if let Some(nodes) = nodes {
        limits = limits.with_nodes(large_count("nodes", nodes, 1)?);
    }
    Ok(limits)
}

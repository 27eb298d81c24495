//! What a format cannot keep of a record.

use std::fmt;

use xreversi_core::{Opening, Scoring};

use crate::record::verdict::Verdict;
use crate::record::{Labels, Record};
use crate::text::printable;

/// Something about a game that was not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Omission {
    /// The moves that led to the position, or those that were taken back.
    Moves,
    /// The handicap.
    Handicap,
    /// The toss of the 1888 opening, or its seed.
    Toss,
    /// The players, date, event or place.
    Names,
    /// The recorded result, or a part of it.
    Result,
    /// Characters of a name or a comment, which were replaced: control characters, or brackets in GGF.
    Characters,
    /// Comments and variations, which only SGF keeps, or what the source held and a [`Record`]
    /// does not: marks, scores, clocks, ratings and komi.
    Annotations,
}

/// Writes what was lost, as in `the handicap`.
impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "the history of moves",
            Self::Handicap => "the handicap",
            Self::Toss => "the toss",
            Self::Names => "the players, date and event",
            Self::Result => "all or part of the recorded result",
            Self::Characters => "some characters of the names or comments",
            Self::Annotations => {
                "some of the comments, variations, scores, clocks, ratings or komi"
            }
        })
    }
}

/// The names that the record has, under a format's labels, and safe to print.
pub(crate) fn printable_texts(
    record: &Record,
    labels: Labels,
    omissions: &mut Vec<Omission>,
) -> Vec<(&'static str, String)> {
    let present =
        labels.into_iter().zip(record.texts()).filter_map(|(label, text)| Some((label, text?)));
    let mut clean = |text| {
        let clean = printable(text);
        if clean != text {
            omissions.push(Omission::Characters);
        }
        clean.into_owned()
    };
    present.map(|(label, text)| (label, clean(text))).collect()
}

/// The result in a format's spelling. It is an omission if a recorded one would not read back.
pub(crate) fn result_text(
    record: &Record,
    scoring: Scoring,
    write: impl Fn(Verdict) -> String,
    read: impl Fn(&str) -> Option<Verdict>,
    omissions: &mut Vec<Omission>,
) -> Option<String> {
    let text = write(record.verdict(scoring)?);
    if record.result.is_some() && read(&text) != record.result {
        omissions.push(Omission::Result);
    }
    Some(text)
}

/// What is lost by a format that holds nothing but a start and its moves.
pub(crate) fn beyond_the_moves(record: &Record) -> impl Iterator<Item = Omission> {
    let game = &record.game;
    let is_simulated = matches!(game.opening(), Some(Opening::OriginalRandom { .. }));
    let follows = |scoring| record.result == Verdict::of(game, scoring);
    let result_is_lost = record.result.is_some()
        && !follows(Scoring::DiscsOnBoard)
        && !follows(Scoring::EmptiesToWinner);
    let lost = [
        (Omission::Moves, !game.undone().is_empty()),
        (Omission::Handicap, game.handicap().is_some()),
        (Omission::Toss, record.toss.is_some() || is_simulated),
        (Omission::Names, record.texts().iter().any(Option::is_some)),
        (Omission::Result, result_is_lost),
    ];
    lost.into_iter().filter_map(|(omission, is_lost)| is_lost.then_some(omission))
}

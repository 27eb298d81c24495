//! The game as the browser stores it, and as a link holds it.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::Record;
use xreversi_session::english::English;
use xreversi_session::{self as session, is_worth_keeping};

#[derive(Debug, Serialize, Tsify)]
pub struct SavedGame {
    sgf: String,
    /// A line for the list of recent games.
    title: String,
    /// Whether it is unfinished or annotated.
    is_worth_keeping: bool,
    /// Whether it is a new game, in which nothing has been done.
    is_blank: bool,
}

impl SavedGame {
    pub(crate) fn of(english: English, saved: &session::SavedGame) -> Self {
        let (record, game) = (saved.record(), saved.record().game());
        let state = match (record.recorded_result(), game.outcome()) {
            (_, Some(outcome)) => english.words.outcome(&outcome),
            (Some(result), None) => english.words.verdict(result),
            (None, None) => format!("After move {}", game.placements()),
        };
        let names = Color::ALL.map(|color| match english.name(color) {
            name if name.is_empty() => english.words.color(color).into(),
            name => name,
        });
        let title = format!("{}, {:.40} v {:.40}. {state}", game.size(), names[0], names[1]);
        let is_worth_keeping = is_worth_keeping(record);
        let is_blank = !saved.is_worth_resuming() && record.result().is_none();
        Self { sgf: saved.to_sgf(), title, is_worth_keeping, is_blank }
    }
}

/// The record as a session has it once it is taken up.
pub(crate) fn without_state(record: &Record) -> Record {
    session::SavedGame::from(record.clone()).record().clone()
}

/// Whoever opens it keeps their own opponent and has no clock running, so only a game between real
/// names goes with its names and its date.
pub(crate) fn link(mut record: Record) -> String {
    let is_ours =
        |name: &str| matches!(name.parse(), Ok(Participant::Person | Participant::BuiltIn(_)));
    if Color::ALL.into_iter().all(|color| record.player(color).is_some_and(is_ours)) {
        (record.black, record.white, record.date) = (None, None, None);
    }
    record.clocks = None;
    record.to_link()
}

//! The game as the browser stores it, and as a link holds it.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::PlayerSpec;
use xreversi_core::Color;
use xreversi_formats::{ReadError, Record};
use xreversi_session::english::English;
use xreversi_session::{Participant, is_worth_keeping};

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
    pub(crate) fn of(english: English, record: &Record) -> Self {
        let game = &record.game;
        let state = match (record.result, game.outcome()) {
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
        let is_blank = !is_worth_keeping && record.result.is_none() && game.to_move().is_some();
        Self { sgf: record.to_sgf(), title, is_worth_keeping, is_blank }
    }
}

/// Whether it names nobody but as we call a person or an opponent.
fn is_anonymous(record: &Record) -> bool {
    let mut names = Color::ALL.into_iter().filter_map(|color| record.player(color));
    names.all(|name| name == Participant::Person.name() || name.parse::<PlayerSpec>().is_ok())
}

/// SGF states the result of any finished game. One that was played here must not come back as a
/// record of somebody else's, in which a move that is taken back only makes a variation.
pub(crate) fn read(text: &str) -> Result<Record, ReadError> {
    let record = Record::from_saved(text)?;
    let mut played = record.clone();
    played.result = None;
    Ok(if is_anonymous(&record) && played.to_sgf() == record.to_sgf() { played } else { record })
}

/// Whoever opens it keeps their own opponent, so only real names go with it.
pub(crate) fn link(mut record: Record) -> String {
    if is_anonymous(&record) {
        (record.black, record.white) = (None, None);
    }
    record.to_link()
}

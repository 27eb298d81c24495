//! One kept game: its text, and the card that lists it.

use serde::{Deserialize, Serialize};
use xreversi_ai::opening_name;
use xreversi_core::{BoardSize, Color};
use xreversi_formats::{Record, Summary};

use crate::saved::SavedGame;
use crate::stamp::{Stamp, fingerprint};

/// No opening has a name after this many moves.
const LONGEST_OPENING: usize = 24;
/// A card has this many characters of a name, so that no game makes the list slow.
const LONGEST_TEXT: usize = 100;

/// What a list shows of a kept game. The text is someone else's; see
/// [`printable`](xreversi_formats::printable).
///
/// The browser stores its `serde` form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// What the game is stored under: 16 hexadecimal digits.
    pub id: String,
    /// When the game last changed, in milliseconds since 1970.
    pub time: u64,
    /// The same for two copies of one game, and different once either has changed.
    pub fingerprint: String,
    /// Whether the person has deleted it. It is still stored, so that they can have it back.
    pub is_deleted: bool,
    /// The board.
    pub size: BoardSize,
    /// Who had black and white.
    pub players: [Option<String>; 2],
    /// The tournament or match.
    pub event: Option<String>,
    /// The date in the record.
    pub date: Option<String>,
    /// As [`Summary::score`] has it: empty if the game has no result.
    pub score: String,
    /// Who won, if anyone has.
    pub winner: Option<Color>,
    /// How many discs the main line places.
    pub placements: usize,
    /// The last named opening that it went through.
    pub opening: Option<String>,
    /// Whether it has variations, comments or marks.
    pub is_annotated: bool,
}

/// A kept game, as a front end stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The card, which follows from the text except for [`is_deleted`](Card::is_deleted).
    pub card: Card,
    /// The saved game, with its id and its time.
    pub sgf: String,
}

/// Why a game cannot be kept: it would be too long to read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is longer than the limit of {} MiB", Record::MAX_BYTES >> 20)]
#[non_exhaustive]
pub struct TooLong;

impl Entry {
    /// Of a text that a library has stored, and the record in it. `None` if it has no id.
    pub fn of_stored(record: Record, sgf: String) -> Option<Self> {
        let saved = SavedGame::from(record);
        let Stamp { id, time, .. } = saved.stamp.clone()?;
        Some(Self { card: Card::new(&saved.record, id?, time), sgf })
    }

    /// Of a game that no library has had, as last changed at this time. The same game always gets
    /// the same id, so moving it into a library a second time adds nothing.
    ///
    /// It is `None` if nothing has happened in the game.
    ///
    /// # Errors
    ///
    /// If it is too long.
    pub fn of_newcomer(saved: &SavedGame, time: u64) -> Result<Option<Self>, TooLong> {
        let is_blank = !saved.is_worth_resuming() && saved.record.result().is_none();
        (!is_blank).then(|| Self::new(saved, fingerprint(&saved.record), time)).transpose()
    }

    pub(crate) fn new(saved: &SavedGame, id: String, time: u64) -> Result<Self, TooLong> {
        let sgf = stamped(saved, &Stamp::new(Some(id.clone()), time))?;
        Ok(Self { card: Card::new(&saved.record, id, time), sgf })
    }

    /// The game, with its id and its time. `None` if the text is damaged.
    pub fn record(&self) -> Option<Record> {
        Record::from_saved(&self.sgf).ok()
    }
}

pub(crate) fn stamped(saved: &SavedGame, stamp: &Stamp) -> Result<String, TooLong> {
    let mut record = saved.with_state();
    stamp.put_on(&mut record);
    Some(record.to_sgf()).filter(|sgf| sgf.len() <= Record::MAX_BYTES).ok_or(TooLong)
}

impl Card {
    fn new(record: &Record, id: String, time: u64) -> Self {
        let (game, summary) = (record.game(), Summary::new(1, record));
        let positions = game.history().map(|(before, _)| before).chain([game.position()]);
        let opening = positions.take(LONGEST_OPENING + 1).filter_map(opening_name).last();
        let short = |text: Option<&str>| text.map(|it| it.chars().take(LONGEST_TEXT).collect());
        Self {
            id,
            time,
            fingerprint: fingerprint(record),
            is_deleted: false,
            size: record.size(),
            players: Color::ALL.map(|color| short(record.player(color))),
            event: short(record.event.as_deref()),
            date: short(record.date.as_deref()),
            score: summary.score(),
            winner: summary.result.and_then(|result| result.winner),
            placements: game.placements(),
            opening: opening.map(String::from),
            is_annotated: record.is_annotated(),
        }
    }
}

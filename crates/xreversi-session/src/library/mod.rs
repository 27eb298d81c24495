//! Library: which games are kept, under which id, and what is known of each. A front end supplies
//! only the storage.

pub(crate) mod admission;
pub(crate) mod keeper;
pub(crate) mod words;

use std::cmp::Reverse;

use chrono::DateTime;
use xreversi_formats::{Collection, Record, search_key};

use crate::entry::{Card, Entry};
use crate::progress::Progress;
use crate::stamp::Stamp;

/// A person's own games, as their storage had them when it was read: to list, search, explore and
/// back up. The one that changed last comes first.
///
/// ```
/// use xreversi_session::{Library, Progress};
///
/// let record = "(;GM[2]PB[Zoé]DT[2004-09-18];B[fe];W[df])".parse()?;
/// let entries = Library::new([], 0).admit([record], 1_800_000_000_000).entries;
///
/// let library = Library::new(entries, 0);
/// assert_eq!(library.find("zoe 2004 8x8 perpendicular unfinished"), [0]);
/// assert_eq!(library.admit([library.backup(&Progress::default()).parse()?], 0).known, 1);
/// # Ok::<(), xreversi_formats::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Each game, with the words that find it.
    games: Vec<(Entry, String)>,
    utc_offset: i64,
}

impl Library {
    /// `utc_offset` is how many seconds the person's clock is ahead of UTC. It dates the games whose
    /// records have no date.
    pub fn new(entries: impl IntoIterator<Item = Entry>, utc_offset: i32) -> Self {
        let mut library = Self { games: Vec::new(), utc_offset: utc_offset.into() };
        let with_words = |entry: Entry| {
            let text = search_key(&words::search_words(&entry.card, &library.date_of(&entry.card)));
            (entry, text)
        };
        library.games = entries.into_iter().map(with_words).collect();
        library.games.sort_by_cached_key(|(it, _)| (Reverse(it.card.time), it.card.id.clone()));
        library
    }

    /// Whether a file's games are a [backup](Self::backup), which opening should restore.
    pub fn is_backup(games: &Collection) -> bool {
        let first = games.summaries().first().and_then(|it| games.record(it.index));
        first.is_some_and(|record| Self::has_kept(&record))
    }

    /// Whether a record comes from a library.
    pub fn has_kept(record: &Record) -> bool {
        Stamp::of(record).is_some_and(|stamp| stamp.id.is_some()) || Progress::is_on(record)
    }

    /// The game in this place, from 0.
    pub fn entry(&self, place: usize) -> Option<&Entry> {
        Some(&self.games.get(place)?.0)
    }

    /// Notes that the front end has deleted the game with this id, or brought it back.
    pub fn set_deleted(&mut self, id: &str, is_deleted: bool) {
        let games = self.games.iter_mut().filter(|(entry, _)| entry.card.id == id);
        games.for_each(|(entry, _)| entry.card.is_deleted = is_deleted);
    }

    /// The date in the game's record, or else the day on which it last changed.
    pub fn date_of(&self, card: &Card) -> String {
        let seconds = i64::try_from(card.time / 1000).unwrap_or_default() + self.utc_offset;
        let day = || Some(DateTime::from_timestamp(seconds, 0)?.date_naive().to_string());
        card.date.clone().or_else(day).unwrap_or_default()
    }

    /// The places of the games that have each word of `query` in a player, the event, the date, the
    /// size, the result or the opening. `annotated` and `unfinished` are such words too. Case and
    /// accents do not matter, and a number matches only a whole number.
    pub fn find(&self, query: &str) -> Vec<usize> {
        self.matching(query, false)
    }

    /// As [`find`](Self::find), among the deleted games.
    pub fn find_deleted(&self, query: &str) -> Vec<usize> {
        self.matching(query, true)
    }

    fn matching(&self, query: &str, is_deleted: bool) -> Vec<usize> {
        let query = search_key(query).replace('×', "x");
        let is_wanted = |(entry, words): &(Entry, String)| {
            entry.card.is_deleted == is_deleted
                && query.split_whitespace().all(|word| has_word(words, word))
        };
        (0..self.games.len()).filter(|&place| is_wanted(&self.games[place])).collect()
    }

    /// The games that are not deleted, to explore. Each one's number is its place, plus one.
    pub fn collection(&self) -> Collection {
        let mut collection = Collection::default();
        for (number, (entry, _)) in (1..).zip(&self.games).filter(|it| !it.1.0.card.is_deleted) {
            // A list has room for a million, and the latest come first.
            entry.record().and_then(|record| collection.push(number, record).ok());
        }
        collection
    }

    /// All the games that are not deleted, with their ids and times, and the progress, as one file of
    /// SGF. The shortest game carries the progress, or else an empty game does.
    pub fn backup(&self, progress: &Progress) -> String {
        let kept = self.games.iter().filter(|(entry, _)| !entry.card.is_deleted);
        let mut texts: Vec<&str> = kept.map(|(entry, _)| entry.sgf.as_str()).collect();
        if *progress == Progress::default() {
            return texts.concat();
        }
        let carrying = |mut record: Record| {
            progress.put_on(&mut record);
            Some(record.to_sgf()).filter(|sgf| sgf.len() <= Record::MAX_BYTES)
        };
        let shortest = (0..texts.len()).min_by_key(|&at| texts[at].len());
        match shortest.and_then(|at| Some((at, carrying(Record::from_saved(texts[at]).ok()?)?))) {
            Some((at, sgf)) => {
                texts[at] = &sgf;
                texts.concat()
            }
            None => texts.concat() + &carrying(Record::default()).unwrap_or_default(),
        }
    }
}

/// Whether `word` is in `text`, other than as part of a longer number: `6x6` is not in `16x16`, nor
/// `8` in `2018`.
fn has_word(text: &str, word: &str) -> bool {
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    text.match_indices(word).any(|(at, _)| {
        let (before, after) = (text[..at].chars().last(), text[at + word.len()..].chars().next());
        !(is_digit(before) && is_digit(word.chars().next())
            || is_digit(after) && is_digit(word.chars().last()))
    })
}

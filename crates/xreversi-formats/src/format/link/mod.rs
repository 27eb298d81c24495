//! Our own links, which hold a game after their `#`.
//!
//! ```text
//! #xreversi=1&size=8&moves=f5d6c3        a game that is nothing but moves from the modern start
//! #xreversi=1&sgf=%28%3BGM%5B2%5D...     any other, as it is saved
//! #xreversi=2&at=2&size=8&moves=f5d6c3   either, after fields that say more
//! ```

mod fields;

use std::str::FromStr;
use std::{fmt, io};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use xreversi_core::{BoardSize, Color, Game, Move, Opening};

use crate::error::{Fault, ReadError, malformed};
use crate::format::sgf;
use crate::format::tree::{Syntax, parse};
use crate::limit::Limit;
use crate::record::Record;
use crate::source::Source;
use crate::text::quoted;

const MARK: &str = "#xreversi=";

/// The end of a link to the browser game, from its `#`: a record, and how it is to be opened.
///
/// ```
/// use xreversi_formats::Link;
///
/// let mut link = Link::new("f5d6c3".parse()?);
/// link.shown = Some(vec!["f5".parse()?]);
/// assert_eq!(link.to_string(), "#xreversi=2&at=1&size=8&moves=f5d6c3");
/// assert_eq!(format!("https://example.org/{link}").parse::<Link>()?, link);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The game.
    pub record: Record,
    /// The moves that lead to the position to study. They are left out unless the record has them.
    pub shown: Option<Vec<Move>>,
    /// Whether the last position is set as a problem, whose best move is to be found.
    pub is_puzzle: bool,
    /// Set if whoever opens it is to play one side, against the sender.
    pub invitation: Option<Invitation>,
}

/// Which game between two friends a [`Link`] belongs to, and whom it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The game's number, which is the same in all its links.
    pub game: u64,
    /// The side of whoever opens the link.
    pub color: Color,
}

impl Link {
    /// A link that only holds the record.
    pub fn new(record: Record) -> Self {
        Self { record, shown: None, is_puzzle: false, invitation: None }
    }
}

/// It is of version 1 unless it needs a field.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (record, game, how) = (&self.record, self.record.game(), fields::of_opening(self));
        let moves = Game::from_moves(game.moves().iter().copied(), game.size());
        let bare = moves.ok().filter(|_| game.opening() == Some(Opening::Modern));
        // A game between friends is sent at every move, so its link has to stay short.
        let head = if how.is_empty() { String::new() } else { fields::of_head(record) };
        let rebuilt = bare.and_then(|bare| fields::read(&head, bare.into()).ok());
        let version = if how.is_empty() { 1 } else { 2 };
        write!(f, "{MARK}{version}&{how}")?;
        match rebuilt.is_some_and(|link| link.record == *record) {
            true => write!(f, "{head}size={}&moves={}", game.size().side(), game.transcript()),
            false => {
                write!(f, "sgf={}", utf8_percent_encode(record.to_sgf().trim(), NON_ALPHANUMERIC))
            }
        }
    }
}

/// Reads the one link in a text, with any address or none.
impl FromStr for Link {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Limit::Game.check(text.len()).map_err(Fault::from)?;
        Ok(read(text)?)
    }
}

impl Record {
    /// The end of a [`Link`] that holds all of the record, from its `#`. After the address of the
    /// browser game, it opens there. A [`Reader`](crate::Reader) takes it with any address or none.
    ///
    /// ```
    /// use xreversi_formats::Record;
    ///
    /// let record: Record = "f5d6".parse()?;
    /// assert_eq!(record.to_link(), "#xreversi=1&size=8&moves=f5d6");
    /// assert_eq!(format!("https://example.org/{}", record.to_link()).parse::<Record>()?, record);
    /// # Ok::<(), xreversi_formats::ReadError>(())
    /// ```
    pub fn to_link(&self) -> String {
        Link::new(self.clone()).to_string()
    }

    /// Reads what [`to_sgf`](Self::to_sgf) or [`to_link`](Self::to_link) wrote. A program that
    /// reads nothing else is far smaller than one with a [`Reader`](crate::Reader), since it needs
    /// no tables of encodings.
    ///
    /// # Errors
    ///
    /// If the text is neither, or is damaged, or is longer than 4 MiB.
    pub fn from_saved(text: &str) -> Result<Self, ReadError> {
        Limit::Game.check(text.len()).map_err(Fault::from)?;
        let found = if text.starts_with(MARK) { Some(read_record(text)) } else { read_saved(text) };
        Ok(found.unwrap_or_else(|| Err(malformed!("there is no game in it")))?)
    }
}

/// What stands before the `#` of such a link, if the line has one.
pub(crate) fn text_before(line: &str) -> Option<&str> {
    line.split_once(MARK).map(|(before, _)| before)
}

/// The game of the one link in a line.
pub(crate) fn read_record(line: &str) -> Result<Record, Fault> {
    read(line).map(|link| link.record)
}

fn read(line: &str) -> Result<Link, Fault> {
    let link = match line.splitn(3, MARK).collect::<Vec<_>>()[..] {
        [_, link] => link.split(char::is_whitespace).next().unwrap_or_default(),
        [_] => return Err(malformed!("there is no link in it")),
        _ => return Err(malformed!("the line has more than one link")),
    };
    let (version, rest) = link.split_once('&').unwrap_or((link, ""));
    let game_at = match version {
        "" => return Err(cut_short()),
        "1" => 0,
        "2" => {
            let mut starts = [0].into_iter().chain(rest.match_indices('&').map(|(at, _)| at + 1));
            let is_game =
                |&at: &usize| ["sgf=", "size="].iter().any(|it| rest[at..].starts_with(it));
            starts.find(is_game).ok_or_else(cut_short)?
        }
        _ => {
            return Err(malformed!(
                "the link is of version {}, and only 1 and 2 are known",
                quoted(version)
            ));
        }
    };
    fields::read(&rest[..game_at], read_game(&rest[game_at..])?)
}

/// A full stop or a bracket after the link belongs to the message. Mail programs may leave one of
/// the link's own unescaped, and the SGF then says where it ends.
fn read_game(text: &str) -> Result<Record, Fault> {
    if let Some(encoded) = text.strip_prefix("sgf=") {
        let saved = percent_decode_str(encoded).decode_utf8().map_err(|_| cut_short())?;
        let whole =
            read_saved(&saved).filter(|read| read.is_ok() || saved.trim_end().ends_with(')'));
        return whole.unwrap_or_else(|| Err(cut_short()));
    }
    let parts = text.strip_prefix("size=").and_then(|rest| rest.split_once("&moves="));
    let (side, moves) = parts.ok_or_else(cut_short)?;
    let moves = moves.trim_end_matches(|c: char| !c.is_alphanumeric());
    if moves.ends_with(|c: char| c.is_ascii_alphabetic()) && !moves.ends_with("pa") {
        return Err(cut_short());
    }
    Ok(Record::new(Game::from_transcript(moves, side.parse::<BoardSize>()?)?))
}

/// The first game of SGF that is text already.
fn read_saved(text: &str) -> Option<Result<Record, Fault>> {
    let source = &mut Source::<io::Empty>::of_text(text);
    let found = parse::next(source, Syntax::Sgf);
    match source.take_failure() {
        Some(error) => Some(Err(error.fault)),
        None => found.map(|(_, tree)| tree.and_then(sgf::read)),
    }
}

fn cut_short() -> Fault {
    malformed!("the link is cut short, or has been changed")
}

//! Our own links, which hold a game after their `#`.
//!
//! ```text
//! #xreversi=1&size=8&moves=f5d6c3     a game that is nothing but moves from the modern start
//! #xreversi=1&sgf=%28%3BGM%5B2%5D...  any other, as it is saved
//! ```

use std::io;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use xreversi_core::{BoardSize, Game, Opening};

use crate::error::{Fault, ReadError, malformed};
use crate::format::sgf;
use crate::format::tree::{Syntax, parse};
use crate::limit::Limit;
use crate::record::Record;
use crate::source::Source;
use crate::text::quoted;

const MARK: &str = "#xreversi=";
const VERSION: &str = "1";

impl Record {
    /// The end of a link that holds all of the record, from its `#`. After the address of the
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
        let game = self.game();
        let moves = Game::from_moves(game.moves().iter().copied(), game.size());
        let is_bare = game.opening() == Some(Opening::Modern)
            && moves.is_ok_and(|moves| Self::new(moves) == *self);
        if is_bare {
            format!("{MARK}{VERSION}&size={}&moves={}", game.size().side(), game.transcript())
        } else {
            let saved = self.to_sgf();
            format!("{MARK}{VERSION}&sgf={}", utf8_percent_encode(saved.trim(), NON_ALPHANUMERIC))
        }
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
        let found = if text.starts_with(MARK) { Some(read(text)) } else { read_saved(text) };
        Ok(found.unwrap_or_else(|| Err(malformed!("there is no game in it")))?)
    }
}

/// What stands before the `#` of such a link, if the line has one.
pub(crate) fn text_before(line: &str) -> Option<&str> {
    line.split_once(MARK).map(|(before, _)| before)
}

/// The game of the one link in a line.
pub(crate) fn read(line: &str) -> Result<Record, Fault> {
    let [_, link] = line.splitn(3, MARK).collect::<Vec<_>>()[..] else {
        return Err(malformed!("the line has more than one link"));
    };
    // A full stop or a bracket after it belongs to the message. Mail programs may leave one of the
    // link's own unescaped, and the SGF then says where it ends.
    let link = link.split(char::is_whitespace).next().unwrap_or_default();
    let (version, rest) = link.split_once('&').unwrap_or((link, ""));
    if version.is_empty() {
        return Err(cut_short());
    } else if version != VERSION {
        return Err(malformed!("the link is of version {}, and only 1 is known", quoted(version)));
    } else if let Some(encoded) = rest.strip_prefix("sgf=") {
        let saved = percent_decode_str(encoded).decode_utf8().map_err(|_| cut_short())?;
        let whole =
            read_saved(&saved).filter(|read| read.is_ok() || saved.trim_end().ends_with(')'));
        return whole.unwrap_or_else(|| Err(cut_short()));
    }
    let parts = rest.strip_prefix("size=").and_then(|rest| rest.split_once("&moves="));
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

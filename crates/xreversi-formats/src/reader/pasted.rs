//! Reading text that is at hand all at once.

use std::io;
use std::str::FromStr;

use xreversi_core::{BoardSize, Game, Opening, Size};

use crate::error::{Fault, ReadError, malformed};
use crate::format::lines::comment::size_named;
use crate::limit::Limit;
use crate::reader::Reader;
use crate::reader::file::GameFile;
use crate::record::Record;
use crate::source::Source;
use crate::text::{is_blank, quoted};

impl Record {
    /// Reads the games in pasted text of any format, with transcripts on a board of `size` unless
    /// they name another. Unlike in a file, blank text is a new game.
    ///
    /// # Errors
    ///
    /// At the first game that is damaged, if the text holds none, or if it is longer than 1 MiB. A
    /// [`Reader`] takes any amount.
    pub fn all_from_text(text: &str, size: impl Size) -> Result<Vec<Self>, ReadError> {
        Limit::Pasted.check(text.len()).map_err(Fault::from)?;
        // The text has been decoded already, whatever its `CA` says.
        let mut reader = Reader::<io::Empty>::of(None).size(size);
        reader.file = Some(GameFile::of_text(Source::of_text(text), &reader.options)?);
        let records = reader.collect::<Result<Vec<_>, _>>()?;
        if !records.is_empty() {
            return Ok(records);
        }
        let size = match text.trim_matches(is_blank) {
            "" => size.board_size(),
            text => size_named(text).ok_or_else(|| {
                malformed!("there is no game in {}; #, % and // start a comment", quoted(text))
            })?,
        };
        Ok(vec![Game::new(size, Opening::Modern).into()])
    }
}

/// As [`Record::all_from_text`] on 8x8, for text that holds exactly one game.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match <[Self; 1]>::try_from(Self::all_from_text(text, BoardSize::STANDARD)?) {
            Ok([record]) => Ok(record),
            Err(records) => {
                Err(malformed!("the text holds {} games, not one", records.len()).into())
            }
        }
    }
}

//! Reading text that is at hand all at once.

use std::str::FromStr;

use xreversi_core::{BoardSize, Game, Opening, Size};

use crate::error::{Fault, ReadError, malformed};
use crate::format::lines::comment::size_named;
use crate::limit::Limit;
use crate::reader::Reader;
use crate::record::Record;

impl Record {
    /// Reads the games in pasted text of any format, with transcripts on a board of `size` unless
    /// they name another. Unlike in a file, no text at all is a new game.
    ///
    /// # Errors
    ///
    /// At the first game that is damaged, or if the text is longer than 1 MiB. A [`Reader`] takes
    /// any amount.
    pub fn all_from_text(text: &str, size: impl Size) -> Result<Vec<Self>, ReadError> {
        Limit::Pasted.check(text.len()).map_err(Fault::from)?;
        let records = Reader::new(text.as_bytes()).size(size).collect::<Result<Vec<_>, _>>()?;
        if !records.is_empty() {
            return Ok(records);
        }
        // A comment may still name the size.
        let named = text.split(['\n', '\r']).rev().find_map(size_named);
        Ok(vec![Game::new(named.unwrap_or(size.board_size()), Opening::Modern).into()])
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

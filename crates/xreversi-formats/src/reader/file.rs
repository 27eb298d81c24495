//! The games of one file that is not packed.

use std::io::Read;

use encoding_rs::Encoding;
use xreversi_core::BoardSize;

use crate::error::{Fault, ReadError, malformed};
use crate::format::Format;
use crate::format::edax::Edax;
use crate::format::wthor::{Names, Wthor};
use crate::reader::content::Content;
use crate::reader::detect;
use crate::reader::parser::Parser;
use crate::reader::stream::Peeked;
use crate::record::Record;
use crate::source::Source;

/// What the caller has said about the input.
pub(super) struct Options {
    pub(super) size: BoardSize,
    pub(super) line_by_line: bool,
    pub(super) wthor_names: Names,
}

pub(super) enum GameFile<R: Read> {
    Text(Box<Source<Peeked<R>>>, Parser),
    Wthor(Wthor<Peeked<R>>),
    Edax(Edax<Peeked<R>>),
}

/// A game or its fault, and where it stood.
pub(super) struct Found {
    pub(super) game: Result<Record, Fault>,
    /// `None` in a binary file.
    pub(super) line: Option<u64>,
    pub(super) end: Option<u64>,
    pub(super) is_closed: bool,
}

impl<R: Read> GameFile<R> {
    pub(super) fn open(mut input: Peeked<R>, options: &mut Options) -> Result<Self, Fault> {
        let head = input.get_mut().0;
        match Content::of(head.get_ref())? {
            Content::Wthor => Ok(Self::Wthor(Wthor::new(input, &mut options.wthor_names)?)),
            Content::Edax => Ok(Self::Edax(Edax::new(input))),
            Content::Text => {
                let mark = Encoding::for_bom(head.get_ref());
                head.set_position(mark.map_or(0, |(_, length)| length as u64));
                Self::of_text(Source::new(input, mark, options.line_by_line), options)
            }
            Content::Gzip | Content::Bzip2 | Content::Zip => Err(malformed!(
                "this is a compressed file inside another; unpack the outer one first"
            )),
        }
    }

    pub(super) fn of_text(mut source: Source<Peeked<R>>, options: &Options) -> Result<Self, Fault> {
        let parser = detect::parser(&mut source, options.size, options.line_by_line)?;
        Ok(Self::Text(Box::new(source), parser))
    }

    /// The error is one after which nothing more of the file can be read.
    pub(super) fn next(&mut self, size: BoardSize) -> Result<Option<Found>, ReadError> {
        let (game, end) = match self {
            Self::Wthor(file) => (file.next(), file.offset()),
            Self::Edax(file) => (file.next(), file.offset()),
            Self::Text(source, parser) => {
                let Some((line, game)) = parser.next(source, size) else {
                    return source.take_failure().map_or(Ok(None), Err);
                };
                let (end, is_closed) = parser.end_of_game(source);
                let decoded = source.check_decoded(end);
                let game = game.and_then(|record| decoded.map(|()| record));
                return Ok(Some(Found {
                    game,
                    line: Some(line),
                    end: source.in_input(end),
                    is_closed,
                }));
            }
        };
        let found = |game: Result<_, _>| Found {
            is_closed: game.is_ok(),
            game,
            line: None,
            end: Some(end),
        };
        Ok(game.map_err(Fault::from)?.map(found))
    }

    /// How many bytes of text have been taken.
    pub(super) fn text_read(&self) -> u64 {
        if let Self::Text(source, _) = self { source.offset() } else { 0 }
    }

    pub(super) fn has_skipped_text(&self) -> bool {
        matches!(self, Self::Text(source, _) if source.has_skipped_text)
    }

    pub(super) fn format(&self) -> Option<Format> {
        match self {
            Self::Text(_, Parser::Sgf) => Some(Format::Sgf),
            Self::Text(_, Parser::Ggf) => Some(Format::Ggf),
            Self::Text(_, Parser::Pgn) => Some(Format::Pgn),
            _ => None,
        }
    }
}

//! The parsers of text, behind one call.

use std::io::Read;

use xreversi_core::BoardSize;

use crate::error::Fault;
use crate::format::csv::Csv;
use crate::format::lines::Lines;
use crate::format::tree::{Syntax, parse};
use crate::format::{ggf, json, pgn, sgf};
use crate::record::Record;
use crate::source::Source;

pub(super) enum Parser {
    Lines(Box<Lines>),
    Csv(Box<Csv>),
    Json,
    Ggf,
    Sgf,
    Pgn,
}

impl Parser {
    /// The next game or its fault, and the line of either.
    pub(super) fn next<R: Read>(
        &mut self,
        source: &mut Source<R>,
        size: BoardSize,
    ) -> Option<(u64, Result<Record, Fault>)> {
        let mut tree = |syntax, read: fn(_) -> _| {
            parse::next(source, syntax).map(|(line, tree)| (line, tree.and_then(read)))
        };
        let game = match self {
            Self::Ggf => tree(Syntax::Ggf, ggf::read),
            Self::Sgf => tree(Syntax::Sgf, sgf::read),
            Self::Pgn => pgn::next(source, size),
            Self::Json => json::next(source, size),
            Self::Csv(csv) => return csv.next(source, size),
            Self::Lines(lines) => return lines.next(source),
        };
        // A game that a failure cut short is not the game.
        game.filter(|_| !source.has_failed())
    }

    /// Where in the text the last game ends, and whether its format shows that it is all there.
    pub(super) fn end_of_game<R: Read>(&self, source: &Source<R>) -> (u64, bool) {
        match self {
            Self::Lines(lines) => (lines.end_of_game(), false),
            Self::Csv(_) => (source.offset(), false),
            _ => (source.offset(), !source.is_game_open),
        }
    }
}

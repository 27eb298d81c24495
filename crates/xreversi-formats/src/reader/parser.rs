//! The parsers of text, behind one call.

use std::io::Read;

use xreversi_core::BoardSize;

use crate::error::Fault;
use crate::format::fields::csv::Csv;
use crate::format::fields::json::Json;
use crate::format::lines::Lines;
use crate::format::tree::{GameTree, Syntax, parse};
use crate::format::{ggf, pgn, sgf};
use crate::record::Record;
use crate::source::Source;

pub(super) enum Parser {
    Lines(Box<Lines>),
    Csv(Box<Csv>),
    Json(Json),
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
        let game = match self {
            Self::Ggf => {
                parse::next(source, Syntax::Ggf).map(|(at, it)| (at, it.and_then(ggf::read)))
            }
            Self::Sgf => parse::next(source, Syntax::Sgf).map(|(line, tree)| {
                let read = |tree: GameTree| {
                    tree.needed_encoding().map_or(Ok(()), |label| source.check_declared(&label))?;
                    sgf::read(tree)
                };
                (line, tree.and_then(read))
            }),
            Self::Pgn => pgn::next(source, size),
            Self::Json(json) => return json.next(source, size),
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
            Self::Csv(_) | Self::Json(_) => (source.offset(), false),
            _ => (source.offset(), !source.is_game_open),
        }
    }
}

//! Moves or cells that fill a field of a table, or of JSON.

use xreversi_core::{BoardSize, Color, Game, Position};

use crate::error::{Fault, malformed};
use crate::format::lines::board::Board;
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::{annotate, numbers};
use crate::format::{link, obf};
use crate::record::Record;
use crate::text::quoted;

/// The text of a field, put in its class.
pub(crate) struct FieldText(Line);

impl FieldText {
    pub(crate) fn new(text: &str, size: BoardSize) -> Self {
        Self(Line::new(0, &text.replace(['\n', '\r'], " "), size))
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    /// Whether text stands before its moves or cells.
    pub(crate) fn is_sentence(&self) -> bool {
        self.0.from > 0 && self.0.label().trim() != "link:"
            || matches!(self.kind(), Kind::Moves) && self.moves() == 0
    }

    /// How many moves it has, right or wrong.
    pub(crate) fn moves(&self) -> usize {
        self.0.movetext.moves.len()
    }

    /// The game that it is by itself. `side` is to move on a board that does not say who is.
    pub(crate) fn record(&self, side: Option<Color>) -> Result<Record, Fault> {
        let line = &self.0;
        match &line.kind {
            Kind::Moves => Ok(annotate::record(line.game()?, line, &line.movetext, &[])),
            Kind::Cells => {
                let mut board = Board::on_line(line);
                board.side = board.side.or(side);
                let (game, movetext) = board.game()?;
                let mut record = annotate::record(game, line, &movetext, &[]);
                obf::add_scores(&mut record, &board.scores);
                Ok(record)
            }
            Kind::Link => link::read_record(&line.text),
            Kind::Numbers => Err(numbers()),
            Kind::Refused(cause) => Err(malformed!("{cause}")),
            Kind::Prose | Kind::Blank => {
                Err(malformed!("{} is neither moves nor a position", quoted(&line.typed)))
            }
        }
    }

    /// The game with these moves played on.
    pub(crate) fn after(&self, game: Game) -> Result<Game, Fault> {
        match self.kind() {
            Kind::Moves => self.0.movetext.after(game),
            _ => self
                .record(None)
                .and(Err(malformed!("{} cannot follow a position", quoted(&self.0.typed)))),
        }
    }

    /// The discs of a board, whoever is to move.
    pub(crate) fn discs(&self) -> Option<Position> {
        Some(self.record(Some(Color::Black)).ok()?.game().position())
    }
}

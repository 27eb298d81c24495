//! The one entry point for writing.

use std::io::{self, Write};

use xreversi_core::{BoardSize, Size};

use crate::format::{Format, ggf, obf, pgn, sgf, transcript};
use crate::limit::Limit;
use crate::record::Record;
use crate::record::omission::{Omission, Unwritten};

/// Writes games one at a time, as UTF-8. Give it a [`BufWriter`](std::io::BufWriter) for a file.
///
/// ```
/// use xreversi_core::{Color, Game, Handicap};
/// use xreversi_formats::{Format, Omission, Record, Writer};
///
/// let game = "f5d6".parse::<Game>()?.with_handicap(Handicap::wins_ties(Color::White))?;
/// let mut writer = Writer::new(Vec::new(), Format::Transcript);
/// assert_eq!(writer.write(&Record::new(game))?, [Omission::Handicap]);
/// assert_eq!(writer.into_inner(), b"f5d6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    /// The board that a reader of the transcripts so far would take the next one to be on.
    size: BoardSize,
}

impl<W: Write> Writer<W> {
    /// Writes to `out` in `format`.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, size: BoardSize::STANDARD }
    }

    /// Sets the board that transcripts need not name. The default is 8x8. A game on another gets
    /// a comment like `// 10x10` before it, which our reader heeds.
    #[must_use]
    pub fn size(self, size: impl Size) -> Self {
        Self { size: size.board_size(), ..self }
    }

    /// Writes one game, and returns what the format could not keep of it.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the game, in which case nothing is written, or if `out` fails.
    pub fn write(&mut self, record: &Record) -> Result<Vec<Omission>, WriteError> {
        let (size, mut assumed_size) = (record.size(), self.size);
        let in_part = |write: &mut dyn FnMut(&mut Unwritten) -> String| {
            let mut rest = Unwritten::new(record);
            (write(&mut rest), rest.into_omissions())
        };
        let (text, omissions) = match self.format {
            Format::Sgf => (sgf::write(record), Vec::new()),
            Format::Transcript => in_part(&mut |rest| transcript::write(rest, &mut assumed_size)),
            Format::Obf => in_part(&mut obf::write),
            Format::Ggf => in_part(&mut ggf::write),
            Format::Pgn if size == BoardSize::STANDARD => in_part(&mut pgn::write),
            format @ Format::Pgn => return Err(WriteError::Size { format, size }),
        };
        if Limit::Game.check(text.len()).is_err() {
            return Err(WriteError::TooLong);
        }
        self.out.write_all(text.as_bytes())?;
        self.size = assumed_size;
        Ok(omissions)
    }

    /// Lends `out`, so that it can be flushed between games.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Gives `out` back, so that it can be flushed.
    pub fn into_inner(self) -> W {
        self.out
    }
}

impl Record {
    /// The length of the longest saved game that can be read back.
    pub const MAX_BYTES: usize = Limit::Game.max();

    /// The game as we save it: SGF that Quarry opens, and that every later release reads back
    /// whole, with all that came from any other format.
    pub fn to_sgf(&self) -> String {
        sgf::write(self)
    }
}

/// Why a game was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format has no such board.
    #[error("{format} cannot hold a game on {size}; sgf and ggf can")]
    #[non_exhaustive]
    Size {
        /// The format of the writer.
        format: Format,
        /// The board of the game.
        size: BoardSize,
    },
    /// The game would be too long to read back.
    #[error("{}", Limit::Game)]
    TooLong,
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

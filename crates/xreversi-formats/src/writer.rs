//! The one entry point for writing.

use std::fmt;
use std::io::{self, Write};

use xreversi_core::{BoardSize, Opening, Scoring, Size};

use crate::record::Labels;
use crate::{Format, Record, Verdict, ggf, pgn, printable, sgf};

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
        let (mut omissions, size) = (Vec::new(), record.game.size());
        let text = match self.format {
            Format::Transcript | Format::Obf => self.line(record, &mut omissions),
            Format::Ggf => ggf::write(record, &mut omissions),
            Format::Sgf => sgf::write(record, &mut omissions),
            Format::Pgn if size == BoardSize::STANDARD => pgn::write(record, &mut omissions),
            format @ Format::Pgn => return Err(WriteError::Size { format, size }),
        };
        self.out.write_all(text.as_bytes())?;
        omissions.extend(record.had_annotations.then_some(Omission::Annotations));
        omissions.sort_unstable();
        omissions.dedup();
        Ok(omissions)
    }

    /// Gives `out` back, so that it can be flushed.
    pub fn into_inner(self) -> W {
        self.out
    }

    fn line(&mut self, record: &Record, omissions: &mut Vec<Omission>) -> String {
        let (game, is_obf) = (&record.game, self.format == Format::Obf);
        let is_simulated = matches!(game.opening(), Some(Opening::OriginalRandom { .. }));
        let follows = |scoring| record.result == Verdict::of(game, scoring);
        let result_is_lost = record.result.is_some()
            && !follows(Scoring::DiscsOnBoard)
            && !follows(Scoring::EmptiesToWinner);
        let lost = [
            (Omission::Moves, !game.undone().is_empty() || (is_obf && !game.moves().is_empty())),
            (Omission::Handicap, game.handicap().is_some()),
            (Omission::Toss, record.toss.is_some() || is_simulated),
            (Omission::Names, record.texts().iter().any(Option::is_some)),
            (Omission::Result, result_is_lost),
        ];
        omissions
            .extend(lost.into_iter().filter_map(|(omission, is_lost)| is_lost.then_some(omission)));

        if is_obf {
            format!("{};\n", game.position())
        } else if game.moves().is_empty() {
            // An empty line would not count as a game.
            format!("{}\n", game.start())
        } else if std::mem::replace(&mut self.size, game.size()) == game.size() {
            format!("{game}\n")
        } else {
            format!("// {}\n{game}\n", game.size())
        }
    }
}

/// The names that the record has, under a format's labels, and safe to print.
pub(crate) fn texts(
    record: &Record,
    labels: Labels,
    omissions: &mut Vec<Omission>,
) -> Vec<(&'static str, String)> {
    let present =
        labels.into_iter().zip(record.texts()).filter_map(|(label, text)| Some((label, text?)));
    let mut clean = |text| {
        let clean = printable(text);
        omissions.extend((clean != text).then_some(Omission::Characters));
        clean.into_owned()
    };
    present.map(|(label, text)| (label, clean(text))).collect()
}

/// The result in a format's spelling. It is an omission if a recorded one would not read back.
pub(crate) fn result(
    record: &Record,
    scoring: Scoring,
    write: impl Fn(Verdict) -> String,
    read: impl Fn(&str) -> Option<Verdict>,
    omissions: &mut Vec<Omission>,
) -> Option<String> {
    let text = write(record.verdict(scoring)?);
    omissions.extend(
        (record.result.is_some() && read(&text) != record.result).then_some(Omission::Result),
    );
    Some(text)
}

/// Something about a game that was not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Omission {
    /// The moves that led to the position, or those that were taken back.
    Moves,
    /// The handicap.
    Handicap,
    /// The toss of the 1888 opening, or its seed.
    Toss,
    /// The players, date, event or place.
    Names,
    /// The recorded result, or a part of it.
    Result,
    /// Characters of a name, which were replaced: control characters, or brackets in GGF.
    Characters,
    /// What the source held and a [`Record`] does not: comments, variations, scores, clocks,
    /// ratings and komi.
    Annotations,
}

/// Writes what was lost, as in `the handicap`.
impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "the history of moves",
            Self::Handicap => "the handicap",
            Self::Toss => "the toss",
            Self::Names => "the players, date and event",
            Self::Result => "all or part of the recorded result",
            Self::Characters => "some characters of the names",
            Self::Annotations => "comments, variations, scores, clocks, ratings or komi",
        })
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
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

//! The names of the formats, and a module for each. `tree` is the syntax that SGF and GGF share,
//! `fields` reads CSV and JSON, and `lines` reads whatever has no syntax of its own: transcripts,
//! boards and the text round them.

mod between;
pub(crate) mod edax;
pub(crate) mod fen;
pub(crate) mod fields;
pub(crate) mod ggf;
pub(crate) mod lines;
pub(crate) mod link;
pub(crate) mod obf;
pub(crate) mod pgn;
mod private;
pub(crate) mod sgf;
pub(crate) mod transcript;
pub(crate) mod tree;
pub(crate) mod wthor;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::text::quoted;

/// A format for a [`Writer`](crate::Writer). Reading needs none, and takes WTHOR as well.
///
/// ```
/// use xreversi_formats::Format;
///
/// assert_eq!("GGF".parse(), Ok(Format::Ggf));
/// assert_eq!(Format::from_path("games.txt"), Some(Format::Transcript));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The moves of each game on a line, like `f5d6c3`.
    Transcript,
    /// The last position of each game on a line.
    Obf,
    /// The format of the GGS server and of NBoard.
    Ggf,
    /// Smart Game Format, as Quarry writes it. It keeps everything that a record has.
    Sgf,
    /// Othello PGN, for 8x8 only.
    Pgn,
}

impl Format {
    const ALL: [Self; 5] = [Self::Transcript, Self::Obf, Self::Ggf, Self::Sgf, Self::Pgn];

    /// The format that a file's extension names: `txt`, `obf`, `ggf`, `sgf` or `pgn`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_str()?;
        if extension.eq_ignore_ascii_case("txt") {
            Some(Self::Transcript)
        } else {
            extension.parse().ok()
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Transcript => "transcript",
            Self::Obf => "obf",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Pgn => "pgn",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads `transcript`, `obf`, `ggf`, `sgf` or `pgn`, in any case.
impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, ParseFormatError> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| ParseFormatError(quoted(name)))
    }
}

/// A name that is not that of a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a format that can be written: transcript, obf, ggf, sgf or pgn")]
pub struct ParseFormatError(String);

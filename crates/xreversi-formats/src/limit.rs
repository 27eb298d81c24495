//! The limits on input, each far above any real file. `docs/limits.md` lists them.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    /// The bytes of one game, of one line, or of the text between two games.
    Game,
    /// How deep variations lie inside one another. A whole game on 26x26 has fewer plies.
    Nesting,
    /// The bytes of text that is read all at once.
    Pasted,
    /// The bytes of a zip that is not a file, and so must be held in memory.
    PipedZip,
    /// The games of a collection.
    Games,
}

impl Limit {
    pub(crate) const fn max(self) -> usize {
        match self {
            Self::Game => 4 << 20,
            Self::Nesting => 10_000,
            Self::Pasted => 1 << 20,
            Self::PipedZip => 256 << 20,
            Self::Games => 1_000_000,
        }
    }

    pub(crate) fn check(self, count: usize) -> Result<(), Self> {
        if count > self.max() { Err(self) } else { Ok(()) }
    }
}

/// Writes the message for input that is past the limit.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (max, mebibytes) = (self.max(), self.max() >> 20);
        match self {
            Self::Game => write!(f, "a game or line is longer than the limit of {mebibytes} MiB"),
            Self::Nesting => write!(f, "variations are nested deeper than the limit of {max}"),
            Self::Games => write!(f, "there are more games than the limit of {max} for a list"),
            Self::PipedZip => {
                write!(f, "the zip is larger than the limit of {mebibytes} MiB; read it as a file")
            }
            Self::Pasted => {
                write!(f, "the text is longer than the limit of {mebibytes} MiB; read it as a file")
            }
        }
    }
}

impl std::error::Error for Limit {}

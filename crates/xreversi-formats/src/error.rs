//! What can go wrong in reading.

use std::{fmt, io};

use xreversi_core::{
    BoardSize, Color, HandicapError, IllegalMove, Move, PositionError, SizeError, TranscriptError,
};

use crate::limit::Limit;
use crate::text::printable;

/// A game that cannot be read, or input that cannot be read any further.
///
/// The message names the game, the line, the move and the cause. The caller adds the file.
///
/// ```
/// use xreversi_formats::Record;
///
/// let error = "(;GM[2];B[fe];W[aa])".parse::<Record>().unwrap_err();
/// assert_eq!((error.game(), error.line()), (Some(1), Some(1)));
/// assert_eq!(error.illegal_move().and_then(|m| m.number()), Some(2));
/// ```
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    pub(crate) game: Option<u64>,
    pub(crate) line: Option<u64>,
    /// The file inside a zip.
    pub(crate) entry: Option<Box<str>>,
    pub(crate) fault: Fault,
}

impl ReadError {
    /// The number of the damaged game, from 1. `None` if the fault is not in a game, and then
    /// nothing more can be read.
    pub fn game(&self) -> Option<u64> {
        self.game
    }

    /// The line of the fault, or on which the game starts, from 1. `None` in a binary file.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// Whether the input is an opening book: ours, Edax's or Egaroucid's.
    pub fn is_book(&self) -> bool {
        matches!(self.fault, Fault::Book(_))
    }

    /// The move that broke the rules, if that is the cause.
    pub fn illegal_move(&self) -> Option<&IllegalMove> {
        match &self.fault {
            Fault::Illegal(error) => Some(error),
            Fault::Transcript(error) => error.illegal_move(),
            _ => None,
        }
    }

    /// Another board to read it on, if the game names none and its moves would get further there.
    pub fn likely_size(&self) -> Option<BoardSize> {
        if let Fault::Transcript(error) = &self.fault { error.likely_size() } else { None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.game {
            write!(f, "game {game}: ")?;
        }
        if let Some(entry) = &self.entry {
            write!(f, "{:.200}: ", printable(entry))?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.fault.fmt(f)
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self { game: None, line: None, entry: None, fault }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Fault::Io(error).into()
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Handicap(#[from] HandicapError),
    #[error("move {number} ({m}) is given to {color}, but it is {turn}'s turn", turn = !*color)]
    OutOfTurn { number: usize, m: Move, color: Color },
    #[error("move {number}: {word} is not a move")]
    NotAMove { number: usize, word: String },
    #[error("this is a game of {0}, not Reversi")]
    OtherGame(String),
    #[error("this is an opening book of {0}, not a file of games")]
    Book(&'static str),
    /// Something that holds no moves or cells, such as a picture or a letter; holds the message.
    #[error("{0}")]
    NoGames(String),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("{0}")]
    Malformed(String),
}

/// A [`Fault::Malformed`], with the arguments of `format!`.
macro_rules! malformed {
    ($($message:tt)*) => {
        $crate::error::Fault::Malformed(format!($($message)*))
    };
}

pub(crate) use malformed;

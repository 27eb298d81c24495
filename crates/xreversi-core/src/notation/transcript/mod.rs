//! Games as text: a list of moves, perhaps after a position line.

pub(crate) mod error;
pub(crate) mod reader;
mod words;

use core::fmt::{self, Write};
use core::str::FromStr;

use alloc::string::{String, ToString};

use error::TranscriptError;
use reader::Transcripts;

use crate::board::size::{BoardSize, Size};
use crate::rules::game::Game;
use crate::rules::moves::Move;
use crate::rules::opening::Opening;

impl Game {
    /// Reads one game, as people paste it, on one line or many.
    ///
    /// - Moves may be in any case, run together or apart, with commas, dashes or move numbers,
    ///   with `!` and `?`, or in the quotes and brackets of a program's list.
    /// - A forced pass may be written (`pa`, `ps`, `pass`, `--`) or left out.
    /// - A position line may come first. Otherwise the game starts from the modern opening on a
    ///   board of `size`, or from the empty board if its first move is a centre square.
    /// - A name may follow the moves. `//`, `#` and `%` start comments, and a comment that is
    ///   just a size, like `// 10x10`, overrules `size`.
    ///
    /// ```
    /// use xreversi_core::{Game, S8};
    ///
    /// let game = Game::from_transcript("1. F5 d6\n2. C3 d3  Tiger", S8)?;
    /// assert_eq!(game.transcript(), "f5d6c3d3");
    /// # Ok::<(), xreversi_core::TranscriptError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position is malformed, or anything that looks like a move is not a legal one.
    pub fn from_transcript(text: &str, size: impl Size) -> Result<Self, TranscriptError> {
        // A lone carriage return ends a line too.
        Transcripts::new(text.lines().flat_map(|line| line.split('\r')), size).into_one_game()
    }

    /// The moves run together, like `f5d6c3`, after the position line if the start is no opening.
    ///
    /// A pass is left out if the move after it shows it, and is `pa` at the end. The text does not
    /// name the handicap, nor the board size unless it has a position line.
    pub fn transcript(&self) -> String {
        self.to_string()
    }
}

/// Writes the [`transcript`](Game::transcript).
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start_is_implied = match self.opening() {
            Some(Opening::Modern) => true,
            Some(_) => !self.moves().is_empty(),
            None => false,
        };
        if !start_is_implied {
            write!(f, "{}", self.start())?;
            if !self.moves().is_empty() {
                f.write_char(' ')?;
            }
        }
        self.moves()
            .iter()
            .filter_map(|m| m.square())
            .try_for_each(|square| write!(f, "{square}"))?;
        if self.moves().last() == Some(&Move::Pass) { f.write_str("pa") } else { Ok(()) }
    }
}

/// As [`Game::from_transcript`], on 8x8 unless the text names another size.
impl FromStr for Game {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Self, TranscriptError> {
        Self::from_transcript(text, BoardSize::STANDARD)
    }
}

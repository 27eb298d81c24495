//! Games as text: a list of moves, perhaps after a position line.

pub(crate) mod error;

use core::fmt::{self, Write};
use core::str::FromStr;

use alloc::string::{String, ToString};

use error::{Fault, TranscriptError};

use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::notation::position_line::looks_like_cells;
use crate::rules::game::Game;
use crate::rules::illegal::IllegalMove;
use crate::rules::moves::Move;
use crate::rules::opening::Opening;
use crate::rules::position::Position;
use crate::text::{Quoted, is_blank};

impl Game {
    /// Reads a plain transcript: moves, perhaps after a position line.
    ///
    /// - Moves may be in any case, run together or apart, with commas, dashes or move numbers.
    /// - A forced pass may be written (`pa`, `ps`, `pass`, `--`) or left out.
    /// - With no position line, the game starts as in [`from_moves`](Self::from_moves).
    ///
    /// Text with anything else in it, such as a name or a comment, is for `xreversi-formats`.
    ///
    /// ```
    /// use xreversi_core::{Game, S8};
    ///
    /// let game = Game::from_transcript("1. F5 d6\n2. C3 d3", S8)?;
    /// assert_eq!(game.transcript(), "f5d6c3d3");
    /// # Ok::<(), xreversi_core::TranscriptError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position is malformed, or anything after it is not a legal move.
    pub fn from_transcript(text: &str, size: impl Size) -> Result<Self, TranscriptError> {
        let fault = TranscriptError::new;
        let mut rest = text;
        let game = if looks_like_cells(text) {
            let start;
            (start, rest) =
                Position::parse_prefix(text).map_err(|it| fault(Fault::Position(it)))?;
            Self::from_position(start).after_moves(core::iter::from_fn(|| take_move(&mut rest)))
        } else {
            Self::from_moves(core::iter::from_fn(|| take_move(&mut rest)), size)
        }?;
        match rest.split(is_blank).next().filter(|word| !word.is_empty()) {
            Some(word) => {
                Err(fault(Fault::NotAMove(game.placements() + 1, Quoted(word).to_string())))
            }
            None => Ok(game),
        }
    }

    /// The game of these moves, among which a forced pass may be left out. It starts from the
    /// modern opening on a board of `size`, or from the empty board if its first move is a centre
    /// square.
    ///
    /// # Errors
    ///
    /// If a move is not legal. The message names another board on which it would be.
    pub fn from_moves(
        moves: impl IntoIterator<Item = Move>,
        size: impl Size,
    ) -> Result<Self, TranscriptError> {
        let (mut moves, size) = (moves.into_iter().peekable(), size.board_size());
        let first = moves.peek().and_then(|m| m.square());
        let is_placement = first.is_some_and(|square| size.center().contains(&square));
        Self::new(size, if is_placement { Opening::Original } else { Opening::Modern })
            .after_moves(moves)
    }

    fn after_moves(mut self, moves: impl Iterator<Item = Move>) -> Result<Self, TranscriptError> {
        for m in moves {
            self.play_implying_pass(m)
                .map_err(|error| TranscriptError::new(explain(error, &self, m)))?;
        }
        Ok(self)
    }

    /// The moves run together, like `f5d6c3`, after the position line if the start is no opening.
    ///
    /// A pass is left out if the move after it shows it, and is `pa` at the end. The text does not
    /// name the handicap, nor the board size unless it has a position line.
    pub fn transcript(&self) -> String {
        self.to_string()
    }
}

/// Takes the next move, and the separators and the number before it. Without one, `text` is left at
/// what stands in its place.
fn take_move(text: &mut &str) -> Option<Move> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    loop {
        let (first, number) = (text.chars().next()?, digits(text));
        let name = text.get(..1 + digits(text.get(1..).unwrap_or("")));
        let square = name.and_then(|name| Some((Square::from_name(name.as_bytes())?.into(), name)));
        let is_pass = |pass: &&str| {
            // In `pas1` the `s` is a column.
            text.split_at_checked(pass.len())
                .is_some_and(|(name, rest)| name.eq_ignore_ascii_case(pass) && digits(rest) == 0)
        };
        let pass = || Move::PASS_NAMES.into_iter().find(is_pass).map(|name| (Move::Pass, name));
        if let Some((m, name)) = square.or_else(pass) {
            *text = &text[name.len()..];
            return Some(m);
        }
        *text = match number {
            0 if is_blank(first) || ",;-.".contains(first) => &text[first.len_utf8()..],
            _ => text[number..].strip_prefix('.')?,
        };
    }
}

/// A transcript names neither its board nor its start, so a move may be illegal only because the
/// wrong one was assumed.
fn explain(error: IllegalMove, game: &Game, m: Move) -> Fault {
    let assumed = game.size();
    let is_legal_on = |&other: &BoardSize| {
        let mut moves = game.moves().iter().chain([&m]);
        moves.try_fold(Position::new(other), |position, &m| position.after(m).ok()).is_some()
    };
    let mirrored = || game.start().transformed(Symmetry::MirrorLeftRight);
    if game.opening().is_none() {
        Fault::Illegal(error)
    } else if let Some(likely) = BoardSize::all().find(is_legal_on) {
        Fault::OtherBoard { error, assumed, likely }
    } else if game.moves().is_empty() && mirrored().after(m).is_ok() {
        Fault::Mirrored(error)
    } else {
        Fault::Illegal(error)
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

/// As [`Game::from_transcript`], on 8x8 unless the text has a position line.
impl FromStr for Game {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Self, TranscriptError> {
        Self::from_transcript(text, BoardSize::STANDARD)
    }
}

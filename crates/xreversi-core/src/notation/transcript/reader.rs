//! Finding the games among lines of text.

use core::fmt;

use alloc::string::{String, ToString};

use super::error::{Fault, TranscriptError};
use super::words;
use crate::board::size::{BoardSize, Size};
use crate::board::symmetry::Symmetry;
use crate::notation::position_line::{looks_like_cells, size_of_row, split_position};
use crate::rules::game::Game;
use crate::rules::illegal::IllegalMove;
use crate::rules::moves::Move;
use crate::rules::opening::Opening;
use crate::rules::position::Position;
use crate::rules::position::error::{self, PositionError};
use crate::text::{Quoted, is_blank};

/// Reads games from lines of text, one game to a line, holding only one at a time.
///
/// Each is read as by [`Game::from_transcript`]. A line that opens with a move number above 1
/// continues the game before it, and a board may have a line to each row. After a damaged game,
/// reading goes on with the next.
///
/// ```
/// use xreversi_core::{S8, Transcripts};
///
/// let text = "f5d6 Perpendicular\nf5a1\n\n1. f5 f6\n2. e6 f4";
/// let games: Vec<_> = Transcripts::new(text.lines(), S8).collect();
/// assert_eq!(games[1].as_ref().unwrap_err().line(), 2);
/// assert_eq!(games[2].as_ref().unwrap().placements(), 4);
/// ```
pub struct Transcripts<I: Iterator> {
    lines: core::iter::Peekable<I>,
    line_number: usize,
    size: BoardSize,
    one_game: bool,
}

impl<I: Iterator<Item: AsRef<str>>> Transcripts<I> {
    /// Reads `lines`, on a board of `size` unless they name another.
    pub fn new(lines: impl IntoIterator<IntoIter = I>, size: impl Size) -> Self {
        let (lines, size) = (lines.into_iter().peekable(), size.board_size());
        Self { lines, line_number: 0, size, one_game: false }
    }

    /// Takes all the lines for one game, which is a new one if they hold nothing.
    pub(super) fn into_one_game(mut self) -> Result<Game, TranscriptError> {
        self.one_game = true;
        self.next().unwrap_or_else(|| Ok(Game::new(self.size, Opening::Modern)))
    }

    /// Skips blank and comment lines, and takes the next other line if it is `wanted`.
    fn take_line(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<I::Item> {
        while let Some(line) = self.lines.next_if(|line| content(line).is_empty()) {
            self.line_number += 1;
            let comment = line.as_ref().trim_matches(|c| is_blank(c) || "/#%".contains(c));
            if comment.contains(['x', 'X']) {
                self.size = comment.parse().unwrap_or(self.size);
            }
        }
        let line = self.lines.next_if(|line| wanted(content(line)))?;
        self.line_number += 1;
        Some(line)
    }

    /// Reads the position that starts on `first`, and the moves after it.
    fn read_position(&mut self, first: &str, game: &mut Option<Game>) -> Result<(), Fault> {
        let mut board = String::from(first);
        // The side to move follows the last row, or has a line of its own.
        let side = size_of_row(first).map_or(0, |size| size.side());
        let mut more_lines = side;
        let is_side = |line: &str| line.split(is_blank).next().is_some_and(|word| word.len() == 1);
        while more_lines > 0
            && let Some(row) = self.take_line(|line| match more_lines {
                1 => is_side(line),
                _ => looks_like_cells(line),
            })
        {
            board.extend([" ", content(&row)]);
            more_lines -= 1;
        }
        let (position, moves) = split_position(&board)?;
        // Two rows of 8x8 must not pass for 4x4. A long line may be a board that is wrapped.
        let found = position.size();
        if side > found.side() && side < BoardSize::MIN.squares() {
            return Err(PositionError(error::Fault::OtherSize { found, expected: side }).into());
        }
        *game = Some(Game::from_position(position));
        self.read_moves(moves, game)
    }

    fn read_moves(&self, line: &str, game: &mut Option<Game>) -> Result<(), Fault> {
        let size = self.size;
        let play = |m: Move| {
            let game = game.get_or_insert_with(|| opened_by(m, size));
            game.play_implying_pass(m).map_err(|error| explain(error, game, m))
        };
        let stray = |word: &str| match words::is_board(word) {
            true => Fault::StrayBoard(Quoted(word).to_string()),
            false => Fault::Stray(Quoted(word).to_string()),
        };
        words::read_moves(line, play, stray)?;
        match game {
            Some(_) => Ok(()),
            None => Err(Fault::NoMoves(Quoted(line).to_string())),
        }
    }
}

/// The game that a first move belongs to.
fn opened_by(m: Move, size: BoardSize) -> Game {
    let is_placement = m.square().is_some_and(|square| size.center().contains(&square));
    Game::new(size, if is_placement { Opening::Original } else { Opening::Modern })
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

fn content(line: &impl AsRef<str>) -> &str {
    words::without_comment(line.as_ref())
}

impl<I: Iterator<Item: AsRef<str>>> Iterator for Transcripts<I> {
    type Item = Result<Game, TranscriptError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.take_line(|_| true)?;
        let (first, mut game) = (content(&first), None);
        let mut result = match looks_like_cells(first) {
            true => self.read_position(first, &mut game),
            false => self.read_moves(first, &mut game),
        };
        let mut line_number = self.line_number;
        loop {
            let lowest =
                if game.as_ref().is_some_and(|game| game.moves().is_empty()) { 1 } else { 2 };
            let one_game = self.one_game;
            let continues = |line: &str| {
                one_game || (words::move_number(line) >= Some(lowest) && !looks_like_cells(line))
            };
            let Some(line) = self.take_line(continues) else { break };
            if result.is_ok() {
                line_number = self.line_number;
                result = self.read_moves(content(&line), &mut game);
            }
        }
        match result {
            Ok(()) => game.map(Ok),
            Err(fault) => {
                let placements = game.map_or(0, |game| game.placements());
                Some(Err(TranscriptError::new(line_number, placements, fault)))
            }
        }
    }
}

impl<I: Iterator> fmt::Debug for Transcripts<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transcripts").field("line", &self.line_number).finish_non_exhaustive()
    }
}

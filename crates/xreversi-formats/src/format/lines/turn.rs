//! Finding the side to move of a board that does not end with it.

use std::io::Read;

use xreversi_core::{Bitboard, BoardSize, Color, Game, Position, Square};

use crate::error::{Fault, malformed};
use crate::format::lines::board::{Board, size_with};
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::queue::Queue;
use crate::format::lines::row::Columns;
use crate::format::lines::side;

/// How many lines of text may stand between a board and its side to move.
const CAPTION: usize = 8;

/// The board with the side to move from beside it, from the line `above` it or from those below.
pub(super) fn complete<R: Read>(
    queue: &mut Queue<R>,
    mut board: Board,
    above: Option<Color>,
) -> Result<Game, Fault> {
    if size_with(board.cells.len()).is_none()
        || board.cells.contains(' ')
        || side::stated(&board.rest).is_some()
    {
        return board.game();
    }
    if board.side.is_none() && above.is_some() {
        let is_board =
            |line: &Line| matches!(line.kind, Kind::Cells) || Columns::read(&line.text).is_some();
        let differs =
            |line: &Line| side::stated(&line.text).is_some_and(|below| Some(below) != above);
        if !queue.pending.line_by_line && queue.peek_is(0, differs) && !queue.peek_is(1, is_board) {
            return Err(malformed!("the side to move is given both above and below the position"));
        }
        board.side = above;
    } else if board.side.is_none() {
        for _ in 0..CAPTION {
            let Some(line) = queue.pop_if(is_caption) else { break };
            if let Some((side, moves)) = side::leading(&line.text) {
                (board.side, board.rest) = (Some(side), moves.into());
            }
            board.side = board.side.or_else(|| side::in_phrase(&line.text));
            if board.side.is_some() {
                break;
            }
        }
    }
    // `xreversi show` gives the position again under its diagram.
    let is_repeat =
        |line: &Line| line.label().trim().eq_ignore_ascii_case("Position:") && !line.after_gap;
    if board.is_diagram
        && let Some(line) = queue.pop_if(is_repeat)
    {
        let game = Board::on_line(&line).game()?;
        let has_disc = |(square, sign): (Square, char)| {
            game.start().disc_at(square) == side::named(&sign.to_string()).filter(|_| sign != '*')
        };
        let agrees = Square::all(game.size()).zip(board.cells.chars()).all(has_disc)
            && size_with(board.cells.len()) == Some(game.size())
            && board.side.is_none_or(|side| side == game.start().to_move());
        return if agrees {
            Ok(game)
        } else {
            Err(malformed!("the diagram and the position under it differ"))
        };
    }
    board.game()
}

fn is_caption(line: &Line) -> bool {
    side::leading(&line.text).is_some()
        || matches!(line.kind, Kind::Prose)
            && (!line.after_gap || Columns::read(&line.text).is_none())
}

impl Board {
    /// The game from this board, with any moves that follow it on its line.
    pub(super) fn game(&self) -> Result<Game, Fault> {
        let read = |text: String| Ok(Game::from_transcript(&text, BoardSize::STANDARD)?);
        let Self { cells, rest, .. } = self;
        let Some(size) = size_with(cells.len()).filter(|_| !cells.contains(' ')) else {
            return read(format!("{cells} {rest}"));
        };
        if let Some((side, moves)) = side::leading(rest) {
            return read(format!("{cells} {side};{moves}"));
        }
        // The diagram of an empty board has hints, and no black disc to show that they are.
        let stars = marked(cells, '*', size);
        let is_empty = self.is_diagram
            && stars == Position::empty(size).legal_squares()
            && cells.replace('*', "").bytes().all(|sign| sign == b'-');
        let drawn = if is_empty { cells.replace('*', "-") } else { cells.clone() };
        match side::in_phrase(rest).or(self.side) {
            Some(side) if side::in_phrase(rest).is_some() => read(format!("{drawn} {side}")),
            Some(side) => read(format!("{drawn} {side};{rest}")),
            None if is_empty => read(format!("{drawn} X")),
            None => match implied_side(cells, size) {
                Some(side) => read(format!("{cells} {side};{rest}")),
                None => read(format!("{cells} {rest}")),
            },
        }
    }
}

fn marked(cells: &str, mark: char, size: BoardSize) -> Bitboard {
    let squares = Square::all(size).zip(cells.chars()).filter(|&(_, sign)| sign == mark);
    Bitboard::from_squares(size, squares.map(|(square, _)| square))
}

/// The one side whose legal moves are just those that the board marks: with `*`, or Edax's `.`.
fn implied_side(cells: &str, size: BoardSize) -> Option<Color> {
    let fits = |&side: &Color| {
        let legal = format!("{cells} {side}").parse::<Position>().map(|at| at.legal_squares());
        legal.is_ok_and(|legal| {
            !legal.is_empty() && ['*', '.'].iter().any(|&mark| marked(cells, mark, size) == legal)
        })
    };
    let mut sides = Color::ALL.into_iter().filter(fits);
    sides.next().filter(|_| sides.next().is_none())
}

//! Finding the side to move of a board that does not end with it.

use std::io::Read;

use xreversi_core::{Bitboard, BoardSize, Color, Game, Position, Square};

use crate::error::{Fault, malformed};
use crate::format::lines::board::Board;
use crate::format::lines::comment::{add_line, split_touching};
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::movetext::Movetext;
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
) -> Result<(Game, Movetext), Fault> {
    if BoardSize::with_squares(board.cells.len()).is_none()
        || board.cells.contains(' ')
        || side::stated(&board.rest).is_some()
    {
        return board.game();
    }
    if board.side.is_none() {
        let below = if above.is_some() && queue.pending.line_by_line {
            None
        } else {
            take_caption(queue, above.is_some())
        };
        let (side, moves) = below.unzip();
        if above.is_some() && side.is_some() && above != side {
            return Err(malformed!("the side to move is given both above and below the position"));
        }
        board.side = side.or(above);
        board.rest = moves.filter(|moves| !moves.is_empty()).unwrap_or(board.rest);
    }
    // `xreversi show` gives the position again under its diagram.
    let is_repeat =
        |line: &Line| line.label().trim().eq_ignore_ascii_case("Position:") && !line.after_gap;
    if board.is_diagram
        && let Some(line) = queue.pop_row_if(is_repeat)
    {
        let (game, movetext) = Board::on_line(&line).game()?;
        let has_disc = |(square, sign): (Square, char)| {
            game.start().disc_at(square) == side::named(&sign.to_string()).filter(|_| sign != '*')
        };
        let agrees = Square::all(game.size()).zip(board.cells.chars()).all(has_disc)
            && BoardSize::with_squares(board.cells.len()) == Some(game.size())
            && board.side.is_none_or(|side| side == game.start().to_move());
        return if agrees {
            Ok((game, movetext))
        } else {
            Err(malformed!("the diagram and the position under it differ"))
        };
    }
    board.game()
}

/// Takes the text under a board up to its side to move, and gives that with any moves after it.
/// Where sides stand `above` their boards, one that leads to the next board is left for it.
fn take_caption<R: Read>(queue: &mut Queue<R>, above: bool) -> Option<(Color, String)> {
    let is_board = |line: &Line| {
        matches!(line.kind, Kind::Cells) && line.from == 0 || Columns::read(&line.text).is_some()
    };
    for _ in 0..CAPTION {
        let text = &queue.peek(0).filter(|line| is_caption(line))?.text;
        let found = side::leading(text).or_else(|| Some((side::in_phrase(text)?, "")));
        let found = found.map(|(side, moves)| (side, moves.to_owned()));
        if found.is_some() && above && queue.peek_is(1, is_board) {
            return None;
        }
        let line = queue.pop_row_if(|_| true)?;
        if found.is_some() {
            return found;
        }
        add_line(&mut queue.aside, &line.typed);
    }
    None
}

fn is_caption(line: &Line) -> bool {
    side::leading(&line.text).is_some()
        || matches!(line.kind, Kind::Prose)
            && (!line.after_gap || Columns::read(&line.text).is_none())
}

impl Board {
    /// The game from this board, with what follows it on its line.
    pub(super) fn game(&self) -> Result<(Game, Movetext), Fault> {
        let (start, mut movetext) = self.start()?;
        if self.is_diagram || side::in_phrase(&movetext.name).is_some() {
            movetext.name.clear();
        }
        Ok((movetext.after(Game::from_position(start))?, movetext))
    }

    fn start(&self) -> Result<(Position, Movetext), Fault> {
        let Self { cells, rest, .. } = self;
        // The side to move is among the cells, if anywhere.
        let as_position_line = || {
            let line = format!("{cells} {rest}");
            let uncommented = split_touching(&line).0;
            let (start, after) = Position::parse_prefix(uncommented)?;
            Ok((start, Movetext::read(&line[uncommented.len() - after.len()..])))
        };
        let Some(size) = BoardSize::with_squares(cells.len()).filter(|_| !cells.contains(' '))
        else {
            return as_position_line();
        };
        if let Some((side, moves)) = side::leading(rest) {
            return Ok((Position::from_cells(cells, side)?, Movetext::read(moves)));
        }
        // The diagram of an empty board has hints, and no black disc to show that they are.
        let stars = marked(cells, '*', size);
        let is_empty = self.is_diagram
            && stars == Position::empty(size).legal_squares()
            && cells.replace('*', "").bytes().all(|sign| sign == b'-');
        let drawn = if is_empty { cells.replace('*', "-") } else { cells.clone() };
        let implied = || is_empty.then_some(Color::Black).or_else(|| implied_side(cells, size));
        match side::in_phrase(rest).or(self.side).or_else(implied) {
            Some(side) => Ok((Position::from_cells(&drawn, side)?, Movetext::read(rest))),
            None => as_position_line(),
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
        let legal = Position::from_cells(cells, side).map(|at| at.legal_squares());
        legal.is_ok_and(|legal| {
            !legal.is_empty() && ['*', '.'].iter().any(|&mark| marked(cells, mark, size) == legal)
        })
    };
    let mut sides = Color::ALL.into_iter().filter(fits);
    sides.next().filter(|_| sides.next().is_none())
}

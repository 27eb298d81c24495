//! Gathering the cells of a board, from one line or from many.

use std::io::Read;

use xreversi_core::{BoardSize, Color};

use crate::error::{Fault, malformed};
use crate::format::lines::comment::split_touching;
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::queue::Queue;
use crate::format::lines::row::{Columns, Row, is_cells};
use crate::format::lines::side;
use crate::format::obf::{self, Score};
use crate::number::finite_number;

/// The cells of a board, and what stood beside them.
#[derive(Default)]
pub(super) struct Board {
    /// As `xreversi-core` reads them, and perhaps with the side to move.
    pub(super) cells: String,
    /// What follows the last cell on its line.
    pub(super) rest: String,
    /// The side to move, if a label or a remark beside a row gives it.
    pub(super) side: Option<Color>,
    pub(super) is_diagram: bool,
    pub(super) scores: Vec<Score>,
}

impl Board {
    /// The board on one line, whether or not it is whole.
    pub(super) fn on_line(line: &Line) -> Self {
        let side = line.side_in_label();
        if let Some((cells, score)) = before_a_score(line.body()) {
            let (cells, scores) = (cells.into(), vec![(None, score)]);
            return Self { cells, side: Some(Color::Black), scores, ..Self::default() };
        }
        let uncommented = split_touching(line.body()).0;
        let scored = uncommented
            .split_once(';')
            .and_then(|(cells, items)| Some((cells, obf::read_scores(items)?)));
        let row = Row::read(scored.as_ref().map_or(line.body(), |(cells, _)| cells));
        let is_bare = BoardSize::with_squares(row.cells.len()).is_some() && !row.ends_in_side;
        let cells = if is_bare { row.cells } else { row.spaced };
        let comment = if scored.is_some() { &line.body()[uncommented.len()..] } else { "" };
        let scores = scored.map(|(_, scores)| scores).unwrap_or_default();
        Self { cells, rest: [row.rest, comment].concat(), side, is_diagram: false, scores }
    }

    /// Takes the board that starts with the cells of `first`. `None` if they are only a ruled line
    /// or a word like `Wow`.
    pub(super) fn from_cells<R: Read>(
        queue: &mut Queue<R>,
        first: &Line,
    ) -> Option<Result<Self, Fault>> {
        let row = Row::read(first.body());
        let width = row.cells.len();
        if !may_go_on(&row) {
            let is_rule = row.is_rule() && BoardSize::with_squares(width).is_some();
            return (!is_rule || queue.peek_is(0, |line| side::stated(&line.text).is_some()))
                .then(|| Ok(Self::on_line(first)));
        }
        let next_width = queue.peek(0).map_or(0, |line| Row::read(&line.text).cells.len());
        let is_word = width < 16 && first.body().chars().all(|c| c.is_alphabetic() || c == ' ');
        if (row.is_rule() || is_word) && next_width != width && (width, next_width) != (16, 1) {
            return None;
        }

        let is_row = BoardSize::new(width).is_ok();
        let most = if is_row { width } else { BoardSize::MAX.squares() };
        let (is_run_together, mut rows) = (row.is_run_together, Rows::default());
        let is_more = |line: &Line| {
            let row = Row::read(&line.text);
            (1..=width + 1).contains(&row.cells.len())
                && (width < 26 || may_go_on(&row) || row.cells.len() < width)
        };
        rows.push(row);
        while rows.cells.len() < most
            && rows.cells.last().is_some_and(|last| last.len() == width)
            && let Some(line) = queue.pop_row_if(is_more)
        {
            rows.push(Row::read(&line.text));
        }
        // A long row may also be a smaller board, wrapped.
        let is_wrapped =
            width >= 16 && is_run_together || rows.cells[1..].iter().all(|row| row.len() == 1);
        let is_cut =
            is_row && rows.cells.len() < width && (!is_wrapped || queue.peek_is(0, is_a_row));
        let side = first.side_in_label();
        let board = if is_cut { Err(rows.miscount(width)) } else { rows.into_board() };
        Some(board.map(|board| Self { side: side.or(board.side), ..board }))
    }

    /// Takes the diagram under `first`. `None` if that is not the names of columns, above a row.
    pub(super) fn from_columns<R: Read>(
        queue: &mut Queue<R>,
        first: &Line,
    ) -> Option<Result<Self, Fault>> {
        let columns = Columns::read(&first.text)?;
        let (width, mut rows) = (columns.count(), Rows::default());
        let is_rule = |line: &Line| {
            matches!(line.kind, Kind::Cells) && {
                let row = Row::read(&line.text);
                row.is_rule() && row.cells.len() != width
            }
        };
        let is_row =
            |line: &Line| (width / 2..=width + 1).contains(&columns.row(&line.text).cells.len());
        while rows.cells.len() < width {
            queue.pop_row_if(is_rule);
            let Some(line) = queue.pop_row_if(is_row) else { break };
            rows.push(columns.row(&line.text));
        }
        rows.cells.first()?;
        // Blanks are empty squares only where nothing else is.
        let has_empties = rows.cells.iter().any(|row| row.contains(['-', '.', '_', '0']));
        for row in &mut rows.cells {
            *row = row.replace(' ', if has_empties { "" } else { "-" });
        }
        let is_whole = rows.cells.len() == width
            && rows.cells[..width - 1].iter().all(|row| row.len() == width);
        if !is_whole {
            return Some(Err(rows.miscount(width)));
        }
        queue.pop_row_if(is_rule);
        queue.pop_row_if(|line| !line.after_gap && Columns::read(&line.text).is_some());
        Some(rows.into_board().map(|board| Self { is_diagram: true, ..board }))
    }
}

/// Whether a line is a part of a board that began above it.
pub(super) fn is_a_row(line: &Line) -> bool {
    matches!(line.kind, Kind::Cells) && !line.after_gap && may_go_on(&Row::read(line.body()))
}

/// Whether the cells are too few, or too open at the end, to be a position by themselves.
pub(super) fn may_go_on(row: &Row) -> bool {
    let width = row.cells.len();
    if BoardSize::new(width).is_ok() {
        return row.rest.is_empty() && !row.ends_in_side || row.number.is_some();
    }
    let is_whole =
        [width, width.saturating_sub(1)].into_iter().any(|n| BoardSize::with_squares(n).is_some());
    !is_whole && !row.ends_in_side && row.rest.is_empty() && !row.spaced.contains(" --")
}

/// A line of training data: cells in `X`, `O` and `-`, then the score for `X`, who is
/// to move. Some programs write the side to move as 1 or -1, so those are not taken.
fn before_a_score(text: &str) -> Option<(&str, f64)> {
    let (cells, score) = text.trim().split_once([' ', '\t', ','])?;
    let is_board =
        BoardSize::with_squares(cells.len()).is_some() && is_cells(cells) && !cells.contains('0');
    Some((cells, finite_number(score)?)).filter(|(_, score)| is_board && score.abs() != 1.0)
}

#[derive(Default)]
struct Rows {
    cells: Vec<String>,
    numbers: Vec<Option<usize>>,
    side: Option<Color>,
    rest: String,
}

impl Rows {
    fn push(&mut self, row: Row) {
        self.side = self.side.or_else(|| side::in_phrase(row.rest));
        // What stands beside a numbered row is about the whole board, and holds no moves to play.
        self.rest = if row.number.is_none() { row.rest.into() } else { String::new() };
        self.numbers.push(row.number);
        self.cells.push(row.cells);
    }

    fn miscount(&self, width: usize) -> Fault {
        match self.cells.iter().position(|row| row.len() != width && row.len() > 1) {
            Some(at) => {
                let count = self.cells[at].len();
                malformed!("row {} of the position has {count} cells, not {width}", at + 1)
            }
            None => {
                let count = self.cells.iter().filter(|row| row.len() > 1).count();
                malformed!("the position stops after row {count} of {width}")
            }
        }
    }

    /// Rows go where their numbers say, so a board may be drawn with row 1 at the bottom.
    fn into_board(mut self) -> Result<Board, Fault> {
        let counts = |step: isize| {
            let follows = |pair: &[Option<usize>]| {
                pair[1].is_some() && pair[0].and_then(|n| n.checked_add_signed(step)) == pair[1]
            };
            self.numbers.windows(2).all(follows)
        };
        if self.numbers.len() > 1
            && counts(-1)
            && self.cells.iter().all(|row| row.len() == self.numbers.len())
        {
            self.cells.reverse();
        } else if !counts(1) && self.numbers[1..].iter().any(Option::is_some) {
            return Err(malformed!("the rows of the position are not numbered in order"));
        }
        Ok(Board {
            cells: self.cells.concat(),
            rest: self.rest,
            side: self.side,
            ..Board::default()
        })
    }
}

//! Text with no syntax of its own: transcripts, boards and diagrams, among whatever people write
//! round them.
//!
//! Each line is first put in a class by itself (`kind`). A line that could be no part of a game is
//! passed over, and every other must be read or refused. Boards are gathered by `board` and `turn`,
//! and lines of moves by `wrap`. The moves and cells themselves are read by `xreversi-core`.

mod board;
mod kind;
mod line;
mod queue;
pub(crate) mod rewrite;
mod row;
mod side;
pub(crate) mod squares;
mod turn;
mod wrap;

use std::io::Read;

use xreversi_core::{BoardSize, Color, Game};

use crate::error::{Fault, malformed};
use crate::format::lines::board::Board;
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::queue::{Pending, Queue};
use crate::format::lines::row::Row;
use crate::format::link;
use crate::record::Record;
use crate::source::Source;
use crate::text::quoted;

pub(crate) struct Lines {
    pending: Pending,
    layout: Layout,
    /// The side to move, if the line just passed over gave one.
    side_above: Option<Color>,
}

/// What the input has been so far.
enum Layout {
    Empty,
    /// Only text. If it stays so, the first line is refused.
    Text(Line),
    /// A game to a line, and nothing else. Text in the place of one is then a damaged game.
    List,
    /// Games among text.
    Message,
}

impl Lines {
    pub(crate) fn new(size: BoardSize, line_by_line: bool) -> Self {
        Self { pending: Pending::new(size, line_by_line), layout: Layout::Empty, side_above: None }
    }

    /// The next game or its fault, and the line of either.
    pub(crate) fn next<R: Read>(
        &mut self,
        source: &mut Source<R>,
    ) -> Option<(u64, Result<Record, Fault>)> {
        let queue = &mut Queue { source, pending: &mut self.pending };
        while let Some(line) = queue.pop() {
            let Some(found) = read(queue, &line, self.side_above.take()) else {
                if matches!(self.layout, Layout::List) && stands_for_a_game(queue, &line) {
                    return Some((line.number, Err(no_game(&line))));
                }
                self.side_above = side::stated(&line.text);
                match self.layout {
                    Layout::Empty => self.layout = Layout::Text(line),
                    Layout::List => self.layout = Layout::Message,
                    _ => {}
                }
                continue;
            };
            let is_list = found.is_bare && matches!(self.layout, Layout::Empty | Layout::List);
            self.layout = if is_list { Layout::List } else { Layout::Message };
            return Some(match found.record {
                Ok(record) => (line.number, Ok(record)),
                Err((number, fault)) => (number, Err(fault)),
            });
        }
        match std::mem::replace(&mut self.layout, Layout::Message) {
            Layout::Text(line) if !queue.source.has_failed() => {
                Some((line.number, Err(no_game(&line))))
            }
            _ => None,
        }
    }
}

struct Found {
    record: Result<Record, (u64, Fault)>,
    /// It had no label, and no lines of a diagram.
    is_bare: bool,
}

/// Takes the game that starts on `line`. `None` if the line is only text.
fn read<R: Read>(queue: &mut Queue<R>, line: &Line, above: Option<Color>) -> Option<Found> {
    let found = |record| Found { record, is_bare: line.from == 0 };
    let board = match &line.kind {
        Kind::Link => return Some(found(link::read(&line.text).map_err(|it| (line.number, it)))),
        Kind::Moves if line.text.trim() == "--" => return None,
        Kind::Moves => return Some(found(wrap::join(queue, line, line.game()).map(Record::new))),
        Kind::Cells => Board::from_cells(queue, line)?,
        Kind::Prose | Kind::Blank => Board::from_columns(queue, line)?,
        Kind::Numbers => Board::from_columns(queue, line).unwrap_or_else(|| Err(numbers())),
        Kind::Refused(cause) => return Some(found(Err((line.number, malformed!("{cause}"))))),
    };
    let had_scores = board.as_ref().is_ok_and(|board| board.had_scores);
    let is_one_line = board.as_ref().is_ok_and(|board| board.cells.contains(' '));
    let game = board.and_then(|board| turn::complete(queue, board, above));
    let game = match game {
        Err(mut fault) if !is_one_line => {
            // The other rows must not be read as a board of their own.
            let is_rest = |line: &Line| {
                board::is_a_row(line) || matches!(line.kind, Kind::Numbers) && !line.after_gap
            };
            let mut bytes = 0;
            while let Some(row) = queue.pop_if(is_rest) {
                bytes += row.text.len();
                queue.source.check_length(bytes, line.number)?;
                if matches!(row.kind, Kind::Numbers) {
                    fault = numbers();
                }
            }
            Err((line.number, fault))
        }
        game => wrap::join(queue, line, game),
    };
    let record = game.map(|game| Record { had_annotations: had_scores, ..Record::new(game) });
    Some(Found { record, is_bare: is_one_line && line.from == 0 })
}

/// Whether text stands between two lines of a list, and is not just one of a name to each game.
fn stands_for_a_game<R: Read>(queue: &mut Queue<R>, line: &Line) -> bool {
    let is_text = |line: &Line| matches!(line.kind, Kind::Prose);
    !line.after_gap
        && (queue.pending.line_by_line
            || queue.peek_is(0, |next| !is_text(next) && !next.after_gap)
                && !queue.peek_is(1, is_text))
}

fn no_game(line: &Line) -> Fault {
    if squares::words(&line.text).all(|(_, word)| squares::is_number(word))
        && line.text.contains(char::is_numeric)
    {
        return numbers();
    }
    let text = quoted(line.text.trim());
    malformed!("{text} is neither moves nor a position; start a comment with //")
}

fn numbers() -> Fault {
    malformed!(
        "programs differ in how they number squares and in what a digit in a board means; \
         write moves like f5, and cells as X, O and -"
    )
}

/// Whether the line is a transcript or a position line, right or wrong, with no label.
pub(crate) fn is_game_line(text: &str, size: BoardSize) -> bool {
    let line = Line::new(0, text, size);
    line.from == 0
        && match line.kind {
            Kind::Moves => {
                let mut words = squares::words(&line.text);
                squares::has_squares(&line.text, 2) || words.nth(1).is_none() || line.game().is_ok()
            }
            Kind::Cells => {
                let row = Row::read(&line.text);
                !board::may_go_on(&row) && !row.is_rule()
            }
            _ => false,
        }
}

/// Whether a field is meant for a game or a position, right or wrong.
pub(crate) fn may_be_game(text: &str, size: BoardSize) -> bool {
    matches!(Line::new(0, text, size).kind, Kind::Moves | Kind::Cells | Kind::Link)
}

/// The game in a field of a table, or of JSON.
pub(crate) fn read_field(text: &str, size: BoardSize) -> Result<Game, Fault> {
    let line = Line::new(0, &text.replace(['\n', '\r'], " "), size);
    match line.kind {
        Kind::Moves => line.game(),
        Kind::Cells => Board::on_line(&line).game(),
        Kind::Link => Ok(link::read(&line.text)?.game),
        Kind::Numbers => Err(numbers()),
        Kind::Refused(cause) => Err(malformed!("{cause}")),
        Kind::Prose | Kind::Blank => {
            Err(malformed!("{} is neither moves nor a position", quoted(text)))
        }
    }
}

//! Text with no syntax of its own: transcripts, boards and diagrams, among whatever people write
//! round them.
//!
//! Each line is first put in a class by itself (`kind`). A line that could be no part of a game is
//! kept as a comment, and every other must be read or refused. Boards are gathered by `board` and
//! `turn`, and lines of moves by `movetext` and `wrap`. `annotate` makes the record.

mod annotate;
mod board;
pub(crate) mod comment;
mod details;
pub(crate) mod field;
pub(crate) mod kind;
mod line;
pub(crate) mod movetext;
mod queue;
pub(crate) mod rewrite;
mod row;
pub(crate) mod side;
pub(crate) mod squares;
mod turn;
mod wrap;

use std::io::Read;

use xreversi_core::{BoardSize, Color, Game};

use crate::error::{Fault, malformed};
use crate::format::fields::Field;
use crate::format::lines::board::Board;
use crate::format::lines::comment::add_line;
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::queue::{Pending, Queue};
use crate::format::lines::row::{Columns, Row};
use crate::format::{link, obf};
use crate::record::Record;
use crate::record::notes::add_paragraph;
use crate::record::tree::NodeId;
use crate::source::Source;
use crate::text::quoted;

pub(crate) struct Lines {
    pending: Pending,
    passed: PassedOver,
    /// Where the last game ends in the text of the input.
    end_of_game: u64,
}

/// What the lines that held no game have left behind.
struct PassedOver {
    layout: Layout,
    /// The side to move, if the line just passed over gave one.
    side: Option<Color>,
    /// The text since the last game.
    text: String,
    /// The game's lines like `Black: Ann`.
    details: Vec<Field>,
    /// Whether the first game had such lines above it. Otherwise those between two games could be
    /// of either. `None` before that game.
    has_details_above: Option<bool>,
}

/// What the input has been so far.
enum Layout {
    Empty,
    /// Only text. If it stays so, the first line is refused.
    Text(Box<Line>),
    /// A game to a line, and nothing else. Text in the place of one is then a damaged game.
    List,
    /// Games among text.
    Message,
}

impl Lines {
    pub(crate) fn new(size: BoardSize, line_by_line: bool) -> Self {
        let passed = PassedOver {
            layout: Layout::Empty,
            side: None,
            text: String::new(),
            details: Vec::new(),
            has_details_above: None,
        };
        Self { pending: Pending::new(size, line_by_line), passed, end_of_game: 0 }
    }

    pub(crate) fn end_of_game(&self) -> u64 {
        self.end_of_game
    }

    /// The next game or its fault, and the line of either.
    pub(crate) fn next<R: Read>(
        &mut self,
        source: &mut Source<R>,
    ) -> Option<(u64, Result<Record, Fault>)> {
        let queue = &mut Queue { source, pending: &mut self.pending, aside: String::new() };
        let passed = &mut self.passed;
        while let Some(line) = queue.pop() {
            let mut found = read(queue, &line, passed.side.take());
            let below = found.as_ref().and_then(|_| details::take_sensei(queue));
            if found.is_none() && details::skip_sensei(queue, &line) {
                let cause = malformed!(
                    "these are the details of a game of Sensei's, but no moves stand above them"
                );
                found = Some(Found { record: Err((line.number, cause)), is_bare: false });
            }
            self.end_of_game = queue.pending.end;
            let Some(found) = found else {
                if matches!(passed.layout, Layout::List)
                    && !line.after_gap
                    && stands_for_a_game(queue, 0)
                {
                    return Some((line.number, Err(no_game(&line))));
                }
                passed.add(line);
                continue;
            };
            let (mut details, is_first) =
                (std::mem::take(&mut passed.details), passed.has_details_above.is_none());
            if !*passed.has_details_above.get_or_insert(!details.is_empty()) {
                details.clear();
            }
            details.extend(below.into_iter().flatten());
            let is_list = found.is_bare && matches!(passed.layout, Layout::Empty | Layout::List);
            passed.layout = if is_list { Layout::List } else { Layout::Message };
            let mut above = std::mem::take(&mut passed.text);
            return Some(match found.record {
                Ok(mut record) => {
                    for text in [&line.above, &queue.aside].into_iter().filter(|it| !it.is_empty())
                    {
                        add_line(&mut above, text);
                    }
                    if !above.trim().is_empty() {
                        add_paragraph(
                            &mut record.tree.notes_mut(NodeId::ROOT).preface,
                            above.trim(),
                        );
                    }
                    let (end, below) = (record.end().id(), passed.take_text_at_the_end(queue));
                    annotate::add_remark(&mut record, end, &below);
                    if is_first && !below.is_empty() {
                        details.append(&mut passed.details);
                    }
                    (line.number, details::add_to(&mut record, &details).map(|()| record))
                }
                Err((number, fault)) => (number, Err(fault)),
            });
        }
        match std::mem::replace(&mut passed.layout, Layout::Message) {
            Layout::Text(line) if !queue.source.has_failed() => {
                let fault = match no_game(&line) {
                    fault if line.text.contains(char::is_alphabetic) => {
                        Fault::NoGames(fault.to_string())
                    }
                    fault => fault,
                };
                Some((line.number, Err(fault)))
            }
            _ => None,
        }
    }
}

impl PassedOver {
    fn add(&mut self, line: Line) {
        self.side = side::stated(&line.text);
        self.details.extend(details::read(&line));
        let is_remark = self.side.is_none() && line.text.contains(char::is_alphanumeric);
        let texts =
            [&line.above].into_iter().chain(is_remark.then_some(&line.typed)).chain(&line.remark);
        texts.filter(|text| !text.is_empty()).for_each(|text| add_line(&mut self.text, text));
        match self.layout {
            Layout::Empty => self.layout = Layout::Text(Box::new(line)),
            Layout::List => self.layout = Layout::Message,
            _ => {}
        }
    }

    /// Passes over the text that follows a game, and gives it if the input ends there. Otherwise it
    /// is kept for the next game.
    fn take_text_at_the_end<R: Read>(&mut self, queue: &mut Queue<R>) -> String {
        if queue.pending.line_by_line {
            return String::new();
        }
        let is_text =
            |line: &Line| matches!(line.kind, Kind::Prose) && Columns::read(&line.text).is_none();
        while queue.peek_is(0, is_text) {
            let is_in_list =
                matches!(self.layout, Layout::List) && queue.peek_is(0, |it| !it.after_gap);
            if is_in_list && stands_for_a_game(queue, 1) {
                break;
            }
            queue.pop().into_iter().for_each(|line| self.add(line));
        }
        if queue.peek(0).is_some() {
            return String::new();
        }
        add_line(&mut self.text, &std::mem::take(&mut queue.pending.comments));
        std::mem::take(&mut self.text)
    }
}

struct Found {
    record: Result<Record, (u64, Fault)>,
    /// It had no label, and no lines of a diagram.
    is_bare: bool,
}

/// Takes the game that starts on `line`. `None` if the line is only text.
fn read<R: Read>(queue: &mut Queue<R>, line: &Line, above: Option<Color>) -> Option<Found> {
    let (found, mut joined) = (|record| Found { record, is_bare: line.from == 0 }, Vec::new());
    let board = match &line.kind {
        Kind::Link => {
            return Some(found(link::read_record(&line.text).map_err(|it| (line.number, it))));
        }
        Kind::Moves if line.text.trim() == "--" => return None,
        Kind::Moves => {
            let game = wrap::join(queue, line, line.game(), &mut joined);
            return Some(found(game.map(|it| annotate::record(it, line, &line.movetext, &joined))));
        }
        Kind::Cells => Board::from_cells(queue, line)?,
        Kind::Prose | Kind::Blank => Board::from_columns(queue, line)?,
        Kind::Numbers => Board::from_columns(queue, line).unwrap_or_else(|| Err(numbers())),
        Kind::Refused(cause) => return Some(found(Err((line.number, malformed!("{cause}"))))),
    };
    let scores = board.as_ref().map(|board| board.scores.clone()).unwrap_or_default();
    let is_one_line =
        !scores.is_empty() || board.as_ref().is_ok_and(|board| board.cells.contains(' '));
    let record = match board.and_then(|board| turn::complete(queue, board, above)) {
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
        completed => {
            let movetext = completed.as_ref().map(|(_, it)| it.clone()).unwrap_or_default();
            let game = completed.map(|(game, _)| with_moves_below(queue, game, &mut joined));
            let game = wrap::join(queue, line, game, &mut joined);
            game.map(|game| annotate::record(game, line, &movetext, &joined))
        }
    };
    let record = record.map(|mut record| {
        obf::add_scores(&mut record, &scores);
        record
    });
    Some(Found { record, is_bare: is_one_line && line.from == 0 })
}

/// The game with the moves of a line like `Moves: d6 c3`, if that stands right under its position
/// and can be played from there.
fn with_moves_below<R: Read>(queue: &mut Queue<R>, game: Game, joined: &mut Vec<Line>) -> Game {
    const LABEL: &str = "Moves:";
    let may_peek = !queue.pending.line_by_line || queue.source.has_waiting(LABEL);
    let is_below = |line: &&Line| {
        !line.after_gap
            && line.label().trim().eq_ignore_ascii_case(LABEL)
            && matches!(line.kind, Kind::Moves)
    };
    let below =
        (may_peek && game.moves().is_empty()).then(|| queue.peek(0).filter(is_below)).flatten();
    let Some(Ok(longer)) = below.map(|line| line.movetext.after(game.clone())) else { return game };
    joined.extend(queue.pop());
    longer
}

/// Whether text stands between two lines of a list, and is not just one of a name to each game.
/// The line after it comes after `skipped` others in the queue.
fn stands_for_a_game<R: Read>(queue: &mut Queue<R>, skipped: usize) -> bool {
    let is_text = |line: &Line| matches!(line.kind, Kind::Prose);
    queue.pending.line_by_line
        || queue.peek_is(skipped, |next| !is_text(next) && !next.after_gap)
            && !queue.peek_is(skipped + 1, is_text)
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

pub(crate) fn numbers() -> Fault {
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

/// Whether a game or a board stands anywhere in the line, whatever surrounds it.
pub(crate) fn holds_a_game(text: &str, size: BoardSize) -> bool {
    let is_board = |at| {
        Some(Row::read(&text[at..]))
            .is_some_and(|row| row.cells.len() >= 16 && row.has_both_colors())
    };
    squares::holds_moves(text, size) || kind::first_cells(text).is_some_and(is_board)
}

/// Whether the line is like `#3 f5d6c3`, where the sign numbers a game and starts no comment.
pub(crate) fn is_numbered_game(text: &str) -> bool {
    text.trim_start().strip_prefix('#').is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_ascii_digit()) && holds_a_game(rest, BoardSize::STANDARD)
    })
}

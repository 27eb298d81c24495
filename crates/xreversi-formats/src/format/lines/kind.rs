//! What a line is, as far as the line alone shows.

use xreversi_core::BoardSize;

use crate::format::lines::row::{Row, cell_words, is_cells};
use crate::format::lines::side;
use crate::format::lines::squares::{
    first_moves, has_squares, holds_a_run, holds_moves, is_number, is_pass, opens_a_game,
    starts_as_square, words,
};
use crate::format::pgn;

/// Labels whose value is a name or one square, as in `Black: R2D2` and `Best move: d3`.
const NAMING: [&str; 12] = [
    "black", "white", "player", "event", "place", "site", "date", "result", "id", "best", "last",
    "hint",
];
/// Labels whose value is a set of squares, and not a game.
const LISTING: [&str; 4] = ["legal", "valid", "possible", "available"];

pub(crate) enum Kind {
    /// Nothing but blanks, punctuation or a comment.
    Blank,
    /// Text that could not be any part of a game.
    Prose,
    /// Moves, right or wrong.
    Moves,
    /// A position, or a part of one.
    Cells,
    /// Squares or cells as numbers, unless a diagram has a use for it.
    Numbers,
    /// A link of ours.
    Link,
    /// The line is not a game; holds the reason.
    Refused(String),
}

/// The kind of the line, and where its moves or cells start.
pub(super) fn classify(text: &str, size: BoardSize) -> (Kind, usize) {
    if starts_as_square(text.trim_start())
        && has_squares(text, 2)
        && !text.contains([':', '=', '|', '\t'])
    {
        return (Kind::Moves, 0);
    } else if words(text).filter(|(_, word)| is_bitboard(word)).nth(1).is_some() {
        let cause = "these are hexadecimal bitboards, whose bits programs order differently; \
                     write cells as X, O and -";
        return (Kind::Refused(cause.into()), 0);
    } else if is_numbers(text) {
        return (Kind::Numbers, 0);
    } else if let Some(format) = other_format(text) {
        let cause = format!("this is {format}, which must not follow other games or a long text");
        return (Kind::Refused(cause), 0);
    }
    if let Some(from) = after_a_name(text, size) {
        return (Kind::Moves, from);
    }
    let moves = first_moves(text, size);
    if let Some(from) = first_cells(&text[..moves.unwrap_or(text.len())]) {
        (Kind::Cells, from)
    } else if let Some(at) = moves {
        after_label(text, at, size).map_or((Kind::Prose, 0), |from| (Kind::Moves, from))
    } else if is_scrap_of_moves(text) {
        (Kind::Moves, 0)
    } else if text.contains(char::is_alphanumeric) || side::leading(text).is_some() {
        (Kind::Prose, 0)
    } else {
        (Kind::Blank, 0)
    }
}

/// Whether a word is 64 bits in hexadecimal. Eight moves could be that too, but have no zeros.
pub(crate) fn is_bitboard(word: &str) -> bool {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
    let digits = digits.map_or(word, |digits| digits.trim_end_matches(['U', 'L', 'u', 'l']));
    let is_long = if digits.len() < word.len() {
        digits.len() > 1
    } else {
        digits.len() == 16 && word.contains("00")
    };
    is_long
        && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        && digits.bytes().any(|digit| digit != b'0')
}

/// Where a game starts after a name that holds a square, as in `Tiger (e2) | f5d6c3`.
fn after_a_name(text: &str, size: BoardSize) -> Option<usize> {
    let mut marks = text.match_indices(['|', '=', ':', '\t']).take(4);
    let (end, _) = marks.find(|&(at, _)| {
        starts_as_square(text[at + 1..].trim_start()) && opens_a_game(&text[at + 1..], 2, size)
    })?;
    let name = &text[..end];
    let is_text = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() > 2
            && !is_pass(word)
            && !has_squares(word, 1)
    };
    let is_name = first_moves(name, size).is_some()
        && words(name).any(|(_, word)| is_text(word))
        && !holds_moves(name, size)
        && first_cells(name).is_none();
    is_name.then_some(end + 1)
}

/// Whether a line with no square of the board is still a pass, half a square, or squares that are
/// mistyped or off the board.
fn is_scrap_of_moves(text: &str) -> bool {
    let mut lettered = words(text).map(|(_, word)| word).filter(|word| !is_number(word));
    let Some(first) = lettered.next() else {
        return text.split_whitespace().any(|word| word == "--");
    };
    if is_pass(first) {
        return lettered.all(is_pass);
    }
    // The later letters may be a side to move.
    let is_half = matches!(text.trim().as_bytes(), [b'a'..=b'n']);
    is_half || is_near_a_square(first) && lettered.all(|word| word.chars().count() <= 3)
}

fn is_near_a_square(word: &str) -> bool {
    let is_cased = |c: char| c.is_lowercase() || c.is_uppercase();
    word.chars().count() <= 3 && word.contains(is_cased) && word.contains(char::is_numeric)
}

/// Where the game starts, given its first moves `at`. `None` if the label says that they are no
/// game.
fn after_label(text: &str, at: usize, size: BoardSize) -> Option<usize> {
    let (before, moves) = text.split_at(at);
    let last_text = |text| {
        words(text).map(|(_, word)| word).filter(|word| !is_number(word) && !is_pass(word)).last()
    };
    if last_text(before).is_none() {
        return Some(0);
    }
    let field = before.split_once([':', '=']).map_or("", |(field, _)| field);
    let names = |keys: &[&str]| {
        words(field).any(|(_, word)| keys.iter().any(|key| key.eq_ignore_ascii_case(word)))
    };
    let is_field = names(&LISTING)
        || side::stated(before).is_some()
        || names(&NAMING) && !has_squares(moves, 3);
    let is_run = words(moves).any(|(_, word)| holds_a_run(word));
    if is_field && !is_run && !opens_a_game(moves, 2, size) {
        return None;
    }
    // Several moves need no mark after their label, but it must not be a mistyped first one.
    let marked = before.rfind([':', '=', '|', '\t']).map_or(0, |at| at + 1);
    let is_label = last_text(&before[marked..]).is_some_and(|word| !is_near_a_square(word));
    Some(if is_label && has_squares(moves, 3) { at } else { marked })
}

/// Where the cells start: at once, after a label's `:` or `=`, or with a long word of them.
pub(super) fn first_cells(text: &str) -> Option<usize> {
    let row = Row::read(text);
    let is_row = row.cells.len() >= 4 && (row.rest.is_empty() || row.number.is_some());
    if is_row || row.cells.len() >= 16 {
        return Some(0);
    }
    let starts = cell_words(text).filter(|&(at, word)| {
        let follows_label = || text[..at].trim_end().ends_with([':', '=']);
        is_cells(word) && (word.len() >= 8 || follows_label())
    });
    starts.take(4).map(|(at, _)| at).find(|&at| {
        let row = Row::read(&text[at..]);
        row.cells.len() >= 16 && row.cells.bytes().any(|sign| sign != row.cells.as_bytes()[0])
    })
}

/// Whether the line is several numbers and nothing else, as a date or a time is not.
fn is_numbers(text: &str) -> bool {
    let items = || {
        text.split(|c: char| c.is_whitespace() || ",;|[]()".contains(c))
            .filter(|item| !item.is_empty())
    };
    let is_item =
        |item: &str| is_number(item.strip_prefix(['-', '+']).unwrap_or(item)) && item != "-";
    items().all(is_item)
        && (items().count() >= 4 || items().any(|item| item.len() >= 16))
        && text.contains(|c| matches!(c, '1'..='9'))
}

/// The format that the line is a part of, if it has a syntax of its own.
fn other_format(text: &str) -> Option<&'static str> {
    if [";B[", ";W[", "]B[", "]W[", "GM["].iter().any(|mark| text.contains(mark)) {
        Some("SGF or GGF")
    } else if pgn::is_tag(text.trim_start()) {
        Some("PGN")
    } else {
        text.trim_start_matches([' ', '\t', '[']).starts_with("{\"").then_some("JSON")
    }
}

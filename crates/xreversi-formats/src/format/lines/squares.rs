//! Finding where moves start in a line that may hold anything.

use xreversi_core::{BoardSize, Move, Position, Size, Square};

/// The runs of letters and digits in `text`, each with its offset.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    pieces(text, |c| !c.is_alphanumeric())
}

/// What lies between the gaps, each piece with its offset.
pub(super) fn pieces(text: &str, is_gap: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let located = text.split_inclusive(is_gap).scan(0, move |at, piece| {
        *at += piece.len();
        Some((*at - piece.len(), piece.trim_end_matches(is_gap)))
    });
    located.filter(|(_, piece)| !piece.is_empty())
}

pub(super) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_pass(word: &str) -> bool {
    split_pass(word) == Some("")
}

/// What follows the pass that `text` opens with: `pass`, or one of two signs.
pub(super) fn split_pass(text: &str) -> Option<&str> {
    let splits = ["pass".len(), 2].into_iter().filter_map(|length| text.split_at_checked(length));
    // In `pas1` the `s` is a column.
    let mut splits = splits.filter(|(_, rest)| !rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_name = |name: &str| name.starts_with(['p', 'P', '-']) && name.parse() == Ok(Move::Pass);
    splits.find(|(name, _)| is_name(name)).map(|(_, rest)| rest)
}

/// Whether a word starts with a letter and a row number.
pub(super) fn starts_as_square(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, b'1'..=b'9', ..] if letter.is_ascii_alphabetic())
}

/// The squares that `text` opens with, whatever numbers, punctuation and passes stand among them.
pub(crate) fn squares(mut text: &str) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start_matches(|c: char| !c.is_alphabetic());
            if starts_as_square(text) {
                let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
                let name;
                (name, text) = text.split_at(1 + digits);
                return name.parse().ok();
            }
            text = split_pass(text)?;
        }
    })
}

/// Whether `text` opens with at least `count` squares.
pub(crate) fn has_squares(text: &str, count: usize) -> bool {
    squares(text).take(count).count() == count
}

/// Whether the first `count` squares of `text` are legal from the modern start.
pub(super) fn opens_a_game(text: &str, count: usize, size: BoardSize) -> bool {
    let mut moves = squares(text);
    (0..count).try_fold(Position::new(size), |at, _| at.after(moves.next()?.into()).ok()).is_some()
}

/// Whether a word has so many squares run together, anywhere in it, that it is no name.
pub(super) fn holds_a_run(word: &str) -> bool {
    let rests = word.char_indices().map(|(at, _)| &word[at..]);
    rests.filter(|rest| starts_as_square(rest)).any(|rest| has_squares(rest, 4))
}

/// The offset of the first word that must be taken for moves, right or wrong. `U18` and `R2D2` are
/// names on a board that has no such squares.
pub(super) fn first_moves(text: &str, size: BoardSize) -> Option<usize> {
    let is_on_board = |text: &str| {
        starts_as_square(text) && squares(text).next().is_some_and(|square| size.contains(square))
    };
    let mut last_end = None;
    let is_moves = |&(at, word): &(usize, &str)| {
        // Where a game would start, a square with a letter too many or too few is one as well.
        let opens = last_end
            .replace(at + word.len())
            .is_none_or(|end| text[end..at].contains([':', '=', '|', '\t']));
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let is_mistyped =
            || [0, 1, digits].iter().filter_map(|&at| word.get(at..)).any(is_on_board);
        is_on_board(word) && (is_number(&word[1..]) || has_squares(word, 2))
            || starts_as_square(word) && has_squares(&text[at..], 3)
            || opens && (word.len() <= 8 && is_mistyped() || opens_a_game(word, 1, size))
            || holds_a_run(word)
    };
    words(text).filter(|(_, word)| !is_number(word)).find(is_moves).map(|(at, _)| at)
}

/// Whether the opening of a game, or a long run of squares, stands anywhere in `text`.
pub(super) fn holds_moves(text: &str, size: BoardSize) -> bool {
    words(text).any(|(at, word)| {
        holds_a_run(word) || starts_as_square(word) && opens_a_game(&text[at..], 2, size)
    })
}

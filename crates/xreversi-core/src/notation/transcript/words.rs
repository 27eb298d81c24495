//! Telling the moves on a line from what surrounds them.

use crate::board::size::BoardSize;
use crate::board::square::Square;
use crate::notation::position_line::looks_like_cells;
use crate::rules::moves::{Move, PASS_NAMES};
use crate::text::is_blank;

/// The line without its comment, if it has one.
pub(super) fn without_comment(line: &str) -> &str {
    let end = line.find("//").into_iter().chain(line.find(['#', '%'])).min();
    line[..end.unwrap_or(line.len())].trim_matches(is_blank)
}

/// The move number that opens the line, as in `2. c3 d3`.
pub(super) fn move_number(line: &str) -> Option<u32> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = line.split_at(digits);
    rest.starts_with(|c| is_blank(c) || ".):".contains(c)).then(|| number.parse().ok())?
}

/// Calls `play` with each move of a line that has no comment. A name may follow them.
/// A word that looks like a move and is not one, or is lost in the name, goes to `stray`, as
/// does a board.
pub(super) fn read_moves<E>(
    line: &str,
    mut play: impl FnMut(Move) -> Result<(), E>,
    stray: impl FnOnce(&str) -> E,
) -> Result<(), E> {
    let is_gap = |c| is_blank(c) || c == ',' || c == ';';
    let mut words = line.split(is_gap).filter(|word| !word.is_empty()).peekable();
    while let Some(word) = words.next_if(|word| is_moves(word)) {
        let mut rest = word.as_bytes();
        while let Some((m, after)) = split_move(rest) {
            if let Some(m) = m {
                play(m)?;
            }
            rest = after;
        }
    }
    let Some(first) = words.next() else { return Ok(()) };
    // A lone letter at the end, or before a number, is half a square.
    let is_half = matches!(first.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        && words.peek().is_none_or(|next| next.starts_with(|c: char| c.is_ascii_digit()));
    match core::iter::once(first)
        .chain(words)
        .find(|word| is_half || looks_like_move(word) || is_board(word))
    {
        Some(word) => Err(stray(word)),
        None => Ok(()),
    }
}

/// Whether a word could be all the cells of a position.
pub(super) fn is_board(word: &str) -> bool {
    word.len() >= BoardSize::MIN.squares() && looks_like_cells(word)
}

fn is_moves(word: &str) -> bool {
    let mut rest = word.as_bytes();
    while let Some((_, after)) = split_move(rest) {
        rest = after;
    }
    rest.is_empty()
}

/// Splits a move, or a move number or separator, from the front of a word.
fn split_move(word: &[u8]) -> Option<(Option<Move>, &[u8])> {
    let digits_from = |at: usize| word.iter().skip(at).take_while(|b| b.is_ascii_digit()).count();
    let first = *word.first()?;
    if first.is_ascii_alphabetic() && digits_from(1) > 0 {
        let (name, rest) = word.split_at(1 + digits_from(1));
        return Some((Some(Square::from_name(name)?.into()), rest));
    }
    for pass in PASS_NAMES {
        if let Some((name, rest)) = word.split_at_checked(pass.len())
            && name.eq_ignore_ascii_case(pass.as_bytes())
            // In `pas1` the `s` is a column.
            && !rest.first().is_some_and(u8::is_ascii_digit)
        {
            return Some((Some(Move::Pass), rest));
        }
    }
    let rest = &word[digits_from(0)..];
    match rest {
        [] => Some((None, rest)),
        [b'.' | b')' | b':' | b'-', rest @ ..] => Some((None, rest)),
        _ => None,
    }
}

/// Whether a word is a square with a typing error, or holds moves: `f5x`, `cc3`, `3c`, `(f5)`.
fn looks_like_move(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).as_bytes();
    let is_square_at = |at: usize| match word.get(at..at + 2) {
        Some([letter, digit]) => letter.is_ascii_alphabetic() && digit.is_ascii_digit(),
        _ => false,
    };
    let is_reversed = matches!(word, [digits @ .., letter] if letter.is_ascii_alphabetic()
        && (1..=2).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit));
    let starts_a_part = |at: usize| at <= 1 || !word[at - 1].is_ascii_alphabetic();
    is_reversed || (0..word.len()).any(|at| is_square_at(at) && starts_a_part(at))
}

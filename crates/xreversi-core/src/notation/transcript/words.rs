//! Telling the moves on a line from what surrounds them.

use alloc::vec::Vec;

use crate::board::size::BoardSize;
use crate::board::square::Square;
use crate::notation::position_line::looks_like_cells;
use crate::rules::moves::Move;
use crate::text::is_blank;

/// The line without its comment, if it has one.
pub(super) fn without_comment(line: &str) -> &str {
    let end = line.find("//").into_iter().chain(line.find(['#', '%'])).min();
    line[..end.unwrap_or(line.len())].trim_matches(is_blank)
}

/// The move number that opens the line, as in `2. c3 d3`.
pub(super) fn move_number(line: &str) -> Option<u32> {
    let (number, rest) = line.split_at(digits(line));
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
    let (mut depth, mut depth_of_moves) = (0_usize, None);
    while let Some(word) = words.next_if(|word| is_moves(word)) {
        let mut rest = word;
        while let Some((token, after)) = split_token(rest) {
            match token {
                // Brackets round a whole list say nothing. Round a part, they are a variation.
                Token::Move(_) if *depth_of_moves.get_or_insert(depth) != depth => {
                    return Err(stray(word));
                }
                Token::Move(m) => play(m)?,
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::Decoration => {}
            }
            rest = after;
        }
    }
    let Some(first) = words.next() else { return Ok(()) };
    // A lone letter at the end, or before a number, is half a square.
    let bare = first.trim_matches(['\'', '"', '[', ']']);
    let is_half = matches!(bare.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        && words.peek().is_none_or(|next| digits(next) > 0);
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

enum Token {
    Move(Move),
    Open,
    Close,
    /// A move number, a separator or a quotation mark.
    Decoration,
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn is_moves(word: &str) -> bool {
    let mut rest = word;
    while let Some((_, after)) = split_token(rest) {
        rest = after;
    }
    rest.is_empty()
}

fn split_token(word: &str) -> Option<(Token, &str)> {
    if let Some(rest) = word.strip_prefix("-->") {
        return Some((Token::Decoration, rest));
    } else if let Some((m, rest)) = split_move(word) {
        return Some((Token::Move(m), rest.trim_start_matches(['!', '?'])));
    }
    let mut chars = word.chars();
    let token = match chars.next()? {
        '0'..='9' => {
            // In `3c` the digit is no move number.
            let rest = &word[digits(word)..];
            return (!rest.starts_with(char::is_alphabetic)).then_some((Token::Decoration, rest));
        }
        '(' | '[' | '{' | '「' => Token::Open,
        ')' | ']' | '}' | '」' => Token::Close,
        // Logistello marks black's moves so. Before a number it is a score, which ends the moves.
        '+' if chars.as_str().starts_with(char::is_alphabetic) => Token::Decoration,
        '.' | ':' | '-' | '|' | '/' | '>' | '_' | '→' | '–' | '—' | '、' | '。' => {
            Token::Decoration
        }
        '\'' | '"' | '`' | '‘' | '’' | '“' | '”' => Token::Decoration,
        _ => return None,
    };
    Some((token, chars.as_str()))
}

fn split_move(word: &str) -> Option<(Move, &str)> {
    if word.as_bytes().first()?.is_ascii_alphabetic() && digits(&word[1..]) > 0 {
        let (name, rest) = word.split_at(1 + digits(&word[1..]));
        return Some((Square::from_name(name.as_bytes())?.into(), rest));
    }
    Move::PASS_NAMES.iter().find_map(|pass| {
        let (name, rest) = word.split_at_checked(pass.len())?;
        // In `pas1` the `s` is a column.
        (name.eq_ignore_ascii_case(pass) && digits(rest) == 0).then_some((Move::Pass, rest))
    })
}

/// Whether a word is a square with a typing error, or holds moves: `f5x`, `cc3`, `3c`, `c-3`,
/// `(f5)`. A letter of another script counts, since Cyrillic `с3` and wide `ｃ３` look the same.
fn looks_like_move(word: &str) -> bool {
    let is_letter = |c: &char| c.is_lowercase() || c.is_uppercase();
    let is_digit = |c: &char| matches!(c, '0'..='9' | '０'..='９');
    let is_row = |row: &[char]| (1..=2).contains(&row.len()) && row.iter().all(is_digit);
    // A wide square in an encoding that nothing named: two bytes each, with the same first byte.
    let mut start = word.chars();
    if let (Some(a), Some(_), Some(b)) = (start.next(), start.next(), start.next())
        && a == b
        && matches!(a, '‚' | '£' | '¢')
    {
        return true;
    }
    let word: Vec<char> = word.trim_matches(|c: char| !c.is_alphanumeric()).chars().collect();
    match &word[..] {
        [row @ .., letter] if is_letter(letter) && is_row(row) => true,
        ['a'..='z', '-' | '.' | '_', row @ ..] if is_row(row) => true,
        _ => word.windows(2).enumerate().any(|(at, pair)| {
            is_letter(&pair[0]) && is_digit(&pair[1]) && (at <= 1 || !word[at - 1].is_alphabetic())
        }),
    }
}

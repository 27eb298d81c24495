//! The ways to say whose turn it is.

use xreversi_core::Color;

use crate::format::lines::squares::{pieces, starts_as_square};

/// The colour that a word names, in full or by its disc.
pub(crate) fn named(word: &str) -> Option<Color> {
    match word {
        "X" | "x" | "B" | "b" | "*" | "@" | "●" | "⚫" => Some(Color::Black),
        "O" | "o" | "W" | "w" | "○" | "⚪" => Some(Color::White),
        _ if word.len() > 1 => word.parse().ok(),
        _ => None,
    }
}

/// Reads a colour alone or before moves, and gives the moves too. `Black: Ann` and `X 17` are no
/// side to move.
pub(super) fn leading(text: &str) -> Option<(Color, &str)> {
    let (at, word) = pieces(text, |c| c.is_whitespace() || c == ';').next()?;
    let rest = text[at + word.len()..].trim_start();
    let is_alone = rest.is_empty() || rest.starts_with(';') || starts_as_square(rest);
    Some((named(word).filter(|_| is_alone)?, rest))
}

/// Reads `White to move`, `To move: black`, `Black's turn (*)` and the like, which must name just
/// one colour.
pub(super) fn in_phrase(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    let phrases = ["to move", "to_move", "to play", "turn", "side", "next", "current", "'s move"];
    let says = |phrase: &str| {
        text.match_indices(phrase).any(|(at, _)| {
            let is_in_word = |c: Option<char>| c.is_some_and(char::is_alphabetic);
            (phrase == "'s move" || !is_in_word(text[..at].chars().next_back()))
                && !is_in_word(text[at + phrase.len()..].chars().next())
        })
    };
    if !phrases.into_iter().any(says) {
        return None;
    }
    let is_gap = |c: char| c.is_ascii() && !c.is_alphanumeric() && c != '*' || c == '’';
    let mut colors = pieces(&text, is_gap).filter_map(|(_, word)| named(word));
    colors.next().filter(|&first| colors.all(|color| color == first))
}

/// The side to move, if that is what `text` gives.
pub(super) fn stated(text: &str) -> Option<Color> {
    leading(text).map(|(color, _)| color).or_else(|| in_phrase(text))
}

//! SGF's spelling of squares and moves.

use xreversi_core::{Bitboard, BoardSize, Move, Size, Square};

/// Quarry's `fe`, or Edax's `f5`. In SGF capitals are lines 27 to 52, which no board of ours has,
/// so they can only be the same letters.
pub(super) fn parse_square(text: &str) -> Option<Square> {
    match text.as_bytes() {
        &[column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            let [column, row] =
                [column, row].map(|line| usize::from(line.to_ascii_lowercase() - b'a'));
            Square::new(column, row)
        }
        _ => text.parse().ok(),
    }
}

/// `pa` and Go's `tt` are passes only on boards too small to have those squares.
pub(super) fn parse_move(text: &str, size: BoardSize) -> Option<Move> {
    let may_be_pass = || ["pa", "ps", "tt"].iter().any(|pass| text.eq_ignore_ascii_case(pass));
    match parse_square(text) {
        Some(square) if size.contains(square) || !may_be_pass() => Some(square.into()),
        Some(_) => Some(Move::Pass),
        None if matches!(text, "" | "@@@@") => Some(Move::Pass),
        None => text.parse().ok(),
    }
}

pub(super) fn parse_rectangle(text: &str, size: BoardSize) -> Option<Bitboard> {
    if text.is_empty() {
        return Some(Bitboard::empty(size));
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let [from, to] =
        [from, to].map(|corner| parse_square(corner).filter(|&corner| size.contains(corner)));
    let (from, to) = (from?, to?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row =
        |row| span(from.column(), to.column()).filter_map(move |column| Square::new(column, row));
    Some(Bitboard::from_squares(size, span(from.row(), to.row()).flat_map(row)))
}

pub(super) fn spell(square: Square) -> String {
    [square.column(), square.row()].map(|line| char::from(b'a' + line as u8)).iter().collect()
}

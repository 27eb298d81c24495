//! Positions as text: the position line, and a diagram for people.

use core::fmt::{self, Write};
use core::str::FromStr;

use alloc::string::{String, ToString};

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::rules::position::Position;
use crate::rules::position::error::{Fault, PositionError};
use crate::text::{Quoted, is_blank};

/// What a character stands for, in the spellings of Edax, GGS and GRhino: a disc or no disc.
fn cell(c: char) -> Option<Option<Color>> {
    match c {
        'X' | 'x' | '*' | 'B' | 'b' | '@' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' | '0' => Some(Some(Color::White)),
        '-' | '.' | '_' => Some(None),
        _ => None,
    }
}

/// Splits off the board size that GGS writes before the cells.
fn split_side(text: &str) -> (Option<usize>, &str) {
    let text = text.trim_start_matches(is_blank);
    let stated = text.split_once(is_blank).filter(|(first, _)| !first.starts_with('0'));
    match stated.map(|(first, rest)| (first.parse(), rest)) {
        Some((Ok(side), rest)) => (Some(side), rest),
        _ => (None, text),
    }
}

/// Whether `text` begins like the cells of a board rather than like moves, a typing error or two
/// allowed.
pub(super) fn looks_like_cells(text: &str) -> bool {
    let start = split_side(text).1.chars().filter(|&c| !is_blank(c)).take(16);
    let (all, cells) =
        start.fold((0, 0), |(all, cells), c| (all + 1, cells + usize::from(cell(c).is_some())));
    all >= 4 && cells * 5 >= all * 4
}

/// The colour that a word names, in full or by its cell.
fn side_named(word: &str) -> Option<Color> {
    let mut chars = word.chars();
    match (chars.next()?, chars.next()) {
        (symbol, None) => cell(symbol)?,
        _ => word.parse().ok(),
    }
}

fn is_gap(c: char) -> bool {
    is_blank(c) || c == ';' || c == ','
}

impl Position {
    /// Reads the position line at the start of `text`, as [`str::parse`] does, and returns it with
    /// what follows.
    ///
    /// # Errors
    ///
    /// If the text does not start with a position.
    pub fn parse_prefix(text: &str) -> Result<(Self, &str), PositionError> {
        let (stated_side, text) = split_side(text);
        let parts = side_first(text).map_or_else(|| side_last(text), Ok).map_err(PositionError)?;
        if let Some(expected) = stated_side.filter(|&side| side != parts.size.side()) {
            return Err(PositionError(Fault::OtherSize { found: parts.size, expected }));
        }
        Ok((parts.position()?, parts.rest))
    }

    /// The position with these cells, row by row from `a1`, in the signs of a position line.
    ///
    /// ```
    /// use xreversi_core::{Color, Position};
    ///
    /// assert_eq!(Position::from_cells("-----OX--XO-----", Color::Black)?.legal_moves().len(), 4);
    /// # Ok::<(), xreversi_core::PositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a sign is no cell, or no board has so many.
    pub fn from_cells(cells: &str, to_move: Color) -> Result<Self, PositionError> {
        if let Some((number, found)) = (1..).zip(cells.chars()).find(|&(_, c)| cell(c).is_none()) {
            return Err(PositionError(Fault::BadCell { number, found }));
        }
        let size = BoardSize::with_squares(cells.len());
        let size = size.ok_or(PositionError(Fault::CellCount(cells.len())))?;
        Parts { size, cells, to_move, side_is_zero: false, rest: "" }.position()
    }
}

/// A position line, cut up but not yet interpreted.
struct Parts<'a> {
    size: BoardSize,
    /// Text that starts with the cells.
    cells: &'a str,
    to_move: Color,
    /// Whether the side to move is written `0`.
    side_is_zero: bool,
    rest: &'a str,
}

/// Finds a side to move in front of the cells. It must stand out: among cells that are all set
/// apart, the side is the last.
fn side_first(text: &str) -> Option<Parts<'_>> {
    let (first, cells) = text.split_once(is_gap)?;
    let to_move = side_named(first).filter(|_| first != "0")?;
    let (mut count, mut read, mut found) = (0, 0, None);
    for piece in cells.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if word.len() == 1 || !word.chars().all(|c| cell(c).is_some()) {
            break;
        }
        count += word.len();
        if let Some(size) = BoardSize::with_squares(count).filter(|_| !word.is_empty()) {
            let rest = &cells[read + word.len()..];
            found = Some(Parts { size, cells, to_move, side_is_zero: false, rest });
        }
        read += piece.len();
    }
    found.filter(|parts| count - parts.size.squares() <= 2)
}

/// Blanks may stand anywhere among the cells, and a pass or a name after the position may look
/// like more of them. So the position ends at the last word that completes one.
fn side_last(text: &str) -> Result<Parts<'_>, Fault> {
    let (mut cells, mut read, mut complete) = (0, 0, None);
    let (mut last_word, mut stray) = ("", None);
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let named_side = word.parse::<Color>().ok();
        if named_side.is_none() {
            stray = word.chars().enumerate().find(|&(_, c)| cell(c).is_none());
        }
        if stray.is_some() {
            break;
        }
        if !word.is_empty() {
            cells += if named_side.is_some() { 1 } else { word.len() };
            let side = named_side.or_else(|| word.chars().next_back().and_then(cell).flatten());
            if let (Some(size), Some(to_move)) = (BoardSize::with_squares(cells - 1), side) {
                let (side_is_zero, rest) = (word.ends_with('0'), &text[read + word.len()..]);
                complete = Some(Parts { size, cells: text, to_move, side_is_zero, rest });
            }
            last_word = word;
        }
        read += piece.len();
        if piece.ends_with(';') {
            break;
        }
    }

    // A few more cells are a pass or two; many more are a larger board with a fault.
    complete.filter(|parts| cells - parts.size.squares() <= 8).ok_or_else(|| {
        let rest_is_cells = looks_like_cells(&text[read..]) || text[read..].trim().len() == 1;
        let has_side = last_word.len() == 1 || last_word.parse::<Color>().is_ok();
        match stray {
            _ if BoardSize::with_squares(cells).is_some() && !has_side => Fault::NoSide(cells),
            Some((offset, found)) if rest_is_cells || !has_side => {
                Fault::BadCell { number: cells + offset + 1, found }
            }
            _ => Fault::CellCount(cells - usize::from(has_side)),
        }
    })
}

impl Parts<'_> {
    /// `0` and `*` are discs only on a board that has no other sign for their colour.
    fn position(&self) -> Result<Position, PositionError> {
        let cells = || self.cells.chars().filter(|&c| cell(c).is_some()).take(self.size.squares());
        let has = |signs: &str| cells().any(|c| signs.contains(c));
        let (zero_is_empty, star_is_hint) = (has("OoWw"), has("XxBb@"));
        if self.side_is_zero && (zero_is_empty || !has("0")) {
            return Err(PositionError(Fault::Score));
        } else if zero_is_empty && has("0") && has("-._") {
            return Err(PositionError(Fault::Zero));
        }
        let (mut discs, mut hints) = ([Bitboard::empty(self.size); 2], Bitboard::empty(self.size));
        for (square, sign) in Square::all(self.size).zip(cells()) {
            match (sign, cell(sign).flatten()) {
                ('*', _) if star_is_hint => hints.insert(square),
                ('0', _) if zero_is_empty => {}
                (_, Some(color)) => discs[color as usize].insert(square),
                (_, None) => {}
            }
        }
        let with_turn = |color| Position::from_discs(discs[0], discs[1], color);
        if !hints.is_empty() {
            let legal = with_turn(Color::Black)?.legal_squares();
            let unexplained = hints - legal - with_turn(Color::White)?.legal_squares();
            if let Some(square) = unexplained.iter().next() {
                return Err(PositionError(Fault::Star(square)));
            }
        }
        with_turn(self.to_move)
    }
}

/// Reads a position line: the cells row by row from `a1`, then the side to move.
///
/// Black is `X`, `*`, `B` or `@`; white is `O`, `W` or `0`; an empty square is `-`, `.` or `_`.
/// Beside another sign for black, `*` marks a legal move, and beside another for white, `0` is
/// empty. Case, blanks and line breaks do not matter. The board size or the side to move may stand
/// in front.
impl<S: Size> FromStr for Position<S> {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (position, rest) = Position::parse_prefix(text)?;
        let rest = rest.trim_matches(|c| is_blank(c) || c == ';');
        if !rest.is_empty() {
            return Err(PositionError(Fault::Trailing(Quoted(rest).to_string())));
        }
        let (found, expected) = (position.size(), S::FIXED_SIDE.unwrap_or_default());
        let size = S::from_board_size(found);
        Ok(position.stored_as(size.ok_or(PositionError(Fault::OtherSize { found, expected }))?))
    }
}

fn symbol(disc: Option<Color>) -> char {
    match disc {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '-',
    }
}

/// Writes the position line: the cells in `X`, `O` and `-`, a space, and the side to move.
impl<S: Size> fmt::Display for Position<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::all(self.size())
            .try_for_each(|square| f.write_char(symbol(self.disc_at(square))))?;
        write!(f, " {}", symbol(Some(self.to_move())))
    }
}

impl<S: Size> fmt::Debug for Position<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position(\"{self}\")")
    }
}

impl<S: Size> Position<S> {
    /// The board drawn for people, with `*` on the legal squares.
    ///
    /// ```
    /// use xreversi_core::{Position, S4};
    ///
    /// let lines = [
    ///     "   a b c d",
    ///     " 1 - * - -",
    ///     " 2 * O X -",
    ///     " 3 - X O *",
    ///     " 4 - - * -",
    /// ];
    /// assert_eq!(Position::new(S4).diagram(), lines.join("\n"));
    /// ```
    pub fn diagram(&self) -> String {
        let legal = self.legal_squares();
        let mut text = String::from("  ");
        text.extend(('a'..='z').take(self.size().side()).flat_map(|letter| [' ', letter]));
        for square in Square::all(self.size()) {
            if square.column() == 0 {
                text += &alloc::format!("\n{:2}", square.row() + 1);
            }
            text.extend([
                ' ',
                if legal.contains(square) { '*' } else { symbol(self.disc_at(square)) },
            ]);
        }
        text
    }
}

//! Squares and their names.

use core::fmt;
use core::str::FromStr;

use crate::board::size::{BoardSize, Size};
use crate::text::ParseError;

/// A square, named by a column letter and a row number, with `a1` at the top left.
///
/// It is the same type on every board size. Squares sort row by row.
///
/// ```
/// use xreversi_core::Square;
///
/// let square: Square = "p14".parse()?;
/// assert_eq!((square.column(), square.row()), (15, 13));
/// assert_eq!(Square::new(5, 4).unwrap().to_string(), "f5");
/// # Ok::<(), xreversi_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

impl Square {
    /// The square at this column and row, both from 0, or `None` if it is beyond `z26`.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        let side = BoardSize::MAX.side();
        if column < side && row < side { Some(Self::at(column, row)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn at(column: usize, row: usize) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// Every square of a board, row by row from `a1`.
    pub fn all<S: Size>(size: S) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..size.squares()).map(move |i| Self::at(i % size.side(), i / size.side()))
    }

    /// The column, from 0 for `a`.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 for the top row.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The place of the square in row order, from 0 for `a1`, or `None` if it is off the board.
    #[inline]
    pub fn index<S: Size>(self, size: S) -> Option<usize> {
        size.contains(self).then(|| self.row() * size.side() + self.column())
    }

    /// The square with this [`index`](Self::index), or `None` if the board has too few.
    #[inline]
    pub fn from_index<S: Size>(index: usize, size: S) -> Option<Self> {
        (index < size.squares()).then(|| Self::at(index % size.side(), index / size.side()))
    }

    /// Reads exactly one letter and one or two digits.
    pub(crate) fn from_name(name: &[u8]) -> Option<Self> {
        let (letter, number) = match *name {
            [letter, ones @ b'1'..=b'9'] => (letter, ones - b'0'),
            [letter, tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
                (letter, (tens - b'0') * 10 + (ones - b'0'))
            }
            _ => return None,
        };
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        Self::new(column.into(), usize::from(number) - 1)
    }
}

/// Writes `f5`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, number) = (b'a' + self.column, self.row + 1);
        let name: &[u8] = match number {
            ..10 => &[letter, b'0' + number],
            _ => &[letter, b'0' + number / 10, b'0' + number % 10],
        };
        f.pad(str::from_utf8(name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `f5` or `F5`.
impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_name(text.trim().as_bytes())
            .ok_or_else(|| ParseError::new(text, "a square: a letter and a row number, like f5"))
    }
}

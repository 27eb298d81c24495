//! Where each square lies in the words of a bitboard.
//!
//! A square is bit `row * stride + column`, counted through the words from the lowest. Bits that
//! are not squares of the board are always zero.
//!
//! ```text
//! up to 8x8   stride 8    one word, a byte for each row
//! 10x10       stride 10   100 bits packed into two words
//! to 16x16    stride 16   four rows a word
//! from 18x18  stride 32   two rows a word, the unused columns keeping the rows apart
//! ```

use crate::board::square::Square;

pub(crate) const MAX_WORDS: usize = 16;

/// The sizes that share a kernel, named after the largest of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Packed8,
    Packed10,
    Rows16,
    Rows20,
    Rows26,
}

impl Layout {
    #[inline(always)]
    pub(crate) const fn of(side: usize) -> Self {
        match side {
            ..=8 => Self::Packed8,
            9..=10 => Self::Packed10,
            11..=16 => Self::Rows16,
            17..=20 => Self::Rows20,
            _ => Self::Rows26,
        }
    }

    /// The words of a bitboard. Rows are padded to whole vectors of four words.
    #[inline(always)]
    pub(crate) const fn words(self) -> usize {
        match self {
            Self::Packed8 => 1,
            Self::Packed10 => 2,
            Self::Rows16 => 4,
            Self::Rows20 => 12,
            Self::Rows26 => MAX_WORDS,
        }
    }

    #[inline(always)]
    pub(crate) const fn bit(self, square: Square) -> usize {
        let stride = match self {
            Self::Packed8 => 8,
            Self::Packed10 => 10,
            Self::Rows16 => 16,
            _ => 32,
        };
        square.row() * stride + square.column()
    }

    /// Whether on a board with this side, each square's bit is its index.
    #[inline(always)]
    pub(crate) const fn has_no_gaps(self, side: usize) -> bool {
        self.bit(Square::at(0, 1)) == side
    }

    #[inline(always)]
    pub(crate) const fn square(self, bit: usize) -> Square {
        // Each arm divides by a constant, even when the layout is known only at run time.
        match self {
            Self::Packed8 => Square::at(bit % 8, bit / 8),
            Self::Packed10 => SQUARES_OF_10X10[bit % 128],
            Self::Rows16 => Square::at(bit % 16, bit / 16),
            _ => Square::at(bit % 32, bit / 32),
        }
    }
}

/// By bit. Looking a square up is quicker than dividing by ten.
const SQUARES_OF_10X10: &[Square; 128] = &{
    let (mut squares, mut bit) = ([Square::at(0, 0); 128], 0);
    while bit < 128 {
        squares[bit] = Square::at(bit % 10, bit / 10);
        bit += 1;
    }
    squares
};

/// Every square of the board with this side.
#[inline(always)]
pub(crate) fn whole_board(side: usize) -> &'static [u64; MAX_WORDS] {
    const BOARDS: &[[u64; MAX_WORDS]; 16] = &squares_by_size(false);
    &BOARDS[side / 2 % 16]
}

/// The four centre squares of the board with this side.
#[inline(always)]
pub(crate) fn center(side: usize) -> &'static [u64; MAX_WORDS] {
    const CENTERS: &[[u64; MAX_WORDS]; 16] = &squares_by_size(true);
    &CENTERS[side / 2 % 16]
}

const fn squares_by_size(center_only: bool) -> [[u64; MAX_WORDS]; 16] {
    let mut table = [[0; MAX_WORDS]; 16];
    let mut side = 4;
    while side <= 26 {
        let (first, width) = if center_only { (side / 2 - 1, 2) } else { (0, side) };
        let mut i = 0;
        while i < width * width {
            let bit = Layout::of(side).bit(Square::at(first + i % width, first + i / width));
            table[side / 2][bit / 64] |= 1 << (bit % 64);
            i += 1;
        }
        side += 2;
    }
    table
}

/// Calls `each` with the squares of a set in row order and without gaps, a word at a time, as some
/// bits and their number. The bits above those are zero.
#[inline(always)]
pub(crate) fn for_each_stretch(side: usize, words: &[u64], mut each: impl FnMut(u64, usize)) {
    // Closes the gap in each pair of rows, then in each pair of pairs, and so on.
    let close = |word: u64, width: usize, used: usize| {
        let first = u64::MAX / ((1 << width) + 1);
        word & first | (word & !first) >> (width - used)
    };
    macro_rules! stretches {
        ($len:expr, |$word:ident| $bits:expr) => {{
            let (mut left, len) = (side * side, $len);
            for &$word in &words[..left.div_ceil(len)] {
                each($bits, left.min(len));
                left = left.saturating_sub(len);
            }
        }};
    }
    match side {
        8 | 10 | 16 => stretches!(64, |word| word),
        4 | 6 => {
            each(close(close(close(words[0], 8, side), 16, 2 * side), 32, 4 * side), side * side)
        }
        12 | 14 => stretches!(4 * side, |word| close(close(word, 16, side), 32, 2 * side)),
        _ => stretches!(2 * side, |word| close(word, 32, side)),
    }
}

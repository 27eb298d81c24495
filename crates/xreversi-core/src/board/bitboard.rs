//! Sets of squares.

use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use crate::board::direction::Direction;
use crate::board::layout::{self, Layout};
use crate::board::size::{BoardSize, S8, Size};
use crate::board::square::Square;
use crate::board::words::{self, SquareSet, Words};

/// Evaluates the body on the bare words of these sets, and gives those of its squares that are on the
/// board. So a run-time size works on no more words than its board has.
macro_rules! on_words {
    ($size:expr, |$($set:ident),*| $body:expr) => {
        on_words!($size, ($($set),*), $body; Packed8, Packed10, Rows16, Rows20, Rows26)
    };
    ($size:expr, $sets:tt, $body:expr; $($layout:ident),*) => {
        match $size.board_size().layout() {
            $(Layout::$layout => on_words!(@ $size, $layout, $sets, $body),)*
        }
    };
    (@ $size:expr, $layout:ident, ($($set:ident),*), $body:expr) => {{
        type Bare = Words<{ Layout::$layout.words() }>;
        $(let $set = Bare::from_slice($set.words.as_ref());)*
        let on_board = $body & Bare::from_slice(layout::whole_board($size.side()));
        Bitboard::from_words($size, &on_board.0)
    }};
}

/// A set of squares on a board.
///
/// `&`, `|`, `^`, `-` and `!` are the set operators. If two run-time sizes differ, the result is
/// on the board of the left operand, without the squares that are off it.
///
/// ```
/// use xreversi_core::{Bitboard, Position, S10};
///
/// let (corners, legal) = (Bitboard::corners(S10), Position::new(S10).legal_squares());
/// assert!((legal & corners).is_empty());
/// assert_eq!((legal | corners).len(), 8);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard<S: Size = BoardSize> {
    pub(crate) words: S::Words,
    pub(crate) size: S,
}

impl<S: Size> Bitboard<S> {
    /// No squares.
    #[inline(always)]
    pub fn empty(size: S) -> Self {
        Self { words: S::Words::default(), size }
    }

    /// Every square of the board.
    #[inline(always)]
    pub fn full(size: S) -> Self {
        Self::from_words(size, layout::whole_board(size.side()))
    }

    /// The four corners.
    #[inline(always)]
    pub fn corners(size: S) -> Self {
        let board = Self::full(size);
        on_words!(size, |board| {
            let between_columns = board.step(Direction::East) & board.step(Direction::West);
            board - between_columns - (board.step(Direction::North) & board.step(Direction::South))
        })
    }

    /// The squares along the four edges, with the corners.
    #[inline(always)]
    pub fn edges(size: S) -> Self {
        let board = Self::full(size);
        on_words!(size, |board| {
            board - (board.step(Direction::NorthWest) & board.step(Direction::SouthEast))
        })
    }

    /// These squares, without any that are off the board.
    pub fn from_squares(size: S, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut set = Self::empty(size);
        set.extend(squares);
        set
    }

    /// The size of the board.
    #[inline(always)]
    pub fn size(&self) -> S {
        self.size
    }

    /// The number of squares in the set.
    #[inline(always)]
    pub fn len(&self) -> usize {
        words::count(self.used_words())
    }

    /// Whether the set has no squares.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.locate(square).is_some_and(|(word, bit)| self.words.as_ref()[word] & bit != 0)
    }

    /// Adds `square`, unless it is off the board.
    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        if let Some((word, bit)) = self.locate(square) {
            self.words.as_mut()[word] |= bit;
        }
    }

    /// Removes `square`, if it is there.
    #[inline]
    pub fn remove(&mut self, square: Square) {
        if let Some((word, bit)) = self.locate(square) {
            self.words.as_mut()[word] &= !bit;
        }
    }

    /// The squares, row by row from `a1`.
    #[inline(always)]
    pub fn iter(&self) -> Squares<S> {
        Squares { set: *self, word: 0, bits: self.words.as_ref()[0] }
    }

    /// Each square, moved by one step. Those that would leave the board are dropped.
    ///
    /// ```
    /// use xreversi_core::{Bitboard, Direction, S20};
    ///
    /// let moved = Bitboard::corners(S20).shifted(Direction::NorthEast);
    /// assert!(moved.iter().eq(["b19".parse()?]));
    /// # Ok::<(), xreversi_core::ParseError>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn shifted(self, direction: Direction) -> Self {
        let set = self;
        on_words!(self.size, |set| set.step(direction))
    }

    /// Every square that is next to one of these, in any of the eight directions. A square of the
    /// set is among them only if it is next to another.
    #[inline(always)]
    #[must_use]
    pub fn neighbors(self) -> Self {
        let set = self;
        on_words!(self.size, |set| set.neighbors())
    }

    /// Those of these discs that are next to an `empty` square.
    #[inline(always)]
    pub(crate) fn beside(self, empty: Self) -> Self {
        let discs = self;
        on_words!(self.size, |discs, empty| discs & empty.around())
    }

    /// Those of these discs, all of one colour, that are found never to flip.
    pub(crate) fn stable(self, empty: Self) -> Self {
        let (discs, board) = (self, Self::full(self.size));
        on_words!(self.size, |discs, empty, board| discs.stable(empty, board))
    }

    /// Copies as many of `words` as this size stores.
    #[inline(always)]
    pub(crate) fn from_words(size: S, words: &[u64]) -> Self {
        Self { words: S::Words::from_slice(words), size }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.size.board_size().layout()
    }

    /// The words that can hold squares: a run-time size stores more than a small board needs.
    #[inline(always)]
    pub(crate) fn used_words(&self) -> &[u64] {
        &self.words.as_ref()[..self.layout().words()]
    }

    /// Compares sets on one board as numbers, with `a1` as the lowest bit.
    #[inline(always)]
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        self.used_words().iter().rev().cmp(other.used_words().iter().rev())
    }

    #[inline(always)]
    fn locate(&self, square: Square) -> Option<(usize, u64)> {
        let bit = self.layout().bit(square);
        self.size.contains(square).then(|| (bit / 64, 1 << (bit % 64)))
    }

    #[cold]
    fn moved_to(self, size: S) -> Self {
        Self::from_squares(size, self)
    }
}

impl Bitboard<S8> {
    /// The set whose squares are the one bits: `a1` is bit 0, `h1` bit 7 and `h8` bit 63.
    #[inline]
    pub const fn from_u64(bits: u64) -> Self {
        Self { words: Words([bits]), size: S8 }
    }

    /// The inverse of [`from_u64`](Self::from_u64).
    #[inline]
    pub const fn to_u64(self) -> u64 {
        self.words.0[0]
    }
}

macro_rules! operators {
    ($($op:ident $method:ident, $assign:ident $assign_method:ident;)*) => {$(
        impl<S: Size> $op for Bitboard<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, mut other: Self) -> Self {
                if self.size != other.size {
                    other = other.moved_to(self.size);
                }
                Self { words: self.words.$method(other.words), size: self.size }
            }
        }

        impl<S: Size> $assign for Bitboard<S> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor, BitXorAssign bitxor_assign;
    Sub sub, SubAssign sub_assign;
}

impl<S: Size> Not for Bitboard<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::full(self.size) - self
    }
}

impl<S: Size> Extend<Square> for Bitboard<S> {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl<S: Size> fmt::Debug for Bitboard<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl<S: Size> IntoIterator for Bitboard<S> {
    type Item = Square;
    type IntoIter = Squares<S>;

    #[inline(always)]
    fn into_iter(self) -> Squares<S> {
        self.iter()
    }
}

impl<S: Size> IntoIterator for &Bitboard<S> {
    type Item = Square;
    type IntoIter = Squares<S>;

    #[inline(always)]
    fn into_iter(self) -> Squares<S> {
        self.iter()
    }
}

/// An iterator over the squares of a [`Bitboard`], row by row from `a1`.
#[derive(Clone, Debug)]
pub struct Squares<S: Size = BoardSize> {
    set: Bitboard<S>,
    word: usize,
    /// What is left of the current word.
    bits: u64,
}

impl<S: Size> Iterator for Squares<S> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let words = self.set.used_words();
        // Saying that one word is always word 0 keeps the index out of the 8x8 loop.
        let mut word = if words.len() == 1 { 0 } else { self.word };
        while self.bits == 0 {
            word += 1;
            self.bits = *words.get(word)?;
            self.word = word;
        }
        let bit = word * 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.set.layout().square(bit))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let later = self.set.used_words().iter().skip(self.word + 1);
        let left = later.chain([&self.bits]).map(|word| word.count_ones() as usize).sum();
        (left, Some(left))
    }
}

impl<S: Size> ExactSizeIterator for Squares<S> {}
impl<S: Size> FusedIterator for Squares<S> {}

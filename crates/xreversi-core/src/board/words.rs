//! Sets of squares as bare words. A bitboard is these with a size. A search holds them bare, and so
//! serves several sizes with one copy of its code.

use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::board::layout::Layout;
use crate::board::square::Square;

/// [`Words`] of any length, for code that is generic over a size rather than over a length.
pub trait SquareSet:
    Copy
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + AsRef<[u64]>
    + AsMut<[u64]>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
{
    /// Copies as many of `words` as fit. Any that are missing are zero.
    fn from_slice(words: &[u64]) -> Self;

    /// Whether there are no squares.
    fn is_empty(&self) -> bool;
}

/// The number of squares in these words.
#[inline(always)]
pub(crate) fn count(words: &[u64]) -> usize {
    let mut sum = 0;
    for word in words {
        sum += word.count_ones() as usize;
    }
    sum
}

/// A set of squares on any board that takes `W` words. It does not know where the board ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Words<const W: usize>(pub [u64; W]);

impl<const W: usize> Words<W> {
    const LAYOUT: Layout = match W {
        1 => Layout::Packed8,
        2 => Layout::Packed10,
        4 => Layout::Rows16,
        12 => Layout::Rows20,
        _ => Layout::Rows26,
    };

    /// No squares.
    pub const NONE: Self = Self([0; W]);
    /// How many bits lie between a square and the one below it.
    pub const STRIDE: usize = Self::bit(Square::at(0, 1));

    /// Where `square` lies.
    #[inline(always)]
    pub const fn bit(square: Square) -> usize {
        Self::LAYOUT.bit(square)
    }

    /// The inverse of [`bit`](Self::bit).
    #[inline(always)]
    pub const fn square(bit: usize) -> Square {
        Self::LAYOUT.square(bit)
    }

    /// The words in which only this bit is set.
    #[inline(always)]
    pub fn only(bit: usize) -> Self {
        Self::from_fn(|w| u64::from(W == 1 || w == bit / 64) << (bit % 64))
    }

    /// Whether this bit is set.
    #[inline(always)]
    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 64 % W] >> (bit % 64) & 1 == 1
    }

    /// The number of squares.
    #[inline(always)]
    pub fn len(&self) -> i32 {
        count(&self.0) as i32
    }

    /// Whether there are no squares.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The squares that are also in `better`, or all of them if none is.
    #[inline(always)]
    pub fn prefer(self, better: Self) -> Self {
        let both = self & better;
        core::hint::select_unpredictable(both.is_empty(), self, both)
    }

    /// Takes out the lowest bit.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        for (w, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = w * 64 + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(bit);
            }
        }
        None
    }

    /// Visits each bit, from the lowest. Words with none are passed over without a branch each.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        let mut words = 0u32;
        for w in 0..W {
            words |= u32::from(self.0[w] != 0) << w;
        }
        while words != 0 {
            let w = (words.trailing_zeros() as usize).min(W - 1);
            let mut word = self.0[w];
            while word != 0 {
                visit(w * 64 + word.trailing_zeros() as usize % 64);
                word &= word - 1;
            }
            words &= words - 1;
        }
    }

    /// The low bits are this row, from column `a`. What lies above them is not specified.
    #[inline(always)]
    pub fn row(&self, row: usize) -> u32 {
        let (w, shift) = (row * Self::STRIDE / 64 % W, row * Self::STRIDE % 64);
        let next = if W == 2 { self.0[W - 1] } else { 0 };
        ((u128::from(next) << 64 | u128::from(self.0[w])) >> shift) as u32
    }

    /// Shifts towards the high bits, by 1 to 63.
    #[inline(always)]
    pub fn up(&self, by: usize) -> Self {
        Self::from_fn(|w| self.0[w] << by | if w > 0 { self.0[w - 1] >> (64 - by) } else { 0 })
    }

    /// Shifts towards the low bits, by 1 to 63.
    #[inline(always)]
    pub fn down(&self, by: usize) -> Self {
        Self::from_fn(|w| self.0[w] >> by | self.0.get(w + 1).map_or(0, |next| next << (64 - by)))
    }

    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::NONE;
        for (w, out) in set.0.iter_mut().enumerate() {
            *out = word(w);
        }
        set
    }
}

impl<const W: usize> SquareSet for Words<W> {
    #[inline(always)]
    fn from_slice(words: &[u64]) -> Self {
        // This compiles to one copy. Word by word, the solver on 16x16 loses its vector code.
        let mut set = Self::NONE;
        set.0.iter_mut().zip(words).for_each(|(to, from)| *to = *from);
        set
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        Words::is_empty(self)
    }
}

impl<const W: usize> Default for Words<W> {
    #[inline(always)]
    fn default() -> Self {
        Self::NONE
    }
}

impl<const W: usize> AsRef<[u64]> for Words<W> {
    #[inline(always)]
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl<const W: usize> AsMut<[u64]> for Words<W> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

macro_rules! operators {
    ($($op:ident $method:ident: $words:expr;)*) => {$(
        impl<const W: usize> $op for Words<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|w| $words(self.0[w], other.0[w]))
            }
        }
    )*};
}

operators! {
    BitAnd bitand: u64::bitand;
    BitOr bitor: u64::bitor;
    BitXor bitxor: u64::bitxor;
    Sub sub: |a: u64, b: u64| a.bitand(!b);
}

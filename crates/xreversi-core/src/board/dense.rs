//! A bitboard with no gaps between its rows, as it is stored and as arrays have it.

use crate::board::bitboard::Bitboard;
use crate::board::layout::for_each_stretch;
use crate::board::size::Size;
use crate::board::square::Square;

impl<S: Size> Bitboard<S> {
    /// Calls `each` with the squares in row order, 64 at a time from the lowest bit.
    #[inline(always)]
    pub(crate) fn for_each_64(&self, mut each: impl FnMut(u64)) {
        let (mut waiting, mut count) = (0u64, 0);
        for_each_stretch(
            self.size.side(),
            self.words.as_ref(),
            #[inline(always)]
            |bits, len| {
                waiting |= bits << count;
                count += len;
                if count >= 64 {
                    each(waiting);
                    count -= 64;
                    waiting = bits.unbounded_shr((len - count) as u32);
                }
            },
        );
        if count > 0 {
            each(waiting);
        }
    }

    /// The inverse of [`for_each_64`](Self::for_each_64), for words with no bit off the board.
    #[inline(always)]
    pub(crate) fn from_64s(size: S, words: &[u64]) -> Self {
        let (side, layout) = (size.side(), size.board_size().layout());
        if layout.has_no_gaps(side) {
            return Self::from_words(size, words);
        }
        let mut set = Self::empty(size);
        for row in 0..side {
            let (word, shift) = (row * side / 64, row * side % 64);
            let next = words.get(word + 1).map_or(0, |next| next.unbounded_shl(64 - shift as u32));
            // With gaps, no row lies in two words.
            let (squares, bit) = (words[word] >> shift | next, layout.bit(Square::at(0, row)));
            set.words.as_mut()[bit / 64] |= (squares & ((1 << side) - 1)) << (bit % 64);
        }
        set
    }
}

//! The three reflections that make every symmetry, on the words of each layout.
//!
//! Nearly all of it is delta swaps, which trade each bit of a mask for the one a fixed distance
//! above it. A reversal swaps halves, then the halves of those, and a transposition swaps the two
//! quarters off the diagonal, then those of every quarter.
//!
//! ```text
//! a b c d     a b i j     a e i m
//! e f g h     e f m n     b f j n
//! i j k l     c d k l     c g k o
//! m n o p     g h o p     d h l p
//! ```

use crate::board::layout::{Layout, MAX_WORDS};

/// Which reflections to make, in the order of the fields.
#[derive(Clone, Copy)]
pub(super) struct Reflections {
    pub(super) transpose: bool,
    pub(super) left_right: bool,
    pub(super) top_bottom: bool,
}

impl Reflections {
    /// `words` are those of a board with this side.
    #[inline(always)]
    pub(super) fn apply(self, side: usize, words: &mut [u64]) {
        match Layout::of(side) {
            Layout::Packed8 => words[0] = self.on_one_word(side, words[0]),
            Layout::Packed10 => [words[0], words[1]] = self.on_10x10(words[0], words[1]),
            Layout::Rows16 => self.on_narrow_rows(side, words),
            Layout::Rows20 | Layout::Rows26 => self.on_wide_rows(side, words),
        }
    }

    #[inline(always)]
    fn on_one_word(self, side: usize, mut word: u64) -> u64 {
        if self.transpose {
            word = delta_swap(word, 0x0000_0000_f0f0_f0f0, 28);
            word = delta_swap(word, 0x0000_cccc_0000_cccc, 14);
            word = delta_swap(word, 0x00aa_00aa_00aa_00aa, 7);
        }
        // A smaller board ends up against the far edge, and is shifted back.
        if self.left_right {
            word = word.reverse_bits().swap_bytes() >> (8 - side);
        }
        if self.top_bottom {
            word = word.swap_bytes() >> (8 * (8 - side));
        }
        word
    }

    /// Works on the top and bottom halves, of five rows each. Five things are reversed by swapping
    /// the pairs on either side of the middle one, and then within each pair.
    #[inline(always)]
    fn on_10x10(self, low: u64, high: u64) -> [u64; 2] {
        /// A bit in the first column of each row.
        const ROWS: u64 = ((1 << 50) - 1) / 0x3ff;
        const LEFT: u64 = ROWS * 0x1f;
        /// The squares of both 5x5 blocks that are `by` to the right of its diagonal.
        const fn above_diagonal(by: u32) -> u64 {
            let diagonal = ((1 << (11 * (5 - by))) - 1) / 0x7ff;
            (diagonal << by) * 0x21
        }

        let (mut top, mut bottom) = (low & ((1 << 50) - 1), low >> 50 | high << 14);
        if self.transpose {
            let traded = (top >> 5 ^ bottom) & LEFT;
            (top, bottom) = (top ^ traded << 5, bottom ^ traded);
        }
        let reflect = |mut half: u64| {
            if self.transpose {
                // These touch no bit in common, so none waits for another.
                let moved = |by| delta_swap(half, above_diagonal(by), 9 * by) ^ half;
                half ^= moved(1) ^ moved(2) ^ moved(3) ^ moved(4);
            }
            if self.left_right {
                half = (half & LEFT) << 5 | half >> 5 & LEFT;
                half = delta_swap(half, ROWS * 0b00011_00011, 3);
                half = delta_swap(half, ROWS * 0b01001_01001, 1);
            }
            if self.top_bottom {
                half = delta_swap(half, (1 << 20) - 1, 30);
                half = delta_swap(half, 0x3ff << 30 | 0x3ff, 10);
            }
            half
        };
        let halves = [reflect(top), reflect(bottom)];
        let [top, bottom] = if self.top_bottom { [halves[1], halves[0]] } else { halves };
        [top | bottom << 50, bottom >> 14]
    }

    /// Treats the board as the corner of 16x16.
    #[inline(always)]
    fn on_narrow_rows(self, side: usize, words: &mut [u64]) {
        let mut rows = [words[0], words[1], words[2], words[3]];
        if self.transpose {
            swap_quarters::<8, 4>(&mut rows, 0x00ff_00ff_00ff_00ff);
            swap_quarters::<4, 4>(&mut rows, 0x0f0f_0f0f_0f0f_0f0f);
            for four in &mut rows {
                *four = delta_swap(delta_swap(*four, 0xcccc_cccc, 30), 0xaaaa_0000_aaaa, 15);
            }
        }
        let reverse_rows = |four: u64| delta_swap(four.rotate_left(32), 0xffff_0000_ffff, 16);
        if self.left_right {
            rows = rows.map(|four| reverse_rows(four.reverse_bits()) >> (16 - side));
        }
        if self.top_bottom {
            let [a, b, c, d] = rows.map(reverse_rows);
            rows = match side {
                12 => [c, b, a, 0],
                14 => [d >> 32 | c << 32, c >> 32 | b << 32, b >> 32 | a << 32, a >> 32],
                _ => [d, c, b, a],
            };
        }
        words[..4].copy_from_slice(&rows);
    }

    /// Treats the board as the corner of 32x32.
    #[inline(always)]
    fn on_wide_rows(self, side: usize, words: &mut [u64]) {
        let used = side / 2;
        let mut rows = [0; MAX_WORDS];
        rows[..used].copy_from_slice(&words[..used]);
        if self.transpose {
            let rows = &mut rows[..];
            swap_quarters::<16, 2>(rows, 0x0000_ffff_0000_ffff);
            swap_quarters::<8, 2>(rows, 0x00ff_00ff_00ff_00ff);
            swap_quarters::<4, 2>(rows, 0x0f0f_0f0f_0f0f_0f0f);
            swap_quarters::<2, 2>(rows, 0x3333_3333_3333_3333);
            for pair in rows {
                *pair = delta_swap(*pair, 0xaaaa_aaaa, 31);
            }
        }
        let rows = &mut rows[..used];
        if self.left_right {
            for pair in &mut *rows {
                *pair = pair.reverse_bits().rotate_left(32) >> (32 - side);
            }
        }
        for (at, word) in words[..used].iter_mut().enumerate() {
            *word = if self.top_bottom { rows[used - 1 - at].rotate_left(32) } else { rows[at] };
        }
    }
}

#[inline(always)]
const fn delta_swap(word: u64, mask: u64, distance: u32) -> u64 {
    let differing = (word ^ word >> distance) & mask;
    word ^ differing ^ differing << distance
}

/// In every block of twice `SIDE` rows and columns, swaps the top right quarter with the bottom
/// left. `left` has the columns of the left quarters.
#[inline(always)]
fn swap_quarters<const SIDE: usize, const ROWS_IN_WORD: usize>(words: &mut [u64], left: u64) {
    for block in words.chunks_exact_mut(2 * SIDE / ROWS_IN_WORD) {
        let (top, bottom) = block.split_at_mut(SIDE / ROWS_IN_WORD);
        for (top, bottom) in top.iter_mut().zip(bottom) {
            let differing = (*top >> SIDE ^ *bottom) & left;
            (*top, *bottom) = (*top ^ differing << SIDE, *bottom ^ differing);
        }
    }
}

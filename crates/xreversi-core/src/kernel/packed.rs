//! One position on a board of up to 10x10, which fits in one or two words.
//!
//! The four words of a vector hold the four axes: row, column and the two diagonals. A step along
//! an axis is a shift by 1, the stride, or the stride plus or minus 1. "Up" is towards the high
//! bits.

use core::ops::{BitAnd, BitOr};

use super::vector::{Kernel, Quad, Vector};

/// What a packed layout of `W` words needs to know about its board.
pub(super) struct Geometry<const W: usize, const SQUARES: usize> {
    /// For each square, the rays that leave it upwards and downwards along each axis.
    rays: [[[[u64; 4]; W]; 2]; SQUARES],
    /// For each axis, the squares that can be inside a run. Leaving out the first and last
    /// columns stops a run from wrapping round to the next row.
    inner: [[u64; 4]; W],
}

/// The 8x8 board, which serves 4x4 and 6x6 too: the squares that they lack are always empty.
pub(super) static BOARD_8: Geometry<1, 64> = Geometry::new();
pub(super) static BOARD_10: Geometry<2, 100> = Geometry::new();

/// With the checks of a debug build a kernel is tens of times larger, and a copy in every caller
/// takes minutes to compile. There each is one function for its layout and instruction set.
macro_rules! out_of_line_in_debug {
    ($k:ident, $kernel:expr) => {
        #[cfg(debug_assertions)]
        $k.run(
            #[inline(always)]
            || $kernel,
        );
        #[cfg(not(debug_assertions))]
        $kernel;
    };
}

impl<const W: usize, const SQUARES: usize> Geometry<W, SQUARES> {
    const SIDE: usize = SQUARES.isqrt();
    const AXES: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    const fn new() -> Self {
        let side = Self::SIDE as isize;
        let mut board = Self { rays: [[[[0; 4]; W]; 2]; SQUARES], inner: [[0; 4]; W] };
        let mut i = 0;
        while i < SQUARES * 4 {
            let (from, axis) = (i / 4, i % 4);
            let (right, down) = Self::AXES[axis];
            let (mut column, mut row) = (from as isize % side, from as isize / side);
            if right == 0 || (0 < column && column < side - 1) {
                board.inner[from / 64][axis] |= 1 << (from % 64);
            }
            while 0 <= column + right && column + right < side && row + down < side {
                (column, row) = (column + right, row + down);
                let to = (row * side + column) as usize;
                board.rays[from][0][to / 64][axis] |= 1 << (to % 64);
                board.rays[to][1][from / 64][axis] |= 1 << (from % 64);
            }
            i += 1;
        }
        board
    }

    /// The shifts that move `n` squares along each axis.
    #[inline(always)]
    const fn steps(n: u64) -> [u64; 4] {
        let stride = Self::SIDE as u64;
        [n, n * stride, n * (stride + 1), n * (stride - 1)]
    }

    /// The empty squares of `board` from which the mover flips a disc.
    #[inline(always)]
    pub(super) fn flipping_squares<K: Kernel>(
        &self,
        k: K,
        [mover, opponent, board]: [&[u64]; 3],
        out: &mut [u64],
    ) {
        out_of_line_in_debug!(k, self.fill_runs(k, mover, opponent, out));
        for w in 0..W {
            out[w] &= board[w] & !(mover[w] | opponent[w]);
        }
    }

    /// A new disc on `bit`, and those that it flips.
    #[inline(always)]
    pub(super) fn changes<K: Kernel>(
        &self,
        k: K,
        mover: &[u64],
        opponent: &[u64],
        bit: usize,
        out: &mut [u64],
    ) {
        out_of_line_in_debug!(k, self.solve_rays(k, mover, opponent, bit, out));
    }

    /// Grows runs from the mover's discs over the opponent's, both ways along each axis.
    ///
    /// ```text
    ///          X O O O O O - -
    /// 2 steps  . r r . . . . .   one square at a time
    /// pairs    . . p p p p . .   an opponent's disc with another behind it
    /// then     . r r r r r . .   two at a time, over pairs
    /// result   . . x x x x x .   one more step; only the last of these is empty
    /// ```
    #[inline(always)]
    fn fill_runs<K: Kernel>(&self, k: K, mover: &[u64], opponent: &[u64], out: &mut [u64]) {
        let (one, two) = (Self::steps(1), Self::steps(2));
        let mover = Boards::<K, W>::splat(k, mover);
        let inner = Boards::splat(k, opponent) & Boards::load(k, &self.inner);
        if const { W == 2 } {
            return Self::fill_two_words(k, mover.words, inner.words).union(out);
        }

        let (mut up, mut down) = (mover.up(one) & inner, mover.down(one) & inner);
        up = up | (up.up(one) & inner);
        down = down | (down.down(one) & inner);
        let pairs_up = inner & inner.up(one);
        let pairs_down = pairs_up.down(one);
        for _ in 0..2 {
            up = up | (up.up(two) & pairs_up);
            down = down | (down.down(two) & pairs_down);
        }
        (up.up(one) | down.down(one)).union(out);
    }

    /// Shifting two words as one takes three shifts. So each word is filled alone, in steps that
    /// double, and what leaves the first seeds the second.
    #[inline(always)]
    fn fill_two_words<K: Kernel>(k: K, mover: [K::Quad; W], inner: [K::Quad; W]) -> Boards<K, W> {
        let (one, back) = Boards::<K, W>::shifts(k, Self::steps(1));
        let (two, four) = (k.quad(Self::steps(2)), k.quad(Self::steps(4)));
        let mut ends = [k.splat(0); W];
        macro_rules! fill {
            ($on:ident $into_next:ident, $first:expr, $second:expr) => {
                let mut entering = [k.splat(0); 2];
                for w in [$first, $second] {
                    let (mover, inner) = (mover[w], inner[w]);
                    let pairs = inner & inner.$on(one);
                    let mut run = (mover.$on(one) | entering[0] | entering[1]) & inner;
                    run = run | (run.$on(one) & inner);
                    run = run | (run.$on(two) & pairs);
                    run = run | (run.$on(four) & pairs & pairs.$on(two));
                    ends[w] = ends[w] | run.$on(one) | entering[1];
                    entering = [mover.$into_next(back), run.$into_next(back)];
                }
            };
        }
        fill!(shl shr, 0, W - 1);
        fill!(shr shl, W - 1, 0);
        Boards { k, words: ends }
    }

    /// Each ray from `bit` flips up to its first blocker, a square without an opponent's disc, if
    /// that blocker is the mover's.
    ///
    /// ```text
    /// ray            * O O X O - X     * is the new disc
    /// blockers       . . . b . b b
    /// blockers - 1   1 1 1 . . b b     upwards, the borrow marks the run
    /// smeared        . . . b b b b     downwards, the run is what the smear leaves
    /// ```
    #[inline(always)]
    fn solve_rays<K: Kernel>(
        &self,
        k: K,
        mover: &[u64],
        opponent: &[u64],
        bit: usize,
        out: &mut [u64],
    ) {
        let (mover, opponent) = (Boards::<K, W>::splat(k, mover), Boards::splat(k, opponent));
        let [up, down] = &self.rays[if W == 1 { bit % SQUARES } else { bit.min(SQUARES - 1) }];

        let ray = Boards::load(k, up);
        let blockers = ray.without(opponent);
        let borrowed = blockers.decrement();
        let anchor = (ray & mover).without(borrowed);
        let flips_up = (ray & opponent & borrowed).unless_empty(anchor);

        let ray = Boards::load(k, down);
        // Seven steps may miss the last square of a ray on 10x10, but no anchor lies past that.
        let run = ray.without(ray.without(opponent).smear(Self::steps(1)));
        let anchor = run.down(Self::steps(1)) & ray & mover;

        (flips_up | run.unless_empty(anchor)).union(out);
        for (word, out) in out[..W].iter_mut().enumerate() {
            *out |= u64::from(W == 1 || bit / 64 == word) << (bit % 64);
        }
    }
}

/// Four boards of `W` words, one for each axis. Vector `w` holds word `w` of all four.
#[derive(Clone, Copy)]
struct Boards<K: Kernel, const W: usize> {
    k: K,
    words: [K::Quad; W],
}

/// Builds boards word by word. A closure would not be sure to inherit the instruction set.
macro_rules! each_word {
    ($k:expr, |$w:ident| $word:expr) => {{
        let mut words = [$k.splat(0); W];
        for $w in 0..W {
            words[$w] = $word;
        }
        Self { k: $k, words }
    }};
}

impl<K: Kernel, const W: usize> Boards<K, W> {
    #[inline(always)]
    fn splat(k: K, board: &[u64]) -> Self {
        each_word!(k, |w| k.splat(board[w]))
    }

    #[inline(always)]
    fn load(k: K, boards: &[[u64; 4]; W]) -> Self {
        each_word!(k, |w| k.quad(boards[w]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each_word!(self.k, |w| self.words[w].without(other.words[w]))
    }

    #[inline(always)]
    fn up(self, steps: [u64; 4]) -> Self {
        let (by, back) = Self::shifts(self.k, steps);
        each_word!(self.k, |w| match w {
            0 => self.words[0].shl(by),
            _ => self.words[w].shl(by) | self.words[w - 1].shr(back),
        })
    }

    #[inline(always)]
    fn down(self, steps: [u64; 4]) -> Self {
        let (by, back) = Self::shifts(self.k, steps);
        each_word!(self.k, |w| match self.words.get(w + 1) {
            None => self.words[w].shr(by),
            Some(next) => self.words[w].shr(by) | next.shl(back),
        })
    }

    #[inline(always)]
    fn shifts(k: K, [a, b, c, d]: [u64; 4]) -> (K::Quad, K::Quad) {
        (k.quad([a, b, c, d]), k.quad([64 - a, 64 - b, 64 - c, 64 - d]))
    }

    /// Subtracts 1 from each board, of at most two words.
    #[inline(always)]
    fn decrement(self) -> Self {
        let ones = self.k.splat(!0);
        each_word!(self.k, |w| match w {
            0 => self.words[0].wrapping_add(ones),
            _ => self.words[w].wrapping_add(ones.without(ones.unless_zero(self.words[0]))),
        })
    }

    /// Copies the highest bit of each board, of at most two words, up to seven steps down.
    #[inline(always)]
    fn smear(self, steps: [u64; 4]) -> Self {
        let k = self.k;
        each_word!(k, |w| match self.words.get(w + 1) {
            None => k.smear(self.words[w], steps, 3),
            Some(&next) => k.smear(self.words[w], steps, 3) | k.splat(!0).unless_zero(next),
        })
    }

    /// Clears the boards for which `test` is empty.
    #[inline(always)]
    fn unless_empty(self, test: Self) -> Self {
        let any = test.words[0] | test.words[W - 1];
        each_word!(self.k, |w| self.words[w].unless_zero(any))
    }

    #[inline(always)]
    fn union(self, out: &mut [u64]) {
        for (out, word) in out.iter_mut().zip(self.words) {
            *out = word.union();
        }
    }
}

impl<K: Kernel, const W: usize> BitAnd for Boards<K, W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        each_word!(self.k, |w| self.words[w] & other.words[w])
    }
}

impl<K: Kernel, const W: usize> BitOr for Boards<K, W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        each_word!(self.k, |w| self.words[w] | other.words[w])
    }
}

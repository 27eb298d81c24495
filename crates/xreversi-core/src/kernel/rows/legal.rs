//! Where the runs end, in all eight directions.
//!
//! The board is folded, so that the low half of a word has a row of the top and the high half its
//! mirror image in the bottom. That word goes into all four of a vector, sheared so that a column
//! or a diagonal keeps to one bit. One sweep in to the fold and back out serves six directions.
//!
//! ```text
//! as it is    shifted by the row    and against it
//! a b c       a b c . .             . . a b c
//! d e f       . d e f .             . d e f .
//! g h i       . . g h i             g h i . .
//! ```

use super::{load, store};
use crate::board::layout::MAX_WORDS;
use crate::kernel::vector::{Kernel, Quad, Vector, align_stack};

/// Leaving out the first and last columns of 16-bit rows stops a run from leaving its row.
const INNER: u64 = 0x7ffe_7ffe_7ffe_7ffe;
const MOST_FOLDS: usize = 13;
const MOST_QUADS: usize = MAX_WORDS / 4;

/// A loop from 0, to at most 13, with no loop in the code. The compiler would not unroll one this
/// long, and only then do the shifts become constants and the rows stay in registers.
#[cfg(not(debug_assertions))]
macro_rules! unrolled {
    ($i:ident < $end:expr, $body:block) => {
        unrolled!($i < $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($i:ident < $end:expr, $body:block, $($n:literal)*) => {$(
        if const { $n < $end } {
            // Through a call, so that the compiler does not check indexes in steps that are skipped.
            let $i: usize = core::convert::identity($n);
            $body
        }
    )*};
}

/// A plain loop: unrolled, the checks of a debug build would be slow to compile.
#[cfg(debug_assertions)]
macro_rules! unrolled {
    ($i:ident < $end:expr, $body:block) => {
        #[allow(clippy::needless_range_loop)]
        for $i in 0..$end $body
    };
}

/// The empty squares of `board` from which the mover flips a disc.
#[inline(always)]
pub(super) fn flipping_squares<K: Kernel, const ROWS: usize, const W: usize>(
    k: K,
    mover: &[u64; W],
    opponent: &[u64; W],
    board: &[u64],
) -> [u64; W] {
    let (mut across, mut out) = ([k.splat(0); MOST_QUADS], [0; W]);
    if const { ROWS == 16 } {
        across[0] = across_narrow_rows(k, load(k, mover, 0), load(k, opponent, 0));
    } else {
        align_stack();
        across = across_wide_rows::<K, ROWS>(k, mover, opponent);
    }
    unrolled!(quad < W / 4, {
        let (mover, opponent) = (load(k, mover, quad), load(k, opponent, quad));
        let apart = if ROWS == 16 { opponent & k.splat(INNER) } else { opponent };
        let ends = across[quad] | along_rows(k, mover, apart, ROWS);
        store(ends & load(k, board, quad).without(mover | opponent), &mut out, quad);
    });
    out
}

/// Each half of a word has two rows of 16 bits, and one shift both picks a row and shears it.
#[inline(always)]
fn across_narrow_rows<K: Kernel>(k: K, mover: K::Quad, opponent: K::Quad) -> K::Quad {
    let mover = mover.shuffled([0, 7, 1, 6, 2, 5, 3, 4]).with_top_quarters_swapped();
    let opponent = opponent.shuffled([0, 7, 1, 6, 2, 5, 3, 4]).with_top_quarters_swapped();
    // The mover's other row stays, but the opponent has no inner disc within its reach.
    const EVEN: u64 = 0x0000_ffff_0000_ffff;
    let even = k.quad([EVEN & INNER, EVEN & INNER, EVEN, EVEN]);
    let mut folds = [[k.splat(0); 2]; MOST_FOLDS];
    unrolled!(word < 4, {
        let (own, other) = (k.splat(mover.words()[word]), k.splat(opponent.words()[word]));
        let (left, right) = narrow_shears(k, word);
        folds[2 * word] = [own.shl(left), (other & even).shl(left)];
        folds[2 * word + 1] = [own.shr(right), (other & even.shl(k.splat(16))).shr(right)];
    });
    let (ends, mut words) = (sweep::<K, 16>(k, &folds), [k.splat(0); 4]);
    unrolled!(word < 4, {
        let (left, right) = narrow_shears(k, word);
        words[word] = ends[2 * word].shr(left) | ends[2 * word + 1].shl(right);
    });
    K::Quad::unions(words).with_top_quarters_swapped().shuffled([0, 2, 4, 6, 7, 5, 3, 1])
}

/// The shift to the left for the even row of a folded word, and to the right for the odd one.
#[inline(always)]
fn narrow_shears<K: Kernel>(k: K, word: usize) -> (K::Quad, K::Quad) {
    let [a, b, c, d] = shears(2 * word + 1, 16);
    (k.quad(shears(2 * word, 16)), k.quad([16 - a, 16 - b, 16 - c, 16 - d]))
}

#[inline(always)]
fn across_wide_rows<K: Kernel, const ROWS: usize>(
    k: K,
    mover: &[u64],
    opponent: &[u64],
) -> [K::Quad; MOST_QUADS] {
    let zero = k.splat(0);
    let (mut folds, mut sides) = ([[zero; 2]; MOST_FOLDS], [[zero; MOST_QUADS]; 2]);
    unrolled!(quad < ROWS.div_ceil(8), {
        (sides[0][quad], sides[1][quad]) = (load(k, mover, quad), load(k, opponent, quad));
    });
    let (mover, opponent) =
        (fold::<K, ROWS, true>(k, &sides[0]), fold::<K, ROWS, true>(k, &sides[1]));
    unrolled!(row < ROWS / 2, {
        let by = shears(row, ROWS);
        folds[row][0] = shear::<K, ROWS>(k, k.splat(mover[row / 4].words()[row % 4]), by);
        folds[row][1] = shear::<K, ROWS>(k, k.splat(opponent[row / 4].words()[row % 4]), by);
    });
    let (ends, mut words) = (sweep::<K, ROWS>(k, &folds), [[zero; 4]; MOST_QUADS]);
    unrolled!(row < ROWS / 2, {
        words[row / 4][row % 4] = unshear::<K, ROWS>(k, ends[row], shears(row, ROWS));
    });
    let mut folded = [zero; MOST_QUADS];
    unrolled!(quad < ROWS.div_ceil(8), {
        folded[quad] = K::Quad::unions(words[quad]);
    });
    fold::<K, ROWS, false>(k, &folded)
}

/// Puts rows of 32 bits in the order first, last, second and so on, or back.
#[inline(always)]
fn fold<K: Kernel, const ROWS: usize, const FOLD: bool>(
    k: K,
    rows: &[K::Quad; MOST_QUADS],
) -> [K::Quad; MOST_QUADS] {
    let mut out = [k.splat(0); MOST_QUADS];
    unrolled!(to < ROWS.div_ceil(8), {
        unrolled!(from < ROWS.div_ceil(8), {
            let (order, wanted) = const { &shuffles(ROWS, FOLD) }[to][from];
            out[to] = out[to] | (rows[from].shuffled(order) & k.quad(wanted));
        });
    });
    out
}

/// For each vector that [`fold`] gives and each that it takes, a shuffle and the halves to keep.
const fn shuffles(rows: usize, fold: bool) -> [[([u8; 8], [u64; 4]); MOST_QUADS]; MOST_QUADS] {
    let (mut table, mut folded) = ([[([0; 8], [0; 4]); MOST_QUADS]; MOST_QUADS], 0);
    while folded < rows {
        let row = if folded % 2 == 0 { folded / 2 } else { rows - 1 - folded / 2 };
        let (to, from) = if fold { (folded, row) } else { (row, folded) };
        let (order, wanted) = &mut table[to / 8][from / 8];
        order[to % 8] = (from % 8) as u8;
        wanted[to % 8 / 2] |= (u32::MAX as u64) << (to % 2 * 32);
        folded += 1;
    }
    table
}

/// Takes the mover's and the opponent's discs in each fold, and gives the ends of the runs there.
#[inline(always)]
#[allow(unused_assignments, reason = "in the last step, once it is unrolled")]
fn sweep<K: Kernel, const ROWS: usize>(
    k: K,
    folds: &[[K::Quad; 2]; MOST_FOLDS],
) -> [K::Quad; MOST_FOLDS] {
    let (mut ends, mut run) = ([k.splat(0); MOST_FOLDS], k.splat(0));
    unrolled!(row < ROWS / 2, {
        if row > 0 {
            (ends[row], run) = (run, (run | folds[row - 1][0]) & folds[row][1]);
        }
    });
    let mut seeds = over_the_fold::<K, ROWS>(k, folds[ROWS / 2 - 1][0]);
    run = over_the_fold::<K, ROWS>(k, run);
    unrolled!(from_the_fold < ROWS / 2, {
        let row = ROWS / 2 - 1 - from_the_fold;
        ends[row] = ends[row] | run;
        (run, seeds) = ((run | seeds) & folds[row][1], folds[row][0]);
    });
    ends
}

/// At the fold the halves trade places, and a diagonal goes on as an anti-diagonal.
#[inline(always)]
fn over_the_fold<K: Kernel, const ROWS: usize>(k: K, squares: K::Quad) -> K::Quad {
    let by = [if ROWS == 16 { 0 } else { ROWS as u64 / 2 }, 0, 0, 0];
    shear::<K, ROWS>(k, unshear::<K, ROWS>(k, squares, by).shuffled([3, 2, 1, 0, 7, 6, 5, 4]), by)
}

/// For the two diagonals, and twice for the columns. Rows of 16 bits leave room for the second
/// diagonal to take up where the first leaves off, so that nothing is shifted at the fold.
#[inline(always)]
const fn shears(row: usize, rows: usize) -> [u64; 4] {
    let most = if rows == 16 { rows } else { rows / 2 } - 1;
    [row as u64, (most - row) as u64, 0, 0]
}

/// Past 20x20 a sheared row outgrows its half, so the word is rotated.
#[inline(always)]
fn shear<K: Kernel, const ROWS: usize>(k: K, words: K::Quad, by: [u64; 4]) -> K::Quad {
    let shifted = words.shl(k.quad(by));
    if ROWS > 20 { shifted | words.shr(rest_of_word(k, by)) } else { shifted }
}

#[inline(always)]
fn unshear<K: Kernel, const ROWS: usize>(k: K, words: K::Quad, by: [u64; 4]) -> K::Quad {
    let shifted = words.shr(k.quad(by));
    if ROWS > 20 { shifted | words.shl(rest_of_word(k, by)) } else { shifted }
}

#[inline(always)]
fn rest_of_word<K: Kernel>(k: K, [a, b, c, d]: [u64; 4]) -> K::Quad {
    k.quad([(64 - a) % 64, (64 - b) % 64, (64 - c) % 64, (64 - d) % 64])
}

/// A carry crosses the runs that lead towards the high bits. The others are filled in steps that
/// double. `opponent` has a gap between its rows.
#[inline(always)]
fn along_rows<K: Kernel>(k: K, mover: K::Quad, opponent: K::Quad, side: usize) -> K::Quad {
    let one = k.splat(1);
    let carried = (mover.shl(one) & opponent).wrapping_add(opponent);

    let (mut run, mut unbroken) = (mover.shr(one) & opponent, opponent);
    let pairs = opponent & opponent.shr(one);
    for doubling in 0..4 {
        let step = k.splat(1 << doubling);
        run = run | (run.shr(step) & unbroken);
        if doubling < 3 {
            unbroken = unbroken & unbroken.shr(step);
        }
    }
    // That reaches 16 squares.
    match side {
        ..=18 => {}
        19..=20 => run = run | (run.shr(k.splat(2)) & pairs),
        _ => run = run | (run.shr(k.splat(8)) & unbroken),
    }
    carried | run.shr(one)
}

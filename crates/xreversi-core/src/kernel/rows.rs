//! One position on a board from 12x12 up, stored as two rows of 32 bits in each word.

use core::hint::select_unpredictable;

use super::vector::{Kernel, Quad, Vector};
use crate::board::layout::MAX_WORDS;
use crate::board::square::Square;

const LOW_ROW: u64 = u32::MAX as u64;
/// Column `a` of both rows of a word.
const FIRST_COLUMN: u64 = 1 << 32 | 1;

/// A loop from 0, to at most 26, with no loop in the code. The compiler would not unroll one this
/// long, and only then do the shifts become constants and the rows stay in registers.
#[cfg(not(debug_assertions))]
macro_rules! unrolled {
    ($i:ident < $end:expr, $body:block) => {
        unrolled!($i < $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25)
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
        for $i in 0..$end $body
    };
}

/// The squares just past a run of the opponent's discs that starts at one of the mover's. The
/// caller keeps the empty ones.
#[inline(always)]
pub(super) fn run_ends<K: Kernel, const ROWS: usize>(
    k: K,
    mover: &[u64],
    opponent: &[u64],
    out: &mut [u64],
) {
    out_of_line::<K, ROWS>(
        k,
        (mover, opponent, out),
        #[inline(always)]
        move |mover, opponent, out| sweep_rows::<K, ROWS>(k, mover, opponent, out),
    );
}

/// A new disc on `square`, and those that it flips.
#[inline(always)]
pub(super) fn changes<K: Kernel, const ROWS: usize>(
    k: K,
    mover: &[u64],
    opponent: &[u64],
    square: Square,
    out: &mut [u64],
) {
    out_of_line::<K, ROWS>(
        k,
        (mover, opponent, out),
        #[inline(always)]
        move |mover, opponent, out| solve_lines::<K, ROWS>(k, mover, opponent, square, out),
    );
}

/// These kernels are too large to gain from inlining. Enabling the instruction set again makes
/// each one function for its layout, however many sizes and callers there are.
#[inline(always)]
fn out_of_line<K: Kernel, const ROWS: usize>(
    k: K,
    (mover, opponent, out): (&[u64], &[u64], &mut [u64]),
    kernel: impl FnOnce(&[u64], &[u64], &mut [u64]),
) {
    // Handing `out` itself over would pin it in memory for the small layouts too.
    let mut result = [0; MAX_WORDS];
    k.run_with(
        (mover, opponent, &mut result),
        #[inline(always)]
        move |mover, opponent, result| {
            let words = 4 * ROWS.div_ceil(8);
            kernel(&mover[..words], &opponent[..words], result);
        },
    );
    let words = 4 * ROWS.div_ceil(8);
    out[..words].copy_from_slice(&result[..words]);
}

/// Each row goes into three words of a vector, shifted so that a column, a diagonal or an
/// anti-diagonal keeps to one bit. One sweep down the rows and one up then serve six directions.
///
/// ```text
/// as it is    shifted by the row    and against it
/// a b c       a b c . .             . . a b c
/// d e f       . d e f .             . d e f .
/// g h i       . . g h i             g h i . .
/// ```
#[inline(always)]
fn sweep_rows<K: Kernel, const ROWS: usize>(
    k: K,
    mover: &[u64],
    opponent: &[u64],
    out: &mut [u64],
) {
    let zero = k.splat(0);
    let (mut movers, mut opponents, mut down) = ([zero; ROWS], [zero; ROWS], [zero; ROWS]);
    unrolled!(row < ROWS, {
        movers[row] = sheared_row(k, mover, row, ROWS);
        opponents[row] = sheared_row(k, opponent, row, ROWS);
        if row > 0 {
            down[row] = (down[row - 1] | movers[row - 1]) & opponents[row];
        }
    });
    let (mut up, mut words) = (zero, [zero; MAX_WORDS]);
    unrolled!(from_bottom < ROWS, {
        let row = ROWS - 1 - from_bottom;
        if from_bottom > 1 {
            up = (up | movers[row + 2]) & opponents[row + 1];
        }
        let ends = (up | down[row.saturating_sub(1)]).shr(shear(k, row, ROWS));
        words[row / 2] = words[row / 2] | ends.shl(k.splat(row as u64 % 2 * 32));
    });

    unrolled!(quad < ROWS.div_ceil(8), {
        let along_rows = row_run_ends(k, load(k, mover, quad), load(k, opponent, quad), ROWS);
        store(K::Quad::unions(words.as_chunks().0[quad]) | along_rows, out, quad);
    });
}

#[inline(always)]
fn shear<K: Kernel>(k: K, row: usize, rows: usize) -> K::Quad {
    k.quad([0, row as u64, (rows - row) as u64, 0])
}

#[inline(always)]
fn sheared_row<K: Kernel>(k: K, board: &[u64], row: usize, rows: usize) -> K::Quad {
    let word = k.splat(board[row / 2]);
    let alone = if row.is_multiple_of(2) { word & k.splat(LOW_ROW) } else { word.shr(k.splat(32)) };
    alone.shl(shear(k, row, rows))
}

/// The ends of the runs along eight rows. A carry crosses the runs that lead towards the high
/// bits. The others are filled in steps that double.
#[inline(always)]
fn row_run_ends<K: Kernel>(k: K, mover: K::Quad, opponent: K::Quad, side: usize) -> K::Quad {
    let one = k.splat(1);
    let carried = (mover.shl(one) & opponent).wrapping_add(opponent);

    let (mut run, mut unbroken) = (mover.shr(one) & opponent, opponent);
    for doubling in 0..(side - 2).next_power_of_two().ilog2() {
        let step = k.splat(1 << doubling);
        run = run | (run.shr(step) & unbroken);
        unbroken = unbroken & unbroken.shr(step);
    }
    carried | run.shr(one)
}

/// Each of the four lines through the square is gathered into one integer, solved there and
/// spread back. A diagonal has each square in a column of its own, so the OR of its rows is the
/// line, and that line in every row, masked, is the diagonal again.
///
/// ```text
/// p . . .
/// . q . .    OR of the rows:  p q r s
/// . . r .
/// . . . s
/// ```
#[inline(always)]
fn solve_lines<K: Kernel, const ROWS: usize>(
    k: K,
    mover: &[u64],
    opponent: &[u64],
    square: Square,
    out: &mut [u64],
) {
    let (column, row) = (square.column() % 32, square.row().min(ROWS - 1));
    let cross = Cross {
        k,
        column: k.splat(column as u64),
        diagonal: &DIAGONALS[0][(column + 32 - row) % 64],
        anti_diagonal: &DIAGONALS[1][(column + row) % 64],
    };
    let row_shift = row % 2 * 32;
    let [own_column, own_diagonal, own_anti] = cross.gather::<ROWS>(mover);
    let [other_column, other_diagonal, other_anti] = cross.gather::<ROWS>(opponent);
    let (own_row, other_row) = (mover[row / 2] >> row_shift, opponent[row / 2] >> row_shift);

    let on_row = (line_flips(own_row as u32, other_row as u32, column) | 1 << column) << row_shift;
    let on_column = line_flips(own_column, other_column, row);
    let on_diagonal = line_flips(own_diagonal, other_diagonal, column);
    let on_anti = line_flips(own_anti, other_anti, column);

    let on_column = k.splat(on_column | on_column >> 1 << 32);
    let on_diagonal = k.splat(on_diagonal * FIRST_COLUMN);
    let on_anti = k.splat(on_anti * FIRST_COLUMN);
    for quad in 0..ROWS.div_ceil(8) {
        let top_rows = top_rows(k, quad);
        let other_words = k.splat(!0).unless_zero(top_rows ^ k.splat(row as u64 & !1));
        let flips = k.splat(on_row).without(other_words)
            | (on_column.shr(top_rows) & k.splat(FIRST_COLUMN)).shl(cross.column)
            | (on_diagonal & load(k, cross.diagonal, quad))
            | (on_anti & load(k, cross.anti_diagonal, quad));
        store(flips, out, quad);
    }
}

/// The column and the diagonals through a square.
struct Cross<K: Kernel> {
    k: K,
    column: K::Quad,
    diagonal: &'static [u64],
    anti_diagonal: &'static [u64],
}

impl<K: Kernel> Cross<K> {
    /// The discs on the column, a bit for each row, and on the diagonals, a bit for each column.
    #[inline(always)]
    fn gather<const ROWS: usize>(&self, board: &[u64]) -> [u32; 3] {
        let k = self.k;
        let mut lines = [k.splat(0); 4];
        for quad in 0..ROWS.div_ceil(8) {
            let rows = load(k, board, quad);
            let column = rows.shr(self.column) & k.splat(FIRST_COLUMN);
            lines[0] = lines[0] | column.shl(top_rows(k, quad));
            lines[1] = lines[1] | (rows & load(k, self.diagonal, quad));
            lines[2] = lines[2] | (rows & load(k, self.anti_diagonal, quad));
        }
        let lines = K::Quad::unions(lines);
        // Fold the odd rows onto the even ones. In the column they lie one bit further on.
        let lines = lines | lines.shr(k.quad([31, 32, 32, 32]));
        let lines = lines.words();
        [lines[0] as u32, lines[1] as u32, lines[2] as u32]
    }
}

/// What a disc on bit `at` of one line flips.
#[inline(always)]
fn line_flips(mover: u32, opponent: u32, at: usize) -> u64 {
    let (mover, opponent, disc) = (u64::from(mover), u64::from(opponent), 1u64 << at);

    let anchor = (opponent + 2 * disc) & mover;
    let up = select_unpredictable(anchor == 0, 0, anchor.wrapping_sub(2 * disc));

    let blockers = !opponent & (disc - 1);
    let anchor = (1 << (blockers | 1).ilog2()) & blockers & mover;
    let down = select_unpredictable(anchor == 0, 0, disc - 2 * anchor);
    up | down
}

/// The first row in each word of a vector.
#[inline(always)]
fn top_rows<K: Kernel>(k: K, quad: usize) -> K::Quad {
    let top = quad as u64 * 8;
    k.quad([top, top + 2, top + 4, top + 6])
}

#[inline(always)]
fn load<K: Kernel>(k: K, board: &[u64], quad: usize) -> K::Quad {
    k.quad(board.as_chunks().0[quad])
}

#[inline(always)]
fn store(vector: impl Quad, board: &mut [u64], quad: usize) {
    board[quad * 4..][..4].copy_from_slice(vector.words());
}

/// The diagonals by `column + 32 - row`, and the anti-diagonals by `column + row`.
static DIAGONALS: [[[u64; MAX_WORDS]; 64]; 2] = {
    let mut table = [[[0; MAX_WORDS]; 64]; 2];
    let mut bit = 0;
    while bit < 26 * 32 {
        let (column, row) = (bit % 32, bit / 32);
        table[0][column + 32 - row][bit / 64] |= 1 << (bit % 64);
        table[1][column + row][bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    table
};

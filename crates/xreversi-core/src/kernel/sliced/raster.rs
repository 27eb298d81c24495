//! Legal squares on a large board, in two passes over the planes.
//!
//! From 12x12 up the planes outgrow the first-level cache, and [`lines`](super::lines) would fetch
//! them once for each axis. A pass in reading order serves the four directions that come from
//! cells already read, and needs only the runs of one row. The same pass backwards serves the rest.
//!
//! ```text
//! \ | /
//! - * .     the runs that reach a cell in the first pass
//! . . .
//! ```

use super::grid::{Grid, MAX_SIDE, pairs, pairs_mut};
use crate::kernel::vector::Vector;

/// The runs of the opponent's discs that have reached a cell of the row before.
#[derive(Clone, Copy)]
struct Runs<V> {
    column: V,
    diagonal: V,
    anti_diagonal: V,
}

/// Writes the empty squares from which the mover flips a disc.
#[inline(always)]
pub(crate) fn legal<V: Vector>(zero: V, grid: &Grid, mover: &[V], opponent: &[V], legal: &mut [V]) {
    let mut runs = [Runs { column: zero, diagonal: zero, anti_diagonal: zero }; MAX_SIDE];
    pass::<V, true>(zero, grid, &mut runs, [mover, opponent], legal);
    pass::<V, false>(zero, grid, &mut runs, [mover, opponent], legal);
}

/// The words are those of the first pass. In the second, above is below and left is right.
#[inline(always)]
fn pass<V: Vector, const FIRST: bool>(
    zero: V,
    grid: &Grid,
    runs: &mut [Runs<V>],
    [mover, opponent]: [&[V]; 2],
    legal: &mut [V],
) {
    let (width, height) = grid.dimensions();
    let nth = |n: usize, of: usize| if FIRST { n } else { of - 1 - n };
    let (runs, count) = (pairs_mut(runs, 0, width), width / 2);
    let (near, far) = (nth(0, 2), nth(1, 2));

    // The first row has nothing above it.
    let first = nth(0, height) * width;
    let (mut along, mut left) = (zero, zero);
    for at in (0..width).map(|column| first + nth(column, width)) {
        let (own, other) = (mover[at], opponent[at]);
        legal[at] = if FIRST { along } else { (along | legal[at]).without(own | other) };
        (along, left) = ((along | left) & other, own);
    }
    if !FIRST {
        runs.fill([Runs { column: zero, diagonal: zero, anti_diagonal: zero }; 2]);
    }

    let mut above = pairs(mover, first, width);
    for row in 1..height {
        let first = nth(row, height) * width;
        let (mover, opponent) = (pairs(mover, first, width), pairs(opponent, first, width));
        let legal = pairs_mut(legal, first, width);
        // The runs that come from the left and from above it, and the mover's discs there.
        let (mut along, mut diagonal, mut left, mut above_left) = (zero, zero, zero, zero);
        macro_rules! step {
            ([$pair:expr][$cell:expr], $anti_diagonal:expr, $above_right:expr) => {
                let (own, other) = (mover[$pair][$cell], opponent[$pair][$cell]);
                let (was, straight_above) = (runs[$pair][$cell], above[$pair][$cell]);
                let (anti_diagonal, legal) = ($anti_diagonal, &mut legal[$pair][$cell]);
                let ends = along | diagonal | was.column | anti_diagonal;
                *legal = if FIRST { ends } else { (ends | *legal).without(own | other) };
                runs[$pair][$cell] = Runs {
                    column: (was.column | straight_above) & other,
                    diagonal: (diagonal | above_left) & other,
                    anti_diagonal: (anti_diagonal | $above_right) & other,
                };
                (along, diagonal) = ((along | left) & other, was.diagonal);
                (left, above_left) = (own, straight_above);
            };
        }
        for next in 1..count {
            let (pair, next) = (nth(next - 1, count), nth(next, count));
            step!([pair][near], runs[pair][far].anti_diagonal, above[pair][far]);
            step!([pair][far], runs[next][near].anti_diagonal, above[next][near]);
        }
        let pair = nth(count - 1, count);
        step!([pair][near], runs[pair][far].anti_diagonal, above[pair][far]);
        step!([pair][far], zero, zero);
        let _ = (along, diagonal, left, above_left);
        above = mover;
    }
}

//! Legal squares on a large board, in two passes over the planes.
//!
//! From 12x12 up a line outgrows the registers, and [`lines`](super::lines) would fetch the planes
//! twice for each axis. A pass in reading order serves the four directions that come from cells
//! already read. The same pass backwards serves the rest.
//!
//! Two rows go together, so only every second row's runs are stored. The lower row is a step
//! behind, as it needs the cell above it and to the right.
//!
//! ```text
//! . \ | /      the stored runs
//! . - a .      the upper row
//! - b . .      the lower row
//! ```

use core::mem::MaybeUninit;

use super::grid::{Grid, MAX_SIDE};
use crate::kernel::vector::Vector;

/// What a row hands down at one column. A front is a disc of the mover's, or a run from one.
#[derive(Clone, Copy)]
struct Fronts<V> {
    /// The fronts that lead into this column of the next row.
    column: V,
    diagonal: V,
    anti_diagonal: V,
    /// The lanes in which any of them is a run.
    ends: V,
}

/// Writes the empty squares from which the mover flips a disc.
#[inline(always)]
pub(crate) fn legal<V: Vector>(zero: V, grid: &Grid, mover: &[V], opponent: &[V], legal: &mut [V]) {
    let (width, height) = grid.dimensions();
    assert!((4..=MAX_SIDE).contains(&width) && width % 2 == 0 && height % 2 == 0);
    assert!(mover.len().min(opponent.len()).min(legal.len()) >= width * height);
    let planes = (mover.as_ptr(), opponent.as_ptr(), legal.as_mut_ptr());
    // SAFETY: the dimensions and the planes were just checked.
    unsafe {
        pass::<V, true>(zero, (width, height), planes);
        pass::<V, false>(zero, (width, height), planes);
    }
}

/// The words are those of the first pass. In the second, above is below and left is right.
///
/// # Safety
///
/// The planes have `width * height` cells. Both are even, and the width is from 4 to `MAX_SIDE`.
#[inline(always)]
unsafe fn pass<V: Vector, const FIRST: bool>(
    zero: V,
    (width, height): (usize, usize),
    (mover, opponent, legal): (*const V, *const V, *mut V),
) {
    // There is a spare column on each side.
    let mut stored = [const { MaybeUninit::<Fronts<V>>::uninit() }; MAX_SIDE + 2];
    let stored = stored.as_mut_ptr().cast::<Fronts<V>>().wrapping_add(1);
    let (start, step) = if FIRST { (0, 1) } else { ((width * height) as isize - 1, -1) };
    let none = Fronts { column: zero, diagonal: zero, anti_diagonal: zero, ends: zero };
    // SAFETY: every cell is within two rows of `first`, and the spare columns are only written.
    unsafe {
        for column in 0..width {
            stored.add(column).write(none);
        }
        for pair in 0..height / 2 {
            let first = start + step * (2 * pair * width) as isize;
            // Notes the runs that end on a cell, and gives its discs.
            macro_rules! visit {
                ($nth:expr, $ends:expr) => {{
                    let (cell, ends) = (first + step * ($nth) as isize, $ends);
                    let (own, other) = (*mover.offset(cell), *opponent.offset(cell));
                    let legal = legal.offset(cell);
                    *legal = if FIRST { ends } else { (ends | *legal).without(own | other) };
                    (own, other)
                }};
            }
            // The fronts along the two rows, and the upper one's run.
            let (mut along, mut along_run) = ([zero; 2], zero);
            // What is known so far for the lower row's present column, and for its next.
            let (mut near, mut far) = (none, none);
            // The ends in the row below that, likewise.
            let (mut near_ends, mut far_ends) = (zero, zero);
            macro_rules! upper {
                ($column:expr) => {{
                    let above = &*stored.add($column);
                    let (own, other) = visit!($column, above.ends | along_run);
                    along_run = along[0] & other;
                    along[0] = along_run | own;
                    let run = above.anti_diagonal & other;
                    let below = Fronts { anti_diagonal: run | own, ends: near.ends | run, ..near };
                    let run = above.column & other;
                    near = Fronts { column: run | own, ends: far.ends | run, ..far };
                    let run = above.diagonal & other;
                    far = Fronts { diagonal: run | own, ends: run, ..none };
                    below
                }};
            }
            macro_rules! lower {
                ($column:expr, $above:expr) => {{
                    let (above, below): (Fronts<V>, _) = ($above, stored.add($column));
                    let (own, other) = visit!(width + $column, above.ends);
                    let run = along[1] & other;
                    (along[1], near.ends) = (run | own, near.ends | run);
                    let run = above.anti_diagonal & other;
                    (*below.sub(1)).anti_diagonal = run | own;
                    (*below.sub(1)).ends = near_ends | run;
                    let run = above.column & other;
                    ((*below).column, near_ends) = (run | own, far_ends | run);
                    let run = above.diagonal & other;
                    ((*below.add(1)).diagonal, far_ends) = (run | own, run);
                }};
            }
            upper!(0);
            lower!(0, upper!(1));
            for columns in 1..width / 2 {
                lower!(2 * columns - 1, upper!(2 * columns));
                lower!(2 * columns, upper!(2 * columns + 1));
            }
            lower!(width - 1, near);
            (*stored.add(width - 1)).ends = near_ends;
            let _ = (along, along_run, near, far, far_ends);
        }
    }
}

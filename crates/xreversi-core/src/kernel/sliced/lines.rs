//! The rules on boards up to 10x10, as sweeps along every line.
//!
//! One recurrence does all the work. A run goes on through a square if it, or a seed, was on the
//! square before: `run[i] = (run[i - 1] | seeds[i - 1]) & through[i]`. It is swept both ways.
//!
//! ```text
//! line        - O O X O - O -
//! anchored    . a a . a . . .    seeds: the mover's discs; through: the opponent's
//! legal       m . . . . m . .    empty, and next to an anchored disc
//! new disc    * . . . . . . .
//! flips       . f f . . . . .    seeds: the new disc; through: the anchored discs
//! ```
//!
//! The 8x8 and 10x10 boards are unrolled whole, since their lines are too short for loops.

use super::grid::{Axis, Grid, Line};
use crate::kernel::vector::Vector;

/// Runs the body for each line of the grid, in order.
macro_rules! for_each_line {
    ($line:ident in $grid:ident $body:block) => {
        // Unrolled, the checks of a debug build would take minutes to compile.
        match $grid.dimensions() {
            #[cfg(not(debug_assertions))]
            (8, 8) => for_each_line!(@ $line $body 8: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
                25 26 27 28 29 30 31 32 33 34 35 36 37),
            #[cfg(not(debug_assertions))]
            (10, 10) => for_each_line!(@ $line $body 10: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
                24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49),
            _ => for &$line in $grid.lines() $body,
        }
    };
    (@ $line:ident $body:block $side:literal: $($number:literal)*) => {{$(
        let $line = const { Line::of($side, $number) };
        $body
    )*}};
}

/// Writes the legal squares, and if asked the anchored runs, line after line, for [`flips`].
#[inline(always)]
pub(crate) fn legal<V: Vector, const KEEP_RUNS: bool>(
    zero: V,
    grid: &Grid,
    mover: &[V],
    opponent: &[V],
    legal: &mut [V],
    anchored: &mut [[V; 2]],
) {
    assert!(mover.len().min(opponent.len()).min(legal.len()) >= grid.cells());
    assert!(!KEEP_RUNS || anchored.len() >= grid.inner_cells());
    let (mover, opponent, legal) = (mover.as_ptr(), opponent.as_ptr(), legal.as_mut_ptr());
    let mut anchored = anchored.as_mut_ptr();
    for_each_line!(line in grid {
        // SAFETY: the planes cover the grid, and each line takes its own share of `anchored`.
        unsafe { anchored = legal_on::<V, KEEP_RUNS>(zero, line, mover, opponent, legal, anchored) }
    });
    let _ = anchored;
}

/// Returns where the next line's anchored runs go.
///
/// # Safety
///
/// The planes hold the cells of `line`. If runs are kept, `anchored` has room for its inner cells.
#[inline(always)]
unsafe fn legal_on<V: Vector, const KEEP_RUNS: bool>(
    zero: V,
    line: Line,
    mover: *const V,
    opponent: *const V,
    legal: *mut V,
    mut anchored: *mut [V; 2],
) -> *mut [V; 2] {
    let (step, mut runs) = (line.step(), [zero; 2]);
    // SAFETY: an inner cell's neighbours are on the line.
    unsafe {
        if line.axis == Axis::Column {
            for i in 0..line.len() {
                *legal.add(line.cell(i)) = zero;
            }
        }
        for i in 1..line.len() - 1 {
            let (out, back) = (line.cell(i), line.cell(line.len() - 1) - i * step);
            runs[0] = (runs[0] | *mover.add(out - step)) & *opponent.add(out);
            runs[1] = (runs[1] | *mover.add(back + step)) & *opponent.add(back);
            *legal.add(out + step) = *legal.add(out + step) | runs[0];
            *legal.add(back - step) = *legal.add(back - step) | runs[1];
            if KEEP_RUNS {
                *anchored = runs;
                anchored = anchored.add(1);
            }
        }
        if line.axis == Axis::Row {
            for cell in line.cell(0)..line.cell(0) + line.len() {
                *legal.add(cell) =
                    (*legal.add(cell)).without(*mover.add(cell) | *opponent.add(cell));
            }
        }
    }
    anchored
}

/// Writes each lane's new disc, which is legal or absent, and the discs that it flips.
#[inline(always)]
pub(crate) fn flips<V: Vector>(
    zero: V,
    grid: &Grid,
    anchored: &[[V; 2]],
    discs: &[V],
    changed: &mut [V],
) {
    assert!(discs.len().min(changed.len()) >= grid.cells() && anchored.len() >= grid.inner_cells());
    let (mut anchored, discs, changed) = (anchored.as_ptr(), discs.as_ptr(), changed.as_mut_ptr());
    for_each_line!(line in grid {
        // SAFETY: the planes cover the grid, and each line takes its own share of `anchored`.
        unsafe { anchored = flips_on(zero, line, anchored, discs, changed) }
    });
    let _ = anchored;
}

/// Follows the anchored runs back from their far ends, and returns where the next line's are.
///
/// # Safety
///
/// The planes hold the cells of `line`, and `anchored` its inner cells.
#[inline(always)]
unsafe fn flips_on<V: Vector>(
    zero: V,
    line: Line,
    anchored: *const [V; 2],
    discs: *const V,
    changed: *mut V,
) -> *const [V; 2] {
    let (step, inner, mut runs) = (line.step(), line.len() - 2, [zero; 2]);
    // SAFETY: an inner cell's neighbours are on the line.
    unsafe {
        if line.axis == Axis::Column {
            for i in 0..line.len() {
                *changed.add(line.cell(i)) = *discs.add(line.cell(i));
            }
        }
        for i in 1..inner + 1 {
            let (out, back) = (line.cell(i), line.cell(line.len() - 1) - i * step);
            let [anchored_behind, anchored_ahead] = *anchored.add(inner - i);
            runs[0] = (runs[0] | *discs.add(out - step)) & anchored_ahead;
            runs[1] = (runs[1] | *discs.add(back + step)) & anchored_behind;
            *changed.add(out) = *changed.add(out) | runs[0];
            *changed.add(back) = *changed.add(back) | runs[1];
        }
        anchored.add(inner)
    }
}

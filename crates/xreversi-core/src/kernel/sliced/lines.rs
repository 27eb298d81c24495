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

use core::cell::Cell;
use core::sync::atomic::{Ordering, compiler_fence};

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

/// Writes the legal squares, and if asked the anchored runs, line after line, for [`play`].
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

/// The mover's and the opponent's planes, before a move and after it.
pub(crate) type Turn<'a, V> = [[&'a [Cell<V>]; 2]; 2];

/// Plays each lane's new disc, which is legal or absent. `changed` is only room to work in.
#[inline(always)]
pub(crate) fn play<V: Vector>(
    zero: V,
    grid: &Grid,
    anchored: &[[V; 2]],
    (discs, changed): (&[V], &mut [V]),
    turn: Turn<V>,
) {
    assert!(discs.len().min(changed.len()) >= grid.cells() && anchored.len() >= grid.inner_cells());
    assert!(turn.as_flattened().iter().all(|plane| plane.len() >= grid.cells()));
    let (mut anchored, discs, changed) = (anchored.as_ptr(), discs.as_ptr(), changed.as_mut_ptr());
    for_each_line!(line in grid {
        // SAFETY: the planes cover the grid, and each line takes its own share of `anchored`.
        unsafe { anchored = play_on(zero, line, anchored, discs, changed, turn) }
    });
    let _ = anchored;
}

/// Follows the anchored runs back from their far ends, and returns where the next line's are. The
/// columns come first and start `changed`, and the rows come last and make the turn.
///
/// # Safety
///
/// The planes hold the cells of `line`, and `anchored` its inner cells.
#[inline(always)]
unsafe fn play_on<V: Vector>(
    zero: V,
    line: Line,
    anchored: *const [V; 2],
    discs: *const V,
    changed: *mut V,
    [before, after]: Turn<V>,
) -> *const [V; 2] {
    let (last, mut runs, mut flips) = (line.len() - 1, [zero; 2], [zero; 10]);
    // Or the compiler carries vectors from line to line, and runs out of registers.
    compiler_fence(Ordering::SeqCst);
    // SAFETY: an inner cell's neighbours are on the line.
    unsafe {
        for i in 1..last {
            let [anchored_behind, anchored_ahead] = *anchored.add(last - 1 - i);
            runs[0] = (runs[0] | *discs.add(line.cell(i - 1))) & anchored_ahead;
            runs[1] = (runs[1] | *discs.add(line.cell(last + 1 - i))) & anchored_behind;
            flips[i] = flips[i] | runs[0];
            flips[last - i] = flips[last - i] | runs[1];
        }
        for (i, &flips) in flips[..=last].iter().enumerate() {
            let cell = line.cell(i);
            match line.axis {
                Axis::Column => *changed.add(cell) = *discs.add(cell) | flips,
                Axis::Row => {
                    let changed = *changed.add(cell) | flips;
                    let mover = before[0].get_unchecked(cell).get();
                    let opponent = before[1].get_unchecked(cell).get();
                    after[0].get_unchecked(cell).set(opponent.without(changed));
                    after[1].get_unchecked(cell).set(mover | changed);
                }
                _ if i == 0 || i == last => {}
                _ => *changed.add(cell) = *changed.add(cell) | flips,
            }
        }
        anchored.add(last - 1)
    }
}

//! The rules on boards up to 10x10, as sweeps along every line.
//!
//! A run goes on through a square if it, or a seed, was on the square before. Each line is swept
//! both ways while it is in registers.
//!
//! ```text
//! line        - O O X O - O -
//! anchored    . a a . a . . .    seeds: the mover's discs; through: the opponent's
//! legal       m . . . . m . .    empty, and next to an anchored disc
//! new disc    * . . . . . . .
//! changed     c c c . . . . .    seeds: the new disc; through: the anchored discs
//! ```
//!
//! A run that touches the new disc can be anchored only at its other end, so one set of anchored
//! discs serves both ways.

use core::hint::black_box;
use core::sync::atomic::{Ordering, compiler_fence};

use super::block::Turn;
use super::grid::{Axis, Grid, Line};
use crate::kernel::vector::Vector;

const LONGEST: usize = 10;

/// Runs the body for each line of the grid, in order.
///
/// Each line is unrolled. The columns and the rows stay loops of lines, which keeps a whole ply
/// within the processor's cache of decoded instructions.
macro_rules! for_each_line {
    ($line:ident in $grid:ident $body:block) => {
        // Unrolled, the checks of a debug build would take minutes to compile.
        #[cfg(debug_assertions)]
        for &$line in black_box($grid.lines()) $body
        #[cfg(not(debug_assertions))]
        match $grid.dimensions() {
            (4, 4) => for_each_line!(@ $line $body 4: 0 1 2 3 4 5),
            (6, 6) => for_each_line!(@ $line $body 6: 0 1 2 3 4 5 6 7 8 9 10 11 12 13),
            (8, 8) => for_each_line!(@ $line $body 8: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21),
            (10, 10) => for_each_line!(@ $line $body 10: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
                24 25 26 27 28 29),
            _ => unreachable!("a larger board has no lines"),
        }
    };
    (@ $line:ident $body:block $side:literal: $($diagonal:literal)*) => {{
        for column in 0..black_box($side) {
            let $line = Line::column($side, column);
            $body
        }
        $(
            let $line = const { Line::diagonal($side, $diagonal) };
            $body
        )*
        for row in 0..black_box($side) {
            let $line = Line::row($side, row);
            $body
        }
    }};
}

/// Writes the legal squares, and if asked the anchored discs, line after line, for [`play`].
#[inline(always)]
pub(crate) fn legal<V: Vector, const KEEP_RUNS: bool>(
    zero: V,
    grid: &Grid,
    mover: &[V],
    opponent: &[V],
    legal: &mut [V],
    anchored: &mut [V],
) {
    assert!(mover.len().min(opponent.len()).min(legal.len()) >= grid.cells());
    assert!(!grid.is_large());
    assert!(!KEEP_RUNS || anchored.len() >= grid.inner_cells());
    let (mover, opponent, legal) = (mover.as_ptr(), opponent.as_ptr(), legal.as_mut_ptr());
    let mut anchored = anchored.as_mut_ptr();
    for_each_line!(line in grid {
        // SAFETY: the planes cover the grid, and each line takes its own share of `anchored`.
        unsafe { anchored = legal_on::<V, KEEP_RUNS>(zero, line, mover, opponent, legal, anchored) }
    });
    let _ = anchored;
}

/// Returns where the next line's anchored discs go. The columns come first and start `legal`, and
/// the rows come last and take the occupied squares out.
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
    anchored: *mut V,
) -> *mut V {
    let (last, mut others, mut outward) = (line.len() - 1, [zero; LONGEST], [zero; LONGEST]);
    forget_loads();
    // SAFETY: every index is on the line, and only inner cells are anchored.
    unsafe {
        for i in 1..last {
            others[i] = *opponent.add(line.cell(i));
            outward[i] = (outward[i - 1] | *mover.add(line.cell(i - 1))) & others[i];
        }
        if last > 6 {
            forget_loads();
        }
        let (mut run, mut behind) = (zero, zero);
        for i in (0..last + 1).rev() {
            let (cell, is_inner) = (line.cell(i), 0 < i && i < last);
            // Sixteen registers do not hold all of the longest line.
            let is_held = is_inner && (last < 9 || i > 3);
            let (own, other) =
                (*mover.add(cell), if is_held { others[i] } else { *opponent.add(cell) });
            let ends = if i > 1 { run | outward[i - 1] } else { run };
            match line.axis {
                Axis::Column => *legal.add(cell) = ends,
                Axis::Row => *legal.add(cell) = (*legal.add(cell) | ends).without(own | other),
                Axis::Diagonal if last == 2 && i == 1 => {}
                Axis::Diagonal => *legal.add(cell) = *legal.add(cell) | ends,
            }
            if is_inner {
                run = (run | behind) & other;
                if KEEP_RUNS {
                    *anchored.add(i - 1) = run | outward[i];
                }
            }
            behind = own;
        }
        if KEEP_RUNS { anchored.add(last - 1) } else { anchored }
    }
}

/// Plays each lane's new disc, which is legal or absent. `changed` is only room to work in.
#[inline(always)]
pub(crate) fn play<V: Vector>(
    zero: V,
    grid: &Grid,
    anchored: &[V],
    (discs, changed): (&[V], &mut [V]),
    turn: Turn<V>,
) {
    assert!(discs.len().min(changed.len()) >= grid.cells() && anchored.len() >= grid.inner_cells());
    assert!(!grid.is_large());
    assert!(turn.as_flattened().iter().all(|plane| plane.len() >= grid.cells()));
    let (mut anchored, discs, changed) = (anchored.as_ptr(), discs.as_ptr(), changed.as_mut_ptr());
    for_each_line!(line in grid {
        // SAFETY: the planes cover the grid, and each line takes its own share of `anchored`.
        unsafe { anchored = play_on(zero, line, anchored, discs, changed, turn) }
    });
    let _ = anchored;
}

/// Grows the new disc over the anchored ones, and returns where the next line's are. The columns
/// come first and start `changed`, and the rows come last and make the turn.
///
/// # Safety
///
/// The planes hold the cells of `line`, and `anchored` its inner cells.
#[inline(always)]
unsafe fn play_on<V: Vector>(
    zero: V,
    line: Line,
    anchored: *const V,
    discs: *const V,
    changed: *mut V,
    [before, after]: Turn<V>,
) -> *const V {
    let (last, mut through, mut outward) = (line.len() - 1, [zero; LONGEST], [zero; LONGEST]);
    forget_loads();
    // SAFETY: every index is on the line, and only inner cells are anchored.
    unsafe {
        outward[0] = *discs.add(line.cell(0));
        for i in 1..last {
            through[i] = *anchored.add(i - 1);
            outward[i] = *discs.add(line.cell(i)) | (outward[i - 1] & through[i]);
        }
        forget_loads();
        let mut grown = *discs.add(line.cell(last));
        for i in (0..last + 1).rev() {
            let (cell, is_inner) = (line.cell(i), 0 < i && i < last);
            if is_inner {
                let is_held = last < 9 || i > 3;
                let through = if is_held { through[i] } else { *anchored.add(i - 1) };
                grown = outward[i] | (grown & through);
            } else if i == 0 {
                grown = *discs.add(cell);
            }
            match line.axis {
                Axis::Column => *changed.add(cell) = grown,
                Axis::Row => {
                    let changed = *changed.add(cell) | if is_inner { grown } else { zero };
                    let mover = before[0].get_unchecked(cell).get();
                    let opponent = before[1].get_unchecked(cell).get();
                    after[0].get_unchecked(cell).set(opponent.without(changed));
                    after[1].get_unchecked(cell).set(mover | changed);
                }
                Axis::Diagonal if is_inner => *changed.add(cell) = *changed.add(cell) | grown,
                Axis::Diagonal => {}
            }
        }
        anchored.add(last - 1)
    }
}

/// Without this, the compiler keeps whatever it has loaded for later, and runs out of registers.
#[inline(always)]
fn forget_loads() {
    compiler_fence(Ordering::SeqCst);
}

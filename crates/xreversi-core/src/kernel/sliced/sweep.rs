//! The rules, as sweeps along every line of the board.
//!
//! One recurrence does all the work. A run goes on through a square if it, or a seed, was on the
//! square before: `run[i] = (run[i - 1] | seeds[i - 1]) & through[i]`. It is swept both ways.
//!
//! ```text
//! line        - O O X O - O -
//! anchored    . a a . a . . .    seeds: the mover's discs; through: the opponent's
//! ends        e e e e e e . .    next to an anchored disc; the empty ones are the legal moves
//! new disc    * . . . . . . .
//! flips       . f f . . . . .    seeds: the new disc; through: the anchored discs
//! ```
//!
//! Each length of line is unrolled apart, so that its runs stay in registers.

use super::grid::{Grid, Line};
use crate::kernel::Vector;

/// Adds the squares next to an anchored run to `ends`.
#[inline(always)]
pub(super) fn mark_ends<V: Vector>(
    grid: &Grid,
    zero: V,
    mover: &[V],
    opponent: &[V],
    ends: &mut [V],
) {
    sweep(grid, zero, MarkEnds { mover, opponent, ends, anchored: None });
}

/// As [`mark_ends`], and keeps the anchored runs, line after line, for [`mark_flips`].
#[inline(always)]
pub(super) fn mark_ends_and_runs<V: Vector>(
    grid: &Grid,
    zero: V,
    mover: &[V],
    opponent: &[V],
    ends: &mut [V],
    anchored: &mut [V],
) {
    sweep(grid, zero, MarkEnds { mover, opponent, ends, anchored: Some(anchored) });
}

/// Adds what each lane's new disc flips to `flips`.
#[inline(always)]
pub(super) fn mark_flips<V: Vector>(
    grid: &Grid,
    zero: V,
    anchored: &[V],
    discs: &[V],
    flips: &mut [V],
) {
    sweep(grid, zero, MarkFlips { anchored, discs, flips });
}

trait Sweep<V> {
    /// Whether the planes have `cells` vectors, and the anchored runs `inner_cells`.
    fn holds(&self, cells: usize, inner_cells: usize) -> bool;

    /// Sweeps a line of `N` cells, whose anchored runs start at `kept`.
    ///
    /// # Safety
    ///
    /// `holds` is true for more than the last cell of the line, and for `kept + N - 2`.
    unsafe fn line<const N: usize>(&mut self, line: Line, kept: usize, zero: V);
}

#[inline(always)]
fn sweep<V: Vector>(grid: &Grid, zero: V, mut sweep: impl Sweep<V>) {
    assert!(sweep.holds(grid.cells(), grid.inner_cells()));
    let mut kept = 0;
    for &line in grid.lines() {
        macro_rules! by_length {
            ($($n:literal)*) => {
                match line.len {
                    // SAFETY: the planes cover the grid, which keeps its lines inside itself, and
                    // `inner_cells` is the sum that `kept` is counting up to.
                    $($n => unsafe { sweep.line::<$n>(line, kept, zero) },)*
                    _ => {}
                }
            };
        }
        by_length!(3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26);
        kept += usize::from(line.len) - 2;
    }
}

#[inline(always)]
fn cell(line: Line, i: usize) -> usize {
    usize::from(line.first) + usize::from(line.step) * i
}

struct MarkEnds<'a, V> {
    mover: &'a [V],
    opponent: &'a [V],
    ends: &'a mut [V],
    anchored: Option<&'a mut [V]>,
}

impl<V: Vector> Sweep<V> for MarkEnds<'_, V> {
    #[inline(always)]
    fn holds(&self, cells: usize, inner_cells: usize) -> bool {
        self.mover.len().min(self.opponent.len()).min(self.ends.len()) >= cells
            && self.anchored.as_ref().is_none_or(|anchored| anchored.len() >= inner_cells)
    }

    #[inline(always)]
    unsafe fn line<const N: usize>(&mut self, line: Line, kept: usize, zero: V) {
        let (mover, opponent, ends) =
            (self.mover.as_ptr(), self.opponent.as_ptr(), self.ends.as_mut_ptr());
        // SAFETY: only cells of the line and its `N - 2` kept runs are touched.
        unsafe {
            let mut forward = [zero; N];
            for i in 1..N - 1 {
                let seeded = forward[i - 1] | *mover.add(cell(line, i - 1));
                forward[i] = seeded & *opponent.add(cell(line, i));
            }
            let mut backward = zero;
            for i in (0..N).rev() {
                let end = ends.add(cell(line, i));
                *end = *end | backward | forward[i.saturating_sub(1)];
                if 0 < i && i < N - 1 {
                    let seeded = backward | *mover.add(cell(line, i + 1));
                    backward = seeded & *opponent.add(cell(line, i));
                    if let Some(anchored) = &mut self.anchored {
                        *anchored.get_unchecked_mut(kept + i - 1) = forward[i] | backward;
                    }
                }
            }
        }
    }
}

struct MarkFlips<'a, V> {
    anchored: &'a [V],
    discs: &'a [V],
    flips: &'a mut [V],
}

impl<V: Vector> Sweep<V> for MarkFlips<'_, V> {
    #[inline(always)]
    fn holds(&self, cells: usize, inner_cells: usize) -> bool {
        self.discs.len().min(self.flips.len()) >= cells && self.anchored.len() >= inner_cells
    }

    #[inline(always)]
    unsafe fn line<const N: usize>(&mut self, line: Line, kept: usize, zero: V) {
        let (discs, flips) = (self.discs.as_ptr(), self.flips.as_mut_ptr());
        // SAFETY: only cells of the line and its `N - 2` kept runs are touched.
        unsafe {
            let anchored = self.anchored.as_ptr().add(kept);
            let mut forward = [zero; N];
            for i in 1..N - 1 {
                forward[i] =
                    (forward[i - 1] | *discs.add(cell(line, i - 1))) & *anchored.add(i - 1);
            }
            let mut backward = zero;
            for i in (1..N - 1).rev() {
                backward = (backward | *discs.add(cell(line, i + 1))) & *anchored.add(i - 1);
                let flip = flips.add(cell(line, i));
                *flip = *flip | forward[i] | backward;
            }
        }
    }
}

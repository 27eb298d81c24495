//! Moves on a large board, through the four lines that cross at each lane's new disc.
//!
//! Each row, column and diagonal has a vector of the lanes whose disc is on it. Masked by those,
//! the planes fold into four lines, which are solved and unfolded again. That reads two planes
//! twice, where the anchored runs of [`lines`](super::lines) take eight more.
//!
//! ```text
//! a . . .     lane 0 has its disc on a, b, c, d       line   a b c d   in lane 0
//! p b . .     lane 1 has its disc on p, q, r                 . p q r   in lane 1
//! . q c .
//! . . r d
//! ```

use core::cell::Cell;

use super::grid::{Grid, MAX_SIDE, pairs, pairs_mut};
use crate::kernel::vector::Vector;

/// A square of one of the four lines.
#[derive(Clone, Copy)]
struct Point<V> {
    mover: V,
    opponent: V,
    flips: V,
}

#[derive(Clone)]
pub(crate) struct Cross<V> {
    zero: V,
    /// For each row, the lanes that may have a square there for [`aim_at_first`](Self::aim_at_first).
    untried: [V; MAX_SIDE],
    /// The lanes whose disc is on each row.
    rows: [V; MAX_SIDE],
    columns: [V; MAX_SIDE],
    /// By `column + height - row`.
    diagonals: [V; 2 * MAX_SIDE],
    /// By `column + row`.
    anti_diagonals: [V; 2 * MAX_SIDE],
    /// The disc's row, by column.
    along: [Point<V>; MAX_SIDE],
    /// Its column, diagonal and anti-diagonal, by row.
    across: [[Point<V>; MAX_SIDE]; 3],
}

impl<V: Vector> Cross<V> {
    pub(crate) fn new(zero: V) -> Self {
        let line = [Point { mover: zero, opponent: zero, flips: zero }; MAX_SIDE];
        Self {
            zero,
            untried: [zero; MAX_SIDE],
            rows: [zero; MAX_SIDE],
            columns: [zero; MAX_SIDE],
            diagonals: [zero; 2 * MAX_SIDE],
            anti_diagonals: [zero; 2 * MAX_SIDE],
            along: line,
            across: [line; 3],
        }
    }

    /// Aims at each lane's disc, which is legal or absent.
    #[inline(always)]
    pub(crate) fn aim(&mut self, grid: &Grid, discs: &[V]) {
        let (width, height) = grid.dimensions();
        self.clear(grid);
        for row in 0..height {
            self.aim_in_row(grid, row, &discs[row * width..]);
        }
    }

    /// Comes before the first [`aim_at_first`](Self::aim_at_first) in a plane.
    #[inline(always)]
    pub(crate) fn begin(&mut self, all_lanes: V) {
        self.untried.fill(all_lanes);
    }

    /// Takes each lane's first square out of `untried` and aims at it. Returns the lanes that had
    /// one. They lie in a few rows, and only those are read.
    #[inline(always)]
    pub(crate) fn aim_at_first(&mut self, grid: &Grid, untried: &mut [V], discs: &mut [V]) -> V {
        let ((width, height), mut taken) = (grid.dimensions(), self.zero);
        self.clear(grid);
        for row in 0..height {
            if self.untried[row].without(taken).is_zero() {
                self.rows[row] = self.zero;
                continue;
            }
            let mut left = self.zero;
            for (untried, disc) in untried[row * width..][..width].iter_mut().zip(&mut *discs) {
                (*disc, *untried, taken) =
                    (untried.without(taken), *untried & taken, taken | *untried);
                left = left | *untried;
            }
            self.untried[row] = left;
            self.aim_in_row(grid, row, discs);
        }
        taken
    }

    #[inline(always)]
    fn clear(&mut self, grid: &Grid) {
        let (width, height) = grid.dimensions();
        self.columns[..width].fill(self.zero);
        self.diagonals[..width + height].fill(self.zero);
        self.anti_diagonals[..width + height].fill(self.zero);
    }

    #[inline(always)]
    fn aim_in_row(&mut self, grid: &Grid, row: usize, discs: &[V]) {
        let ((width, height), mut lanes) = (grid.dimensions(), self.zero);
        let (discs, columns) = (pairs(discs, 0, width), pairs_mut(&mut self.columns, 0, width));
        let diagonals = pairs_mut(&mut self.diagonals, height - row, width);
        let anti_diagonals = pairs_mut(&mut self.anti_diagonals, row, width);
        for pair in 0..width / 2 {
            for (at, disc) in discs[pair].into_iter().enumerate() {
                lanes = lanes | disc;
                columns[pair][at] = columns[pair][at] | disc;
                diagonals[pair][at] = diagonals[pair][at] | disc;
                anti_diagonals[pair][at] = anti_diagonals[pair][at] | disc;
            }
        }
        self.rows[row] = lanes;
    }

    /// Plays the discs that were aimed at. Both pairs are a mover and an opponent.
    #[inline(always)]
    pub(crate) fn play(&mut self, grid: &Grid, before: [&[Cell<V>]; 2], after: [&[Cell<V>]; 2]) {
        let (width, height) = grid.dimensions();
        self.fold(width, height, before);
        solve(self.zero, &mut self.along[..width], &self.columns[..width]);
        for line in &mut self.across {
            solve(self.zero, &mut line[..height], &self.rows[..height]);
        }
        self.unfold(width, height, before, after);
    }

    #[inline(always)]
    fn fold(&mut self, width: usize, height: usize, [mover, opponent]: [&[Cell<V>]; 2]) {
        let along = pairs_mut(&mut self.along, 0, width);
        let columns = pairs(&self.columns, 0, width);
        for point in along.as_flattened_mut() {
            (point.mover, point.opponent) = (self.zero, self.zero);
        }
        // Upwards, so that the rows that are unfolded first are still in the cache.
        for row in (0..height).rev() {
            let mover = pairs(mover, row * width, width);
            let opponent = pairs(opponent, row * width, width);
            let diagonals = pairs(&self.diagonals, height - row, width);
            let anti_diagonals = pairs(&self.anti_diagonals, row, width);
            let (mut own, mut other) = ([self.zero; 3], [self.zero; 3]);
            for pair in 0..width / 2 {
                for at in 0..2 {
                    let lanes = [columns[pair][at], diagonals[pair][at], anti_diagonals[pair][at]];
                    for line in 0..3 {
                        own[line] = own[line] | (mover[pair][at].get() & lanes[line]);
                        other[line] = other[line] | (opponent[pair][at].get() & lanes[line]);
                    }
                }
            }
            for line in 0..3 {
                let point = &mut self.across[line][row];
                (point.mover, point.opponent) = (own[line], other[line]);
            }
            let lanes = self.rows[row];
            if lanes.is_zero() {
                continue;
            }
            for pair in 0..width / 2 {
                for (at, point) in along[pair].iter_mut().enumerate() {
                    point.mover = point.mover | (mover[pair][at].get() & lanes);
                    point.opponent = point.opponent | (opponent[pair][at].get() & lanes);
                }
            }
        }
    }

    #[inline(always)]
    fn unfold(&self, width: usize, height: usize, before: [&[Cell<V>]; 2], after: [&[Cell<V>]; 2]) {
        let (along, columns) = (pairs(&self.along, 0, width), pairs(&self.columns, 0, width));
        for row in 0..height {
            let [mover, opponent, next_mover, next_opponent] =
                [before[0], before[1], after[0], after[1]];
            let first = row * width;
            let (mover, opponent) = (pairs(mover, first, width), pairs(opponent, first, width));
            let next_mover = pairs(next_mover, first, width);
            let next_opponent = pairs(next_opponent, first, width);
            let diagonals = pairs(&self.diagonals, height - row, width);
            let anti_diagonals = pairs(&self.anti_diagonals, row, width);
            let lanes = self.rows[row];
            // The column has the new disc as well.
            let on_column = self.across[0][row].flips | lanes;
            let (on_diagonal, on_anti) = (self.across[1][row].flips, self.across[2][row].flips);
            for pair in 0..width / 2 {
                for at in 0..2 {
                    let changed = (along[pair][at].flips & lanes)
                        | (on_column & columns[pair][at])
                        | (on_diagonal & diagonals[pair][at])
                        | (on_anti & anti_diagonals[pair][at]);
                    let (own, other) = (mover[pair][at].get(), opponent[pair][at].get());
                    next_mover[pair][at].set(other.without(changed));
                    next_opponent[pair][at].set(own | changed);
                }
            }
        }
    }
}

/// A disc flips if its run reaches the new disc at one end and one of the mover's at the other.
#[inline(always)]
fn solve<V: Vector>(zero: V, line: &mut [Point<V>], discs: &[V]) {
    let (mut anchored, mut reached, mut anchor, mut disc) = (zero, zero, zero, zero);
    for (point, &next_disc) in line.iter_mut().zip(discs) {
        anchored = (anchored | anchor) & point.opponent;
        reached = (reached | disc) & point.opponent;
        (anchor, disc) = (point.mover, next_disc);
        // Every disc of a run has the same end behind it, so two bits tell the way back which it
        // is: `flips` for the new disc, and `mover` and `opponent` together for an anchor.
        (point.mover, point.flips) = (point.mover | anchored, reached);
    }
    (anchored, reached, anchor, disc) = (zero, zero, zero, zero);
    for (point, &next_disc) in line.iter_mut().zip(discs).rev() {
        anchored = (anchored | anchor) & point.opponent;
        reached = (reached | disc) & point.opponent;
        (anchor, disc) = (point.mover.without(point.opponent), next_disc);
        point.flips = (point.flips & anchored) | (reached & point.mover);
    }
}

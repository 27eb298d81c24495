//! Moves on a large board, through the four lines that cross at each lane's new disc.
//!
//! Each row, column and diagonal has a vector of the lanes whose disc is on it. Masked by those,
//! the planes fold into four lines, which are solved and unfolded again. That reads two planes
//! twice, where the anchored discs of [`lines`](super::lines) take four more.
//!
//! ```text
//! a . . .     lane 0 has its disc on a, b, c, d       line   a b c d   in lane 0
//! p b . .     lane 1 has its disc on p, q, r                 . p q r   in lane 1
//! . q c .
//! . . r d
//! ```

use core::cell::Cell;
use core::ops::Range;

use super::block::Turn;
use super::grid::{Grid, MAX_SIDE, pairs, pairs_mut};
use super::pick::Squares;
use crate::kernel::vector::Vector;

/// The squares of one of the four lines.
#[derive(Clone, Copy)]
struct Folded<V> {
    mover: [V; MAX_SIDE],
    opponent: [V; MAX_SIDE],
    flips: [V; MAX_SIDE],
}

#[derive(Clone)]
pub(crate) struct Cross<V> {
    zero: V,
    /// The lanes whose disc is on each diagonal, by `column + height - row`.
    diagonals: [V; 2 * MAX_SIDE],
    /// The same by `column + row`.
    anti_diagonals: [V; 2 * MAX_SIDE],
    /// The disc's row, by column.
    along: Folded<V>,
    /// Its column, diagonal and anti-diagonal, by row.
    across: [Folded<V>; 3],
    /// The rows that must be written even if the move changes nothing there. The others still hold
    /// what an earlier move from the same planes left.
    stale: Range<usize>,
}

impl<V: Vector> Cross<V> {
    pub(crate) fn new(zero: V) -> Self {
        let (line, diagonals) = ([zero; MAX_SIDE], [zero; 2 * MAX_SIDE]);
        let line = Folded { mover: line, opponent: line, flips: line };
        let (anti_diagonals, stale) = (diagonals, 0..MAX_SIDE);
        Self { zero, diagonals, anti_diagonals, along: line, across: [line; 3], stale }
    }

    /// Says that the planes are not those of the last move, as it left them.
    #[inline(always)]
    pub(crate) fn forget_planes(&mut self) {
        self.stale = 0..MAX_SIDE;
    }

    /// Plays the `discs`, which are legal.
    #[inline(always)]
    pub(crate) fn play(&mut self, grid: &Grid, discs: &Squares<V>, turn: Turn<V>) {
        let (width, height) = grid.dimensions();
        assert!(width <= MAX_SIDE && height <= MAX_SIDE);
        let band = self.aim((width, height), discs);
        let rows = self.fold((width, height), band, discs, turn[0]);
        solve(self.zero, &mut self.along, &discs.columns, 0..width);
        for line in &mut self.across {
            solve(self.zero, line, &discs.rows, rows.clone());
        }
        // Upwards, as the rows that were folded last are still in the cache.
        for row in (0..height / 2).rev().map(|pair| 2 * pair) {
            if rows.contains(&row) || self.stale.contains(&row) {
                self.unfold((width, height), (row, rows.contains(&row)), discs, turn);
            }
        }
        self.stale = rows;
    }

    /// Finds the diagonals of the discs, and returns the pairs of rows that have any.
    #[inline(always)]
    fn aim(&mut self, (width, height): (usize, usize), discs: &Squares<V>) -> Range<usize> {
        self.diagonals[..width + height].fill(self.zero);
        self.anti_diagonals[..width + height].fill(self.zero);
        let (columns, mut band) = (pairs(&discs.columns, 0, width), height..height);
        for (pair, &[upper, lower]) in pairs(&discs.rows, 0, height).iter().enumerate() {
            if (upper | lower).is_zero() {
                continue;
            }
            let row = 2 * pair;
            band = band.start.min(row)..row + 2;
            let lines = [
                (&mut self.diagonals[height - row - 1..], lower, upper),
                (&mut self.anti_diagonals[row..], upper, lower),
            ];
            for (lines, near, far) in lines {
                let mut carried = self.zero;
                for (lines, &[left, right]) in pairs_mut(lines, 0, width).iter_mut().zip(columns) {
                    lines[0] = lines[0] | (left & near) | carried;
                    lines[1] = lines[1] | (right & near) | (left & far);
                    carried = right & far;
                }
                lines[width] = lines[width] | carried;
            }
        }
        band
    }

    /// Folds the `band` of rows, and the pairs of rows on both sides as far as any run from a disc
    /// reaches. Returns all those rows.
    #[inline(always)]
    fn fold(
        &mut self,
        (width, height): (usize, usize),
        band: Range<usize>,
        discs: &Squares<V>,
        sides: [&[Cell<V>]; 2],
    ) -> Range<usize> {
        self.along.mover[..width].fill(self.zero);
        self.along.opponent[..width].fill(self.zero);
        for row in band.clone() {
            self.fold_row::<true>((width, height), row, discs, sides);
        }
        let (mut rows, mut runs) = (band.clone(), [self.zero; 3]);
        for row in band.clone().rev() {
            runs = self.follow(runs, row, discs);
        }
        while rows.start > 0 && !(runs[0] | runs[1] | runs[2]).is_zero() {
            for row in (rows.start - 2..rows.start).rev() {
                self.fold_row::<false>((width, height), row, discs, sides);
                runs = self.follow(runs, row, discs);
            }
            rows.start -= 2;
        }
        runs = [self.zero; 3];
        for row in band {
            runs = self.follow(runs, row, discs);
        }
        while rows.end < height && !(runs[0] | runs[1] | runs[2]).is_zero() {
            for row in rows.end..rows.end + 2 {
                self.fold_row::<false>((width, height), row, discs, sides);
                runs = self.follow(runs, row, discs);
            }
            rows.end += 2;
        }
        rows
    }

    /// Takes the runs from the discs on through a row that has been folded.
    #[inline(always)]
    fn follow(&self, mut runs: [V; 3], row: usize, discs: &Squares<V>) -> [V; 3] {
        for (run, line) in runs.iter_mut().zip(&self.across) {
            *run = (*run & line.opponent[row]) | discs.rows[row];
        }
        runs
    }

    #[inline(always)]
    fn fold_row<const HAS_DISCS: bool>(
        &mut self,
        (width, height): (usize, usize),
        row: usize,
        discs: &Squares<V>,
        [mover, opponent]: [&[Cell<V>]; 2],
    ) {
        let (mover, opponent) =
            (pairs(mover, row * width, width), pairs(opponent, row * width, width));
        let (columns, on_row) = (pairs(&discs.columns, 0, width), discs.rows[row]);
        let diagonals = pairs(&self.diagonals, height - row, width);
        let anti_diagonals = pairs(&self.anti_diagonals, row, width);
        let along_mover = pairs_mut(&mut self.along.mover, 0, width);
        let along_opponent = pairs_mut(&mut self.along.opponent, 0, width);
        let (mut owns, mut others) = ([self.zero; 3], [self.zero; 3]);
        for pair in 0..width / 2 {
            for at in 0..2 {
                let (own, other) = (mover[pair][at].get(), opponent[pair][at].get());
                let lanes = [columns[pair][at], diagonals[pair][at], anti_diagonals[pair][at]];
                for line in 0..3 {
                    owns[line] = owns[line] | (own & lanes[line]);
                    others[line] = others[line] | (other & lanes[line]);
                }
                if HAS_DISCS {
                    along_mover[pair][at] = along_mover[pair][at] | (own & on_row);
                    along_opponent[pair][at] = along_opponent[pair][at] | (other & on_row);
                }
            }
        }
        for line in 0..3 {
            self.across[line].mover[row] = owns[line];
            self.across[line].opponent[row] = others[line];
        }
    }

    /// Makes the turn in a pair of rows, from `row`.
    #[inline(always)]
    fn unfold(
        &self,
        (width, height): (usize, usize),
        (row, is_changed): (usize, bool),
        discs: &Squares<V>,
        [before, after]: Turn<V>,
    ) {
        let first = row * width;
        let (mover, opponent) =
            (&before[0][first..][..2 * width], &before[1][first..][..2 * width]);
        let next_mover = &after[0][first..][..2 * width];
        let next_opponent = &after[1][first..][..2 * width];
        // SAFETY: each of the four has two rows.
        let turn = |cell: usize, changed: Option<V>| unsafe {
            let (own, other) =
                (mover.get_unchecked(cell).get(), opponent.get_unchecked(cell).get());
            let changed = changed.unwrap_or(self.zero);
            next_mover.get_unchecked(cell).set(other.without(changed));
            next_opponent.get_unchecked(cell).set(own | changed);
        };
        if !is_changed {
            for pair in 0..width {
                turn(2 * pair, None);
                turn(2 * pair + 1, None);
            }
            return;
        }
        let (along, columns) =
            (pairs(&self.along.flips, 0, width), pairs(&discs.columns, 0, width));
        // Each diagonal of one row is the other row's of the column before.
        let diagonals = pairs(&self.diagonals, height - row, width);
        let anti_diagonals = pairs(&self.anti_diagonals, row + 1, width);
        let (mut diagonal, mut anti) = (self.diagonals[height - row - 1], self.anti_diagonals[row]);
        let [on_column, on_diagonal, on_anti] = &self.across;
        let mut rows = [[self.zero; 4]; 2];
        for (row, lanes) in (row..).zip(&mut rows) {
            // The column has the new disc as well.
            let on_row = discs.rows[row];
            *lanes =
                [on_row, on_column.flips[row] | on_row, on_diagonal.flips[row], on_anti.flips[row]];
        }
        let [upper, lower] = rows;
        for pair in 0..width / 2 {
            for at in 0..2 {
                let (along, column) = (along[pair][at], columns[pair][at]);
                let (next_diagonal, next_anti) = (diagonals[pair][at], anti_diagonals[pair][at]);
                let straight = (along & upper[0]) | (column & upper[1]);
                turn(
                    2 * pair + at,
                    Some(straight | (next_diagonal & upper[2]) | (anti & upper[3])),
                );
                let straight = (along & lower[0]) | (column & lower[1]);
                let changed = straight | (diagonal & lower[2]) | (next_anti & lower[3]);
                turn(width + 2 * pair + at, Some(changed));
                (diagonal, anti) = (next_diagonal, next_anti);
            }
        }
    }
}

/// A disc flips if its run reaches the new disc at one end and one of the mover's at the other.
#[inline(always)]
fn solve<V: Vector>(zero: V, line: &mut Folded<V>, discs: &[V], squares: Range<usize>) {
    let (mover, opponent) = (&mut line.mover[squares.clone()], &line.opponent[squares.clone()]);
    let (flips, discs) = (&mut line.flips[squares.clone()], &discs[squares]);
    // On the way out, `mover` gains the runs from the mover's discs, and `flips` has those from the
    // new disc. On the way back, each meets the run from the other kind.
    let (mut anchored, mut reached) = (zero, zero);
    for at in 0..mover.len() {
        (anchored, flips[at]) = (mover[at] | (anchored & opponent[at]), reached & opponent[at]);
        (mover[at], reached) = (anchored, flips[at] | discs[at]);
    }
    (anchored, reached) = (zero, zero);
    for at in (0..mover.len()).rev() {
        (anchored, reached) = (anchored & opponent[at], reached & opponent[at]);
        flips[at] = (flips[at] & anchored) | (reached & mover[at]);
        (anchored, reached) = (anchored | mover[at], reached | discs[at]);
    }
}

//! Drawing one square of a plane in each lane.
//!
//! The squares are counted row by row. The first row at which the count passes the number drawn
//! has the square. That row is folded out of the plane, and the count goes on through it.
//!
//! ```text
//! row     squares      count     drawn: 3
//! 0       . x . x      2
//! 1       x . X x      5         the first past 3, so number 3 - 2 of this row
//! 2       . . x .      6
//! ```

use super::grid::{Grid, MAX_SIDE};
use super::numbers::{MAX_DIGITS, Numbers};
use super::random::RandomStreams;
use crate::kernel::vector::{Kernel, Vector};

/// At most one square in each lane, as the lanes that have theirs on each row and each column.
#[derive(Clone)]
pub(crate) struct Squares<V> {
    pub(crate) rows: [V; MAX_SIDE],
    pub(crate) columns: [V; MAX_SIDE],
}

impl<V: Vector> Squares<V> {
    pub(crate) fn none(zero: V) -> Self {
        Self { rows: [zero; MAX_SIDE], columns: [zero; MAX_SIDE] }
    }
}

#[derive(Clone)]
pub(crate) struct Picker<V> {
    /// The squares up to the end of each row.
    counts: [[V; MAX_DIGITS]; MAX_SIDE],
}

impl<V: Vector> Picker<V> {
    pub(crate) fn new(zero: V) -> Self {
        Self { counts: [[zero; MAX_DIGITS]; MAX_SIDE] }
    }

    /// Draws one of each lane's squares in `plane`, and returns the lanes that have any.
    #[inline(always)]
    pub(crate) fn draw<K: Kernel<Lanes = V>>(
        &mut self,
        k: K,
        grid: &Grid,
        plane: &[V],
        random: &mut RandomStreams<K>,
        picked: &mut Squares<V>,
    ) -> V {
        // A plane is never full, so 8x8 needs only six digits.
        match grid.dimensions().0 {
            side @ ..8 => self.draw_with::<K, 6, 3>(k, side, plane, random, picked),
            8 => self.draw_with::<K, 6, 3>(k, 8, plane, random, picked),
            10 => self.draw_with::<K, 7, 4>(k, 10, plane, random, picked),
            side => self.draw_with::<K, MAX_DIGITS, 5>(k, side, plane, random, picked),
        }
    }

    /// A count of the plane has so many `DIGITS`, and the number of a column so many `IN_ROW`.
    #[inline(always)]
    fn draw_with<K: Kernel<Lanes = V>, const DIGITS: usize, const IN_ROW: usize>(
        &mut self,
        k: K,
        side: usize,
        plane: &[V],
        random: &mut RandomStreams<K>,
        picked: &mut Squares<V>,
    ) -> V {
        let (zero, counts) = (k.lanes(0), &mut self.counts[..side]);
        let mut count = Numbers([zero; DIGITS]);
        for (cells, so_far) in plane.chunks_exact(side).zip(&mut *counts) {
            count.add_squares(cells);
            so_far[..DIGITS].copy_from_slice(&count.0);
        }

        // A count is past the number drawn if adding it to that number's complement overflows.
        let mut complement = random.below(&count).0;
        for digit in &mut complement {
            *digit = *digit ^ k.lanes(!0);
        }
        let (mut passed, mut before) = (zero, Numbers([zero; IN_ROW]));
        for row in 0..side {
            let mut overflow = zero;
            for (&a, &b) in complement.iter().zip(&counts[row]) {
                overflow = (a & b) | ((a | b) & overflow);
            }
            (picked.rows[row], passed) = (overflow.without(passed), overflow);
            if row > 0 {
                for (digit, &above) in before.0.iter_mut().zip(&counts[row - 1]) {
                    *digit = *digit | (above & picked.rows[row]);
                }
            }
        }

        before.add(zero, &complement);
        let (rows, columns) = (&picked.rows[..side], &mut picked.columns[..side]);
        for (pair, columns) in columns.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let mut line = [zero; 2];
            for (cells, &lanes) in plane.chunks_exact(side).zip(rows) {
                let [left, right] = cells.as_chunks().0[pair];
                line = [line[0] | (left & lanes), line[1] | (right & lanes)];
            }
            *columns = [before.add_one(0, line[0]), before.add_one(0, line[1])];
        }
        passed
    }
}

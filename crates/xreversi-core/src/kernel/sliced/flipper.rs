//! Choosing a square in each lane and playing it, in the way that suits the board.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::block::Turn;
use super::cross::Cross;
use super::grid::{Grid, MAX_SIDE, pairs, pairs_mut};
use super::lines;
use super::pick::Squares;
use crate::board::size::BoardSize;
use crate::kernel::vector::{Kernel, Vector};

#[derive(Clone)]
pub(crate) enum Flipper<V> {
    /// The new discs, the changed squares, and the anchored discs, which fill less than three planes.
    Lines(Vec<V>),
    Cross(Box<Crossing<V>>),
}

#[derive(Clone)]
pub(crate) struct Crossing<V> {
    discs: Squares<V>,
    /// For each row, the lanes that may have a square there for [`Flipper::choose_next`].
    untried: [V; MAX_SIDE],
    cross: Cross<V>,
}

impl<V: Vector> Flipper<V> {
    pub(crate) fn new(zero: V, size: BoardSize) -> Self {
        if Grid::is_for_large(size) {
            let (discs, untried) = (Squares::none(zero), [zero; MAX_SIDE]);
            return Self::Cross(Box::new(Crossing { discs, untried, cross: Cross::new(zero) }));
        }
        Self::Lines(vec![zero; 5 * size.squares()])
    }

    /// Where the anchored discs go, if a move needs them.
    #[inline(always)]
    pub(crate) fn anchored(&mut self) -> Option<&mut [V]> {
        match self {
            Self::Lines(planes) => Some(split(planes).2),
            Self::Cross(_) => None,
        }
    }

    /// Chooses these squares, each of which is legal.
    #[inline(always)]
    pub(crate) fn choose(&mut self, grid: &Grid, squares: &Squares<V>) {
        let side = grid.dimensions().0;
        match self {
            Self::Cross(crossing) => {
                crossing.discs.clone_from(squares);
                crossing.cross.forget_planes();
            }
            Self::Lines(planes) => {
                let discs = split(planes).0;
                let columns = pairs(&squares.columns, 0, side);
                for (discs, &row) in discs.chunks_exact_mut(side).zip(&squares.rows) {
                    for (discs, &[left, right]) in discs.as_chunks_mut().0.iter_mut().zip(columns) {
                        *discs = [left & row, right & row];
                    }
                }
            }
        }
    }

    /// Comes before the first [`choose_next`](Self::choose_next) from a plane, and again if the
    /// planes that a move wrote have been changed since.
    #[inline(always)]
    pub(crate) fn begin(&mut self, all_lanes: V) {
        if let Self::Cross(crossing) = self {
            crossing.untried.fill(all_lanes);
            crossing.cross.forget_planes();
        }
    }

    /// Chooses each lane's first square of `untried`, and takes it out. Returns the lanes that had
    /// one.
    #[inline(always)]
    pub(crate) fn choose_next(&mut self, zero: V, grid: &Grid, untried: &mut [V]) -> V {
        let discs = match self {
            Self::Cross(crossing) => return crossing.choose_next(zero, grid, untried),
            Self::Lines(planes) => split(planes).0.as_chunks_mut::<4>().0,
        };
        let mut taken = zero;
        for (untried, discs) in untried.as_chunks_mut::<4>().0.iter_mut().zip(discs) {
            for (untried, disc) in untried.iter_mut().zip(discs) {
                *disc = take_first(untried, &mut taken);
            }
        }
        taken
    }

    /// The body of [`Sweeps::sweep_play`](super::sweep::Sweeps::sweep_play).
    #[inline(always)]
    pub(crate) fn play<K: Kernel<Lanes = V>>(&mut self, k: K, grid: &Grid, turn: Turn<V>) {
        match self {
            Self::Cross(crossing) => k.run(
                #[inline(always)]
                || crossing.cross.play(grid, &crossing.discs, turn),
            ),
            Self::Lines(planes) => k.run(
                #[inline(always)]
                || {
                    let (discs, changed, anchored) = split(planes);
                    lines::play(k.lanes(0), grid, anchored, (discs, changed), turn);
                },
            ),
        }
    }
}

impl<V: Vector> Crossing<V> {
    /// The lanes' first squares lie in a few rows, and only those are read.
    #[inline(always)]
    fn choose_next(&mut self, zero: V, grid: &Grid, untried: &mut [V]) -> V {
        let ((width, height), mut taken) = (grid.dimensions(), zero);
        let columns = pairs_mut(&mut self.discs.columns, 0, width);
        columns.fill([zero; 2]);
        for row in 0..height {
            let (before, mut left) = (taken, zero);
            if !self.untried[row].without(taken).is_zero() {
                for (untried, columns) in
                    pairs_mut(untried, row * width, width).iter_mut().zip(&mut *columns)
                {
                    for (untried, column) in untried.iter_mut().zip(columns) {
                        *column = *column | take_first(untried, &mut taken);
                        left = left | *untried;
                    }
                }
                self.untried[row] = left;
            }
            self.discs.rows[row] = taken.without(before);
        }
        taken
    }
}

/// The parts of [`Flipper::Lines`].
#[inline(always)]
fn split<V>(planes: &mut [V]) -> (&mut [V], &mut [V], &mut [V]) {
    let (discs, rest) = planes.split_at_mut(planes.len() / 5);
    let (changed, anchored) = rest.split_at_mut(discs.len());
    (discs, changed, anchored)
}

/// Takes a cell out of the lanes that have `taken` none yet, and returns those.
#[inline(always)]
fn take_first<V: Vector>(cell: &mut V, taken: &mut V) -> V {
    let first = cell.without(*taken);
    (*cell, *taken) = (*cell & *taken, *taken | *cell);
    first
}

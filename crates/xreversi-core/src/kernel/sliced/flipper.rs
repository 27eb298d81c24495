//! Choosing a square in each lane and playing it, in the way that suits the board.

use core::cell::Cell;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::cross::Cross;
use super::grid::Grid;
use super::lines;
use crate::board::size::BoardSize;
use crate::kernel::vector::Vector;

#[derive(Clone)]
pub(crate) struct Flipper<V> {
    discs: Vec<V>,
    method: Method<V>,
}

#[derive(Clone)]
enum Method<V> {
    Lines { anchored: Vec<[V; 2]>, changed: Vec<V> },
    Cross(Box<Cross<V>>),
}

impl<V: Vector> Flipper<V> {
    pub(crate) fn new(zero: V, size: BoardSize) -> Self {
        let plane = || vec![zero; size.squares()];
        let method = match Grid::is_for_large(size) {
            true => Method::Cross(Box::new(Cross::new(zero))),
            false => {
                Method::Lines { anchored: vec![[zero; 2]; 4 * size.squares()], changed: plane() }
            }
        };
        Self { discs: plane(), method }
    }

    /// Where the anchored runs go, if a move needs them.
    #[inline(always)]
    pub(crate) fn anchored(&mut self) -> Option<&mut [[V; 2]]> {
        match &mut self.method {
            Method::Lines { anchored, .. } => Some(anchored),
            Method::Cross(_) => None,
        }
    }

    /// Chooses the plane that `write` fills, with a legal square or none in each lane.
    #[inline(always)]
    pub(crate) fn choose(&mut self, grid: &Grid, write: impl FnOnce(&mut [V])) {
        write(&mut self.discs);
        if let Method::Cross(cross) = &mut self.method {
            cross.aim(grid, &self.discs);
        }
    }

    /// Comes before the first [`choose_next`](Self::choose_next) from a plane.
    #[inline(always)]
    pub(crate) fn begin(&mut self, all_lanes: V) {
        if let Method::Cross(cross) = &mut self.method {
            cross.begin(all_lanes);
        }
    }

    /// Chooses each lane's first square of `untried`, and takes it out. Returns the lanes that had
    /// one.
    #[inline(always)]
    pub(crate) fn choose_next(&mut self, zero: V, grid: &Grid, untried: &mut [V]) -> V {
        if let Method::Cross(cross) = &mut self.method {
            return cross.aim_at_first(grid, untried, &mut self.discs);
        }
        let mut taken = zero;
        for (untried, disc) in untried.iter_mut().zip(&mut self.discs) {
            (*disc, *untried, taken) = (untried.without(taken), *untried & taken, taken | *untried);
        }
        taken
    }

    /// The body of [`Sweeps::sweep_play`](super::sweep::Sweeps::sweep_play).
    #[inline(always)]
    pub(crate) fn play(
        &mut self,
        zero: V,
        grid: &Grid,
        before: [&[Cell<V>]; 2],
        after: [&[Cell<V>]; 2],
    ) {
        match &mut self.method {
            Method::Cross(cross) => cross.play(grid, before, after),
            Method::Lines { anchored, changed } => {
                lines::play(zero, grid, anchored, (&self.discs, changed), [before, after]);
            }
        }
    }
}

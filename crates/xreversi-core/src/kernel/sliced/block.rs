//! A position in every lane.

use alloc::vec;
use alloc::vec::Vec;

use super::grid::Grid;
use super::sweep;
use super::transpose::Stage;
use crate::kernel::{Kernel, Vector};
use crate::{BoardSize, Position, Size};

/// The discs of every lane, and their moves.
#[derive(Clone)]
pub(super) struct Block<K: Kernel> {
    k: K,
    pub(super) mover: Vec<K::Lanes>,
    pub(super) opponent: Vec<K::Lanes>,
    /// The squares from which the mover flips a disc.
    pub(super) legal: Vec<K::Lanes>,
    /// The runs that those squares flip; see [`sweep`].
    anchored: Vec<K::Lanes>,
}

impl<K: Kernel> Block<K> {
    pub(super) fn new(k: K, size: BoardSize) -> Self {
        let plane = vec![k.lanes(0); size.squares()];
        let anchored = vec![k.lanes(0); 4 * size.squares()];
        Self { k, mover: plane.clone(), opponent: plane.clone(), legal: plane, anchored }
    }

    /// Takes the positions that are waiting in the first `lanes` lanes, and returns those lanes.
    #[inline(always)]
    pub(super) fn load(&mut self, grid: &Grid, waiting: &mut Waiting<K>, lanes: usize) -> K::Lanes {
        let mut used = self.k.lanes(0);
        for (word, first) in used.words_mut().iter_mut().zip((0..lanes).step_by(64)) {
            *word = u64::MAX >> (first + 64).saturating_sub(lanes);
        }
        waiting.mover.write_plane(grid, used, &mut self.mover);
        waiting.opponent.write_plane(grid, used, &mut self.opponent);
        self.find_moves(grid);
        used
    }

    /// Brings `legal` and `anchored` up to date.
    pub(super) fn find_moves(&mut self, grid: &Grid) {
        let Self { k, mover, opponent, legal, anchored } = self;
        k.run(
            #[inline(always)]
            || {
                let legal = &mut legal[..grid.cells()];
                legal.fill(k.lanes(0));
                sweep::mark_ends_and_runs(grid, k.lanes(0), mover, opponent, legal, anchored);
                keep_empty(legal, mover, opponent);
            },
        );
    }

    /// Adds to `changed` what the legal move in each lane of `discs` flips.
    pub(super) fn mark_flips(&self, grid: &Grid, discs: &[K::Lanes], changed: &mut [K::Lanes]) {
        self.k.run(
            #[inline(always)]
            || sweep::mark_flips(grid, self.k.lanes(0), &self.anchored, discs, changed),
        );
    }

    /// Plays the legal move in each lane of `discs`, and passes in the lanes that have none.
    #[inline(always)]
    pub(super) fn play(&mut self, grid: &Grid, discs: &[K::Lanes], changed: &mut [K::Lanes]) {
        changed.copy_from_slice(discs);
        self.mark_flips(grid, discs, changed);
        for ((mover, opponent), &changed) in
            self.mover.iter_mut().zip(&mut self.opponent).zip(&*changed)
        {
            (*mover, *opponent) = (opponent.without(changed), *mover | changed);
        }
        self.find_moves(grid);
    }
}

/// Writes to `legal`, which starts as zeros, the squares from which the mover flips a disc.
pub(super) fn find_legal<K: Kernel>(
    k: K,
    grid: &Grid,
    mover: &[K::Lanes],
    opponent: &[K::Lanes],
    legal: &mut [K::Lanes],
) {
    k.run(
        #[inline(always)]
        || {
            sweep::mark_ends(grid, k.lanes(0), mover, opponent, legal);
            keep_empty(legal, mover, opponent);
        },
    );
}

#[inline(always)]
fn keep_empty<V: Vector>(squares: &mut [V], mover: &[V], opponent: &[V]) {
    for ((square, &mover), &opponent) in squares.iter_mut().zip(mover).zip(opponent) {
        *square = square.without(mover | opponent);
    }
}

/// Positions on their way into a block, or out of one.
#[derive(Clone)]
pub(super) struct Waiting<K: Kernel> {
    pub(super) mover: Stage<K>,
    pub(super) opponent: Stage<K>,
}

impl<K: Kernel> Waiting<K> {
    pub(super) fn new(k: K, size: BoardSize) -> Self {
        Self { mover: Stage::new(k, size), opponent: Stage::new(k, size) }
    }

    #[inline(always)]
    pub(super) fn put<S: Size>(&mut self, lane: usize, position: &Position<S>) {
        self.mover.put(lane, &position.mover());
        self.opponent.put(lane, &position.opponent());
    }
}

//! A position in every lane.

use alloc::vec;
use alloc::vec::Vec;

use super::grid::Grid;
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
    /// The runs that those squares flip; see [`sweep`](super::sweep).
    pub(super) anchored: Vec<[K::Lanes; 2]>,
}

impl<K: Kernel> Block<K> {
    pub(super) fn new(k: K, size: BoardSize) -> Self {
        let cells = |count| vec![k.lanes(0); count];
        // The discs are padded for transposing in place.
        let discs = || cells(size.squares().next_multiple_of(64));
        let (legal, anchored) = (cells(size.squares()), vec![[k.lanes(0); 2]; 4 * size.squares()]);
        Self { k, mover: discs(), opponent: discs(), legal, anchored }
    }

    /// Takes the positions that are waiting in the first `lanes` lanes, and empties the others.
    #[inline(always)]
    pub(super) fn load(&mut self, grid: &Grid, waiting: &mut Waiting<K>, lanes: usize) {
        let used = first_lanes(self.k, lanes);
        waiting.mover.write_plane(grid, used, &mut self.mover);
        waiting.opponent.write_plane(grid, used, &mut self.opponent);
        self.find_moves(grid);
    }

    /// Brings `legal` and `anchored` up to date.
    #[inline(always)]
    pub(super) fn find_moves(&mut self, grid: &Grid) {
        let Self { k, mover, opponent, legal, anchored } = self;
        k.sweep_legal_and_runs(grid, mover, opponent, legal, anchored);
    }

    /// Plays the legal move in each lane of `discs`, and passes in the lanes that have none.
    #[inline(always)]
    pub(super) fn play(&mut self, grid: &Grid, discs: &[K::Lanes], changed: &mut [K::Lanes]) {
        self.k.sweep_flips(grid, &self.anchored, discs, changed);
        let sides = self.mover.iter_mut().zip(&mut self.opponent);
        for ((mover, opponent), &changed) in sides.zip(&*changed) {
            (*mover, *opponent) = (opponent.without(changed), *mover | changed);
        }
        self.find_moves(grid);
    }
}

#[inline(always)]
pub(super) fn first_lanes<K: Kernel>(k: K, count: usize) -> K::Lanes {
    let mut lanes = k.lanes(0);
    for (word, first) in lanes.words_mut().iter_mut().zip((0..count).step_by(64)) {
        *word = u64::MAX >> (first + 64).saturating_sub(count);
    }
    lanes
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

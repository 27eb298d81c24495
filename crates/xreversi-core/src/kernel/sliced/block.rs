//! A position in every lane.

use core::cell::Cell;

use alloc::vec;
use alloc::vec::Vec;

use super::flipper::Flipper;
use super::grid::Grid;
use super::transpose::BitboardBuffer;
use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::kernel::vector::{Kernel, Vector};

/// The mover's and the opponent's planes, before a move and after it.
pub(crate) type Turn<'a, V> = [[&'a [Cell<V>]; 2]; 2];

/// The discs of every lane, and their moves.
#[derive(Clone)]
pub(crate) struct Block<K: Kernel> {
    k: K,
    /// Three planes, each padded for transposing in place. Allocated apart, they could crowd the
    /// same sets of the cache.
    cells: Vec<K::Lanes>,
}

impl<K: Kernel> Block<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        // A cell of each plane is read together, so they must not share one set either.
        let spare = if Grid::is_for_large(size) { 22 } else { 0 };
        Self { k, cells: vec![k.lanes(0); 3 * (size.squares().next_multiple_of(64) + spare)] }
    }

    /// The mover's discs, the opponent's, and the squares from which the mover flips a disc.
    #[inline(always)]
    pub(crate) fn planes(&self) -> [&[K::Lanes]; 3] {
        let (mover, rest) = self.cells.split_at(self.cells.len() / 3);
        let (opponent, legal) = rest.split_at(mover.len());
        [mover, opponent, legal]
    }

    #[inline(always)]
    pub(crate) fn planes_mut(&mut self) -> [&mut [K::Lanes]; 3] {
        let len = self.cells.len() / 3;
        let (mover, rest) = self.cells.split_at_mut(len);
        let (opponent, legal) = rest.split_at_mut(len);
        [mover, opponent, legal]
    }

    /// The last of the [`planes`](Self::planes).
    #[inline(always)]
    pub(crate) fn legal(&self) -> &[K::Lanes] {
        self.planes()[2]
    }

    /// Takes the discs in the first `lanes` lanes of `buffer`, and empties the others.
    #[inline(always)]
    pub(crate) fn load(&mut self, grid: &Grid, buffer: &mut PositionBuffer<K>, lanes: usize) {
        let (used, [mover, opponent, _]) = (first_lanes(self.k, lanes), self.planes_mut());
        buffer.mover.write_plane(grid, used, mover);
        buffer.opponent.write_plane(grid, used, opponent);
    }

    /// Brings the legal squares up to date, and makes `flipper` ready for a move if there is one.
    #[inline(always)]
    pub(crate) fn find_moves(&mut self, grid: &Grid, flipper: Option<&mut Flipper<K::Lanes>>) {
        let (k, [mover, opponent, legal]) = (self.k, self.planes_mut());
        k.sweep_legal(grid, [mover, opponent], legal, flipper);
    }

    /// The mover and the opponent, for a move to read or write.
    #[inline(always)]
    pub(crate) fn sides(&mut self) -> [&[Cell<K::Lanes>]; 2] {
        let [mover, opponent, _] = self.planes_mut();
        [Cell::from_mut(mover).as_slice_of_cells(), Cell::from_mut(opponent).as_slice_of_cells()]
    }
}

#[inline(always)]
pub(crate) fn first_lanes<K: Kernel>(k: K, count: usize) -> K::Lanes {
    let mut lanes = k.lanes(0);
    for (word, first) in lanes.words_mut().iter_mut().zip((0..count).step_by(64)) {
        *word = u64::MAX >> (first + 64).saturating_sub(count);
    }
    lanes
}

/// The discs of a position for each lane, on their way into a block or out of one.
#[derive(Clone)]
pub(crate) struct PositionBuffer<K: Kernel> {
    pub(crate) mover: BitboardBuffer<K>,
    pub(crate) opponent: BitboardBuffer<K>,
}

impl<K: Kernel> PositionBuffer<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        Self { mover: BitboardBuffer::new(k, size), opponent: BitboardBuffer::new(k, size) }
    }

    #[inline(always)]
    pub(crate) fn put<S: Size>(
        &mut self,
        lane: usize,
        mover: &Bitboard<S>,
        opponent: &Bitboard<S>,
    ) {
        self.mover.put(lane, mover);
        self.opponent.put(lane, opponent);
    }
}

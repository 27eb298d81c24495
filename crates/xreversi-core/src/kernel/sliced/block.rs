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

/// The discs of every lane, and their moves.
#[derive(Clone)]
pub(crate) struct Block<K: Kernel> {
    k: K,
    pub(crate) mover: Vec<K::Lanes>,
    pub(crate) opponent: Vec<K::Lanes>,
    /// The squares from which the mover flips a disc.
    pub(crate) legal: Vec<K::Lanes>,
}

impl<K: Kernel> Block<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let cells = |count| vec![k.lanes(0); count];
        // The discs are padded for transposing in place.
        let discs = || cells(size.squares().next_multiple_of(64));
        Self { k, mover: discs(), opponent: discs(), legal: cells(size.squares()) }
    }

    /// Takes the discs in the first `lanes` lanes of `buffer`, and empties the others.
    #[inline(always)]
    pub(crate) fn load(&mut self, grid: &Grid, buffer: &mut PositionBuffer<K>, lanes: usize) {
        let used = first_lanes(self.k, lanes);
        buffer.mover.write_plane(grid, used, &mut self.mover);
        buffer.opponent.write_plane(grid, used, &mut self.opponent);
    }

    /// Brings `legal` up to date, and makes `flipper` ready for a move if there is one.
    #[inline(always)]
    pub(crate) fn find_moves(&mut self, grid: &Grid, flipper: Option<&mut Flipper<K::Lanes>>) {
        let Self { k, mover, opponent, legal } = self;
        match flipper {
            Some(flipper) => k.sweep_to_play(grid, [mover, opponent], legal, flipper),
            None => k.sweep_legal(grid, [mover, opponent], legal),
        }
    }

    /// The mover and the opponent, for a move to read or write.
    #[inline(always)]
    pub(crate) fn sides(&mut self) -> [&[Cell<K::Lanes>]; 2] {
        [&mut self.mover, &mut self.opponent]
            .map(|plane| Cell::from_mut(&mut plane[..]).as_slice_of_cells())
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

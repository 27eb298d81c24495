//! The last two plies of perft.

use alloc::vec;
use alloc::vec::Vec;

use super::block::{Block, Waiting, find_legal};
use super::grid::Grid;
use super::tally::Tally;
use crate::kernel::{Kernel, Vector};
use crate::{Bitboard, Position, Size};

/// Collects positions, and counts the leaves two plies below them a block at a time.
pub(crate) struct LeafCounter<K: Kernel, S: Size> {
    waiting: Waiting<K>,
    lanes: usize,
    /// Where any waiting position has a disc.
    occupied: Bitboard<S>,
    counter: TwoPlies<K>,
    leaves: u64,
}

impl<K: Kernel, S: Size> LeafCounter<K, S> {
    pub(crate) fn new(k: K, size: S) -> Self {
        let (board, zero) = (size.board_size(), k.lanes(0));
        let counter = TwoPlies {
            k,
            grid: Grid::default(),
            parents: Block::new(k, board),
            planes: core::array::from_fn(|_| vec![zero; size.squares()]),
            tally: Tally::new(zero, size.squares()),
        };
        let (waiting, occupied) = (Waiting::new(k, board), Bitboard::empty(size));
        Self { waiting, lanes: 0, occupied, counter, leaves: 0 }
    }

    /// `position` is past the 1888 placements.
    #[inline(always)]
    pub(crate) fn push(&mut self, position: &Position<S>) {
        self.waiting.put(self.lanes, position);
        self.occupied |= position.occupied();
        self.lanes += 1;
        if self.lanes == K::Lanes::BITS {
            self.flush();
        }
    }

    /// The leaves below all the positions pushed.
    pub(crate) fn finish(mut self) -> u64 {
        if self.lanes > 0 {
            self.flush();
        }
        self.leaves
    }

    #[inline(never)]
    fn flush(&mut self) {
        // Two plies reach two squares beyond the discs; the rest of the board needs no sweeping.
        self.counter.grid.surround(self.occupied, 2);
        self.leaves += self.counter.count(&mut self.waiting, self.lanes);
        (self.lanes, self.occupied) = (0, Bitboard::empty(self.occupied.size()));
    }
}

struct TwoPlies<K: Kernel> {
    k: K,
    grid: Grid,
    parents: Block<K>,
    planes: [Vec<K::Lanes>; 4],
    tally: Tally<K::Lanes>,
}

impl<K: Kernel> TwoPlies<K> {
    fn count(&mut self, waiting: &mut Waiting<K>, lanes: usize) -> u64 {
        self.k.run(
            #[inline(always)]
            || {
                let used = self.parents.load(&self.grid, waiting, lanes);
                // A lane with no move passes in the first round. If its game is over, the reply
                // is missing too, which counts as one leaf, as it should.
                self.take_next_moves();
                let mut leaves = self.count_replies(used);
                loop {
                    let moving = self.take_next_moves();
                    if moving.is_zero() {
                        return leaves;
                    }
                    leaves += self.count_replies(moving);
                }
            },
        )
    }

    /// Takes the first untried move of each lane, and returns the lanes that had one.
    #[inline(always)]
    fn take_next_moves(&mut self) -> K::Lanes {
        let [discs, changed, ..] = &mut self.planes;
        let untried = &mut self.parents.legal[..self.grid.cells()];
        let mut taken = self.k.lanes(0);
        for ((untried, disc), changed) in untried.iter_mut().zip(discs).zip(changed) {
            let first = untried.without(taken);
            (*disc, *changed) = (first, first);
            (*untried, taken) = (*untried & taken, taken | *untried);
        }
        taken
    }

    /// Plays the moves taken, and counts the replies in `lanes`. A pass or an end is one.
    #[inline(always)]
    fn count_replies(&mut self, lanes: K::Lanes) -> u64 {
        let (cells, parents) = (self.grid.cells(), &self.parents);
        let [discs, changed, mover, opponent] = &mut self.planes;
        parents.mark_flips(&self.grid, discs, changed);

        let (replies, mover, opponent) =
            (&mut changed[..cells], &mut mover[..cells], &mut opponent[..cells]);
        let (was_mover, was_opponent) = (&parents.mover[..cells], &parents.opponent[..cells]);
        for i in 0..cells {
            let changed = core::mem::replace(&mut replies[i], self.k.lanes(0));
            (mover[i], opponent[i]) = (was_opponent[i].without(changed), was_mover[i] | changed);
        }
        find_legal(self.k, &self.grid, mover, opponent, replies);

        let count = self.tally.count(replies);
        count.sum(lanes) + lanes.without(count.nonzero()).count_ones()
    }
}

//! The last three plies of perft.
//!
//! ```text
//! positions, a block at a time
//!     | play a move in every lane, round after round
//! pool of their children, sorted by number of moves
//!     | play a move in every lane, round after round
//! count the replies
//! ```
//!
//! A block takes as many rounds as its busiest lane has moves. Nearly all the work is in the
//! second stage, and the sorting is what keeps its lanes full.

use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::kernel::sliced::block::{Block, PositionBuffer, first_lanes};
use crate::kernel::sliced::flipper::Flipper;
use crate::kernel::sliced::grid::{Area, Grid};
use crate::kernel::sliced::pool::Pool;
use crate::kernel::sliced::tally::{Numbers, Tally};
use crate::kernel::vector::{Kernel, Vector};
use crate::rules::position::Position;

/// Collects positions, and counts the leaves three plies below them.
pub(super) struct LeafCounter<K: Kernel, S: Size> {
    buffer: PositionBuffer<K>,
    lanes: usize,
    /// Where any buffered position has a disc.
    occupied: Bitboard<S>,
    plies: Plies<K>,
}

impl<K: Kernel, S: Size> LeafCounter<K, S> {
    pub(super) const DEPTH: u32 = 3;

    pub(super) fn new(k: K, size: S) -> Self {
        let board = size.board_size();
        let (upper, lower) = (Rounds::new(k, board), Rounds::new(k, board));
        let plies = Plies {
            k,
            grid: Grid::whole(board),
            upper,
            pool: Pool::new(k, board),
            lower,
            leaves: 0,
        };
        Self {
            buffer: PositionBuffer::new(k, board),
            lanes: 0,
            occupied: Bitboard::empty(size),
            plies,
        }
    }

    /// Adds a position, which must be past the 1888 placements.
    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position<S>) {
        self.buffer.put(self.lanes, &position.mover_discs(), &position.opponent_discs());
        self.occupied |= position.occupied();
        self.lanes += 1;
        if self.lanes == K::Lanes::BITS {
            self.flush();
        }
    }

    /// The leaves below all the positions pushed.
    pub(super) fn finish(mut self) -> u64 {
        if self.lanes > 0 {
            self.flush();
        }
        self.plies.drain();
        self.plies.leaves
    }

    #[inline(never)]
    fn flush(&mut self) {
        // A ply reaches one square further. The rest of the board needs no sweeping.
        let area = Area::round(self.occupied, Self::DEPTH);
        if area != *self.plies.grid.area() {
            self.plies.drain();
            self.plies.grid.cover(area);
        }
        self.plies.expand(&mut self.buffer, self.lanes);
        (self.lanes, self.occupied) = (0, Bitboard::empty(self.occupied.size()));
    }
}

struct Plies<K: Kernel> {
    k: K,
    grid: Grid,
    upper: Rounds<K>,
    pool: Pool<K>,
    lower: Rounds<K>,
    leaves: u64,
}

impl<K: Kernel> Plies<K> {
    /// Puts the children of the buffered positions in the pool.
    fn expand(&mut self, buffer: &mut PositionBuffer<K>, lanes: usize) {
        self.k.run(
            #[inline(always)]
            || {
                self.upper.parents.load(&self.grid, buffer, lanes);
                self.upper.begin(&self.grid, lanes);
                while let Some((lanes, moves)) = self.upper.next(&self.grid) {
                    let Block { mover, opponent, .. } = &self.upper.children;
                    self.pool.add(self.grid.cells(), [mover, opponent], lanes, &moves);
                    if self.pool.is_full() {
                        self.drain();
                    }
                }
            },
        );
    }

    /// Counts the leaves below everything in the pool.
    fn drain(&mut self) {
        self.k.run(
            #[inline(always)]
            || loop {
                let Block { mover, opponent, .. } = &mut self.lower.parents;
                let lanes = self.pool.take(self.grid.cells(), [mover, opponent]);
                if lanes == 0 {
                    return;
                }
                self.lower.begin(&self.grid, lanes);
                while let Some((lanes, replies)) = self.lower.next(&self.grid) {
                    // No reply is a pass or the end, and either is one leaf.
                    self.leaves +=
                        replies.sum(lanes) + lanes.without(replies.nonzero()).count_ones();
                }
            },
        );
    }
}

/// Plays all the moves of a block, one in each lane at a time.
struct Rounds<K: Kernel> {
    k: K,
    /// The positions before the move. Their legal squares are used up as the rounds go.
    parents: Block<K>,
    flipper: Flipper<K::Lanes>,
    used: K::Lanes,
    /// Every lane takes part in the first round: one with no move passes. If its game is over it
    /// goes on passing, and so ends as one leaf.
    yet_to_play: K::Lanes,
    /// The positions after the latest round.
    children: Block<K>,
    tally: Tally<K::Lanes>,
}

impl<K: Kernel> Rounds<K> {
    fn new(k: K, size: BoardSize) -> Self {
        let none = k.lanes(0);
        Self {
            k,
            parents: Block::new(k, size),
            flipper: Flipper::new(none, size),
            used: none,
            yet_to_play: none,
            children: Block::new(k, size),
            tally: Tally::new(none, size.squares()),
        }
    }

    #[inline(always)]
    fn begin(&mut self, grid: &Grid, lanes: usize) {
        self.parents.find_moves(grid, Some(&mut self.flipper));
        self.flipper.begin(self.k.lanes(!0));
        self.used = first_lanes(self.k, lanes);
        self.yet_to_play = self.used;
    }

    /// Plays a round. Returns the lanes that played, and how many legal squares each leaves.
    #[inline(always)]
    fn next(&mut self, grid: &Grid) -> Option<(K::Lanes, Numbers<K::Lanes>)> {
        let (k, cells) = (self.k, grid.cells());
        let taken = self.flipper.choose_next(k.lanes(0), grid, &mut self.parents.legal);
        let lanes = (taken & self.used) | core::mem::replace(&mut self.yet_to_play, k.lanes(0));
        if lanes.is_zero() {
            return None;
        }

        k.sweep_play(grid, &mut self.flipper, self.parents.sides(), self.children.sides());
        self.children.find_moves(grid, None);
        Some((lanes, self.tally.count(&self.children.legal[..cells])))
    }
}

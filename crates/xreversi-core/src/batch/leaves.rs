//! The last three plies of perft.
//!
//! ```text
//! positions, sorted by number of moves
//!     | play a move in every lane, round after round
//! pool of their children, sorted by number of moves
//!     | play a move in every lane, round after round
//! count the replies
//! ```
//!
//! A block takes as many rounds as its busiest lane has moves, so the sorting is what keeps its
//! lanes full. Nearly all the work is in the second stage.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::kernel::flipping_squares;
use crate::kernel::sliced::block::{Block, PositionBuffer, first_lanes};
use crate::kernel::sliced::flipper::Flipper;
use crate::kernel::sliced::grid::{Area, Grid};
use crate::kernel::sliced::numbers::{MAX_DIGITS, Numbers};
use crate::kernel::sliced::pool::Pool;
use crate::kernel::vector::{Kernel, Vector};
use crate::rules::position::Position;

/// So many positions are sorted together. More would take a larger area.
const SORTED: usize = 2048;

/// Collects positions, and counts the leaves three plies below them.
pub(super) struct LeafCounter<K: Kernel, S: Size> {
    /// From the centre outwards. A position joins the first that holds its discs, so that one with
    /// a disc far out does not make every block sweep a large area.
    groups: Vec<Group<S>>,
    buffer: PositionBuffer<K>,
    plies: Plies<K>,
}

/// Positions that wait for there to be enough of them.
struct Group<S: Size> {
    /// Where they may have discs.
    within: Bitboard<S>,
    /// Where any of them has one.
    occupied: Bitboard<S>,
    /// The mover's discs and the opponent's.
    sides: Vec<[Bitboard<S>; 2]>,
}

impl<K: Kernel, S: Size> LeafCounter<K, S> {
    pub(super) const DEPTH: u32 = 3;

    pub(super) fn new(k: K, size: S) -> Self {
        let (board, occupied) = (size.board_size(), Bitboard::empty(size));
        let mut squares = vec![Bitboard::full(size)];
        if Grid::is_for_large(board) {
            let mut square = squares[0];
            for border in 1..size.side() / 2 - 2 {
                square -= Bitboard::edges(size) | (!square).neighbors();
                squares.extend((border > Self::DEPTH as usize).then_some(square));
            }
        }
        let group = |within| Group { within, occupied, sides: Vec::with_capacity(SORTED) };
        let (upper, lower) = (Rounds::new(k, board), Rounds::new(k, board));
        let (grid, pool) = (Grid::whole(board), Pool::new(k, board));
        Self {
            groups: squares.into_iter().rev().map(group).collect(),
            buffer: PositionBuffer::new(k, board),
            plies: Plies { k, grid, upper, pool, lower, leaves: 0 },
        }
    }

    /// Adds a position, which must be past the 1888 placements.
    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position<S>) {
        let (mut index, occupied) = (0, position.occupied());
        for group in &self.groups[..self.groups.len() - 1] {
            index += usize::from(!(occupied - group.within).is_empty());
        }
        let group = &mut self.groups[index];
        group.sides.push([position.mover_discs(), position.opponent_discs()]);
        group.occupied |= occupied;
        if group.sides.len() == SORTED {
            self.flush(index);
        }
    }

    /// The leaves below all the positions pushed.
    pub(super) fn finish(mut self) -> u64 {
        (0..self.groups.len()).for_each(|index| self.flush(index));
        self.plies.finish();
        self.plies.leaves
    }

    #[inline(never)]
    fn flush(&mut self, index: usize) {
        let Group { occupied, sides, .. } = &mut self.groups[index];
        // A ply reaches one square further. The rest of the board needs no sweeping.
        let area = Area::round(*occupied, Self::DEPTH);
        if !sides.is_empty() && area != *self.plies.grid.area() {
            self.plies.finish();
            self.plies.grid.cover(area);
        }
        for block in busiest_first(self.plies.k, sides)[..sides.len()].chunks(K::Lanes::BITS) {
            for (lane, &index) in block.iter().enumerate() {
                let [mover, opponent] = &sides[usize::from(index)];
                self.buffer.put(lane, mover, opponent);
            }
            self.plies.expand(&mut self.buffer, block.len());
        }
        sides.clear();
        *occupied = Bitboard::empty(occupied.size());
    }
}

/// The indexes of these positions, sorted by counting, from the most moves to the fewest.
fn busiest_first<K: Kernel, S: Size>(k: K, sides: &[[Bitboard<S>; 2]]) -> [u16; SORTED] {
    let (mut keys, mut starts) = ([0u8; SORTED], [0u16; 257]);
    let keys = &mut keys[..sides.len()];
    k.run(
        #[inline(always)]
        || {
            for (key, [mover, opponent]) in keys.iter_mut().zip(sides) {
                *key =
                    !flipping_squares(k, mover.size(), &mover.words, &opponent.words).len() as u8;
            }
        },
    );
    keys.iter().for_each(|&key| starts[usize::from(key) + 1] += 1);
    (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
    let mut order = [0; SORTED];
    for (index, &mut key) in (0..).zip(keys) {
        order[usize::from(starts[usize::from(key)])] = index;
        starts[usize::from(key)] += 1;
    }
    order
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
                self.upper.begin(&self.grid, first_lanes(self.k, lanes));
                while let Some(lanes) = self.upper.next(&self.grid) {
                    let [mover, opponent, legal] = self.upper.children.planes_mut();
                    // A count above 127 wraps round, which only sorts that position badly.
                    let Numbers(moves) =
                        Numbers::count(self.k.lanes(0), &legal[..self.grid.cells()]);
                    self.pool.add(self.grid.cells(), [mover, opponent], lanes, moves);
                    self.upper.flipper.begin(self.k.lanes(!0));
                    if self.pool.is_full() {
                        self.drain();
                    }
                }
            },
        );
    }

    /// Counts the leaves below everything in the pool.
    fn finish(&mut self) {
        self.pool.close();
        self.drain();
    }

    /// Counts the leaves below the positions that the pool has ready.
    fn drain(&mut self) {
        let (k, cells) = (self.k, self.grid.cells());
        k.run(
            #[inline(always)]
            || loop {
                let [mover, opponent, _] = self.lower.parents.planes_mut();
                let Some(lanes) = self.pool.take(cells, [mover, opponent]) else { return };
                self.lower.begin(&self.grid, lanes);
                while let Some(lanes) = self.lower.next(&self.grid) {
                    let legal = &self.lower.children.legal()[..cells];
                    self.leaves += match cells {
                        ..128 => leaves::<K, 7>(k, legal, lanes),
                        _ => leaves::<K, MAX_DIGITS>(k, legal, lanes),
                    };
                }
            },
        );
    }
}

/// The leaves one ply below the positions in `lanes`, which have these legal squares.
#[inline(always)]
fn leaves<K: Kernel, const DIGITS: usize>(k: K, legal: &[K::Lanes], lanes: K::Lanes) -> u64 {
    let mut replies = Numbers::<_, DIGITS>::count(k.lanes(0), legal);
    // No reply is a pass or the end, and either is one leaf.
    replies.0[0] = replies.0[0] | lanes.without(replies.nonzero());
    replies.sum(lanes)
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
        }
    }

    #[inline(always)]
    fn begin(&mut self, grid: &Grid, lanes: K::Lanes) {
        self.parents.find_moves(grid, Some(&mut self.flipper));
        self.flipper.begin(self.k.lanes(!0));
        (self.used, self.yet_to_play) = (lanes, lanes);
    }

    /// Plays a round. Returns the lanes that played.
    #[inline(always)]
    fn next(&mut self, grid: &Grid) -> Option<K::Lanes> {
        let k = self.k;
        let taken = self.flipper.choose_next(k.lanes(0), grid, self.parents.planes_mut()[2]);
        let lanes = (taken & self.used) | core::mem::replace(&mut self.yet_to_play, k.lanes(0));
        if lanes.is_zero() {
            return None;
        }

        k.sweep_play(grid, &mut self.flipper, [self.parents.sides(), self.children.sides()]);
        self.children.find_moves(grid, None);
        Some(lanes)
    }
}

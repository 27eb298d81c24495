//! Games in progress, one in each lane: for playouts and batches.

use alloc::vec;
use alloc::vec::Vec;

use super::block::{Block, Waiting};
use super::dice::Dice;
use super::grid::Grid;
use super::tally::Tally;
use crate::kernel::{Kernel, Vector};
use crate::{Bitboard, BoardSize, Color, Move, Moves, Position, Size};

/// The grid and the scratch planes, which any number of [`Games`] can share.
#[derive(Clone)]
pub(crate) struct Workspace<K: Kernel> {
    size: BoardSize,
    grid: Grid,
    waiting: Waiting<K>,
    discs: Vec<K::Lanes>,
    changed: Vec<K::Lanes>,
    tally: Tally<K::Lanes>,
}

impl<K: Kernel> Workspace<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let plane = vec![k.lanes(0); size.squares()];
        Self {
            size,
            grid: Grid::whole(size),
            waiting: Waiting::new(k, size),
            discs: plane.clone(),
            changed: plane,
            tally: Tally::new(k.lanes(0), size.squares()),
        }
    }
}

/// One block of games. The planes swap at every ply, even in the lanes that are over.
#[derive(Clone)]
pub(crate) struct Games<K: Kernel> {
    k: K,
    len: usize,
    block: Block<K>,
    /// The lanes whose `mover` plane holds the white discs.
    white_in_mover: K::Lanes,
    /// The lanes with white to move. It stands still once a game is over.
    white_to_move: K::Lanes,
    /// The lanes that are in the 1888 placements.
    placing: K::Lanes,
}

impl<K: Kernel> Games<K> {
    pub(crate) const CAPACITY: usize = K::Lanes::BITS;

    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let (none, block) = (k.lanes(0), Block::new(k, size));
        Self { k, len: 0, block, white_in_mover: none, white_to_move: none, placing: none }
    }

    /// Replaces the games with at most [`CAPACITY`](Self::CAPACITY) others.
    #[inline(always)]
    pub(crate) fn load<'a, S: Size>(
        &mut self,
        work: &mut Workspace<K>,
        positions: impl Iterator<Item = &'a Position<S>>,
    ) {
        (self.len, self.white_to_move, self.placing) = (0, self.k.lanes(0), self.k.lanes(0));
        for position in positions {
            work.waiting.put(self.len, position);
            self.white_to_move.set_bit(self.len, position.to_move() == Color::White);
            self.placing.set_bit(self.len, position.in_opening());
            self.len += 1;
        }
        self.white_in_mover = self.white_to_move;
        self.block.load(&work.grid, &mut work.waiting, self.len);
        self.allow_placements(work.size);
    }

    /// Plays uniformly random moves until every game is over.
    pub(crate) fn play_out(&mut self, work: &mut Workspace<K>, mut dice: Dice<K>) {
        self.k.run(
            #[inline(always)]
            || {
                let ones = self.k.lanes(!0);
                let mut moved_last = ones;
                loop {
                    let count = work.tally.count(&self.block.legal);
                    let moving = count.nonzero();
                    if (moving | moved_last).is_zero() {
                        return;
                    }
                    work.tally.pick(&self.block.legal, &dice.below(&count), ones, &mut work.discs);
                    self.advance(work, moving);
                    moved_last = moving;
                }
            },
        );
    }

    /// The first lane whose move is not legal. A finished game takes a pass.
    #[inline(always)]
    pub(crate) fn first_illegal(&self, size: BoardSize, moves: &[Move]) -> Option<usize> {
        let can_place = any_square(self.k, &self.block.legal);
        moves.iter().enumerate().position(|(lane, m)| match m {
            Move::Place(square) => {
                !square.index(size).is_some_and(|cell| self.block.legal[cell].bit(lane))
            }
            Move::Pass => can_place.bit(lane),
        })
    }

    /// Plays one legal move in each lane.
    #[inline(always)]
    pub(crate) fn play(&mut self, work: &mut Workspace<K>, moves: &[Move]) {
        work.discs.fill(self.k.lanes(0));
        for (lane, m) in moves.iter().enumerate() {
            if let Some(cell) = m.square().and_then(|square| square.index(work.size)) {
                work.discs[cell].set_bit(lane, true);
            }
        }
        self.advance(work, any_square(self.k, &work.discs));
        // A pass hands the turn over only if the other side can use it.
        self.hand_over(any_square(self.k, &self.block.legal));
    }

    /// Plays `work.discs`, which has a square in the `moving` lanes.
    #[inline(always)]
    fn advance(&mut self, work: &mut Workspace<K>, moving: K::Lanes) {
        self.block.play(&work.grid, &work.discs, &mut work.changed);
        self.white_in_mover = self.white_in_mover ^ self.k.lanes(!0);
        self.hand_over(moving);
        self.allow_placements(work.size);
    }

    #[inline(always)]
    fn hand_over(&mut self, lanes: K::Lanes) {
        self.white_to_move = self.white_to_move.without(lanes) | (self.white_in_mover & lanes);
    }

    /// Makes the empty centre squares the only legal ones in the lanes that are still placing.
    #[inline(always)]
    fn allow_placements(&mut self, size: BoardSize) {
        if self.placing.is_zero() {
            return;
        }
        let Block { mover, opponent, legal, .. } = &mut self.block;
        let center = size.center().map(|square| square.row() * size.side() + square.column());
        let mut full = self.placing;
        for cell in center {
            full = full & (mover[cell] | opponent[cell]);
        }
        self.placing = self.placing.without(full);
        for square in legal.iter_mut() {
            *square = square.without(self.placing);
        }
        for cell in center {
            legal[cell] = legal[cell] | self.placing.without(mover[cell] | opponent[cell]);
        }
    }

    /// Calls `each` with the legal moves of every game.
    #[inline(always)]
    pub(crate) fn legal_moves<S: Size>(
        &self,
        work: &mut Workspace<K>,
        size: S,
        mut each: impl FnMut(Moves<S>),
    ) {
        let Block { mover, opponent, legal, .. } = &self.block;
        let mut can_pass = self.k.lanes(0);
        if any_square(self.k, legal).count_ones() < self.len as u64 {
            self.k.sweep_legal(&work.grid, opponent, mover, &mut work.changed);
            can_pass = any_square(self.k, &work.changed);
        }
        work.waiting.mover.read_plane(&work.grid, legal);
        for lane in 0..self.len {
            each(Moves::new(work.waiting.mover.get(lane, size), || can_pass.bit(lane)));
        }
    }

    /// Calls `each` with the position of every game.
    #[inline(always)]
    pub(crate) fn positions<S: Size>(
        &self,
        work: &mut Workspace<K>,
        size: S,
        mut each: impl FnMut(Position<S>),
    ) {
        let Waiting { mover, opponent } = &mut work.waiting;
        mover.read_plane(&work.grid, &self.block.mover);
        opponent.read_plane(&work.grid, &self.block.opponent);
        let swapped = self.white_in_mover ^ self.white_to_move;
        for lane in 0..self.len {
            let sides: [Bitboard<S>; 2] = [mover.get(lane, size), opponent.get(lane, size)];
            let own = usize::from(swapped.bit(lane));
            let to_move = Color::ALL[usize::from(self.white_to_move.bit(lane))];
            each(Position::from_sides(sides[own], sides[1 - own], to_move));
        }
    }
}

/// The lanes in which `plane` has a square.
#[inline(always)]
fn any_square<K: Kernel>(k: K, plane: &[K::Lanes]) -> K::Lanes {
    let mut any = k.lanes(0);
    for &square in plane {
        any = any | square;
    }
    any
}

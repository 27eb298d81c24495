//! Games in progress, one in each lane: for playouts and batches.

use alloc::boxed::Box;
use alloc::vec;

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::kernel::sliced::block::{Block, PositionBuffer};
use crate::kernel::sliced::flipper::Flipper;
use crate::kernel::sliced::grid::Grid;
use crate::kernel::sliced::pick::{Picker, Squares};
use crate::kernel::sliced::random::RandomStreams;
use crate::kernel::sliced::recorder::Recorder;
use crate::kernel::vector::{Kernel, Vector};
use crate::rules::moves::{Move, Moves};
use crate::rules::position::Position;

/// The grid and the scratch planes, which any number of [`GameBlock`] can share.
#[derive(Clone)]
pub(super) struct Workspace<K: Kernel> {
    size: BoardSize,
    pub(super) transposer: Transposer<K>,
    flipper: Flipper<K::Lanes>,
    picker: Picker<K::Lanes>,
    picked: Squares<K::Lanes>,
}

/// Turns positions into planes and back. Reading games needs no other part of a workspace.
#[derive(Clone)]
pub(super) struct Transposer<K: Kernel> {
    grid: Grid,
    buffer: PositionBuffer<K>,
}

impl<K: Kernel> Workspace<K> {
    pub(super) fn new(k: K, size: BoardSize) -> Self {
        Self {
            size,
            transposer: Transposer {
                grid: Grid::whole(size),
                buffer: PositionBuffer::new(k, size),
            },
            flipper: Flipper::new(k.lanes(0), size),
            picker: Picker::new(k.lanes(0)),
            picked: Squares::none(k.lanes(0)),
        }
    }
}

/// One block of games. The planes swap at every ply, even in the lanes that are over.
#[derive(Clone)]
pub(super) struct GameBlock<K: Kernel> {
    k: K,
    len: usize,
    block: Block<K>,
    /// The square that was proposed for each lane.
    proposed: Box<Squares<K::Lanes>>,
    /// The lanes whose `mover` plane holds the white discs.
    white_in_mover: K::Lanes,
    /// The lanes with white to move. It stands still once a game is over.
    white_to_move: K::Lanes,
    /// The lanes that are in the 1888 placements.
    placing: K::Lanes,
}

impl<K: Kernel> GameBlock<K> {
    pub(super) const CAPACITY: usize = K::Lanes::BITS;

    pub(super) fn new(k: K, size: BoardSize) -> Self {
        let (none, block) = (k.lanes(0), Block::new(k, size));
        let proposed = Box::new(Squares::none(none));
        Self {
            k,
            len: 0,
            block,
            proposed,
            white_in_mover: none,
            white_to_move: none,
            placing: none,
        }
    }

    /// Replaces the games with at most [`CAPACITY`](Self::CAPACITY) others.
    #[inline(always)]
    pub(super) fn load<'a, S: Size>(
        &mut self,
        work: &mut Workspace<K>,
        positions: impl Iterator<Item = &'a Position<S>>,
    ) {
        (self.len, self.white_to_move, self.placing) = (0, self.k.lanes(0), self.k.lanes(0));
        for position in positions {
            work.transposer.buffer.put(
                self.len,
                &position.mover_discs(),
                &position.opponent_discs(),
            );
            self.white_to_move.set_bit_if(self.len, position.to_move() == Color::White);
            self.placing.set_bit_if(self.len, position.in_opening());
            self.len += 1;
        }
        self.white_in_mover = self.white_to_move;
        self.block.load(&work.transposer.grid, &mut work.transposer.buffer, self.len);
        self.find_moves(work, false);
    }

    /// Plays uniformly random moves until every game is over.
    pub(super) fn play_out(
        &mut self,
        work: &mut Workspace<K>,
        mut random: RandomStreams<K>,
        mut recorder: Option<&mut Recorder<K>>,
    ) {
        self.k.run(
            #[inline(always)]
            || {
                let mut moved_last = self.k.lanes(!0);
                loop {
                    self.find_moves(work, true);
                    let Workspace { transposer: Transposer { grid, .. }, picker, picked, .. } =
                        work;
                    let moving = picker.draw(self.k, grid, self.block.legal(), &mut random, picked);
                    if (moving | moved_last).is_zero() {
                        return;
                    }
                    if let Some(recorder) = &mut recorder {
                        recorder.note(picked, moving);
                    }
                    work.flipper.choose(grid, picked);
                    self.advance(work, moving);
                    moved_last = moving;
                }
            },
        );
    }

    /// Sets a move aside for each lane, and returns the first lane whose move is not legal. A
    /// finished game takes a pass.
    #[inline(always)]
    pub(super) fn propose(&mut self, size: BoardSize, moves: &[Move]) -> Option<usize> {
        let mut illegal = self.k.lanes(0);
        *self.proposed = Squares::none(illegal);
        let Squares { rows, columns } = &mut *self.proposed;
        for (lane, m) in moves.iter().enumerate() {
            match m.square().map(|square| (square, square.index(size))) {
                Some((square, Some(cell))) if self.block.legal()[cell].bit(lane) => {
                    rows[square.row()].set_bit(lane);
                    columns[square.column()].set_bit(lane);
                }
                Some(_) => illegal.set_bit(lane),
                None => {}
            }
        }
        illegal =
            illegal | any_square(self.k, self.block.legal()).without(any_square(self.k, rows));
        (!illegal.is_zero()).then(|| (0..moves.len()).find(|&lane| illegal.bit(lane)))?
    }

    /// Plays the moves that were proposed, which are all legal.
    #[inline(always)]
    pub(super) fn play(&mut self, work: &mut Workspace<K>) {
        if work.flipper.anchored().is_some() {
            self.find_moves(work, true);
        }
        work.flipper.choose(&work.transposer.grid, &self.proposed);
        self.advance(work, any_square(self.k, &self.proposed.rows));
        self.find_moves(work, false);
        // A pass hands the turn over only if the other side can use it.
        self.hand_over(any_square(self.k, self.block.legal()));
    }

    /// Finds the legal squares. The runs of a small board take eight planes, so they are not kept
    /// for each block but found just before a move.
    #[inline(always)]
    fn find_moves(&mut self, work: &mut Workspace<K>, with_runs: bool) {
        self.block.find_moves(&work.transposer.grid, with_runs.then_some(&mut work.flipper));
        self.allow_placements(work.size);
    }

    /// Plays the chosen squares, which are in the `moving` lanes, and passes in the others.
    #[inline(always)]
    fn advance(&mut self, work: &mut Workspace<K>, moving: K::Lanes) {
        let sides = self.block.sides();
        self.k.sweep_play(&work.transposer.grid, &mut work.flipper, [sides, sides]);
        self.white_in_mover = self.white_in_mover ^ self.k.lanes(!0);
        self.hand_over(moving);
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
        let [mover, opponent, legal] = self.block.planes_mut();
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

    /// The legal moves of every game.
    #[inline(always)]
    pub(super) fn legal_moves<S: Size>(
        &self,
        transposer: &mut Transposer<K>,
        size: S,
    ) -> impl Iterator<Item = Moves<S>> {
        let [mover, opponent, legal] = self.block.planes();
        let mut can_pass = self.k.lanes(0);
        if any_square(self.k, legal).count_ones() < self.len as u64 {
            let mut replies = vec![can_pass; legal.len()];
            self.k.sweep_legal(&transposer.grid, [opponent, mover], &mut replies, None);
            can_pass = any_square(self.k, &replies);
        }
        let squares = &mut transposer.buffer.mover;
        squares.read_plane(&transposer.grid, legal);
        (0..self.len).map(
            #[inline(always)]
            move |lane| Moves::new(squares.get(lane, size), || can_pass.bit(lane)),
        )
    }

    /// The position of every game.
    #[inline(always)]
    pub(super) fn positions<S: Size>(
        &self,
        transposer: &mut Transposer<K>,
        size: S,
    ) -> impl Iterator<Item = Position<S>> {
        let PositionBuffer { mover, opponent } = &mut transposer.buffer;
        mover.read_plane(&transposer.grid, self.block.planes()[0]);
        opponent.read_plane(&transposer.grid, self.block.planes()[1]);
        let swapped = self.white_in_mover ^ self.white_to_move;
        (0..self.len).map(
            #[inline(always)]
            move |lane| {
                let sides: [Bitboard<S>; 2] = [mover.get(lane, size), opponent.get(lane, size)];
                let own = usize::from(swapped.bit(lane));
                let to_move = Color::ALL[usize::from(self.white_to_move.bit(lane))];
                Position::from_sides(sides[own], sides[1 - own], to_move)
            },
        )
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

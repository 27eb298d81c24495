//! Many positions at once: [`Batch`], perft and playouts on the sliced kernels, the
//! environment, and games as arrays.

pub(crate) mod arrays;
mod block;
pub(crate) mod environment;
pub(crate) mod jobs;
mod leaves;
pub(crate) mod perft;
pub(crate) mod playouts;
pub(crate) mod totals;

use core::fmt;

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::batch::block::{GameBlock, Transposer, Workspace};
use crate::board::size::{BoardSize, Size};
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::sliced::random::RandomStreams;
use crate::kernel::vector::Kernel;
use crate::rules::illegal::IllegalMove;
use crate::rules::moves::{Move, Moves};
use crate::rules::position::Position;

/// Many positions of one size, on the kernels that [`Perft`](crate::Perft) and
/// [`Playouts`](crate::Playouts) use.
///
/// It works on 128 to 512 positions at once, as the instruction set allows, so it pays from a few
/// hundred up. Results come in the order in which the positions were given.
///
/// ```
/// use xreversi_core::{Batch, Move, Position, S8};
///
/// let mut batch = Batch::new(&[Position::new(S8); 1000])?;
///
/// let first = |moves: &xreversi_core::Moves<S8>| moves.iter().next().unwrap_or(Move::Pass);
/// let moves: Vec<Move> = batch.legal_moves().iter().map(first).collect();
/// batch.play(&moves)?;
///
/// batch.play_out(7);
/// assert!(batch.positions().iter().all(Position::is_over));
/// # Ok::<(), xreversi_core::BatchError>(())
/// ```
pub struct Batch<S: Size = BoardSize> {
    len: usize,
    /// `None` if there are no positions to tell the size.
    blocks: Option<Box<dyn Blocks<S>>>,
}

impl<S: Size> Batch<S> {
    /// Holds `positions`, on the best instruction set.
    ///
    /// # Errors
    ///
    /// If their sizes differ, which only run-time sizes can.
    pub fn new(positions: &[Position<S>]) -> Result<Self, BatchError> {
        Self::with_cpu(positions, Cpu::detect())
    }

    /// As [`new`](Self::new), on this instruction set.
    ///
    /// # Errors
    ///
    /// If the sizes of the positions differ.
    pub fn with_cpu(positions: &[Position<S>], cpu: Cpu) -> Result<Self, BatchError> {
        let Some(size) = positions.first().map(Position::size) else {
            return Ok(Self { len: 0, blocks: None });
        };
        if let Some(index) = positions.iter().position(|position| position.size() != size) {
            let (found, first) = (positions[index].size().board_size(), size.board_size());
            return Err(BatchError::MixedSizes { index, found, first });
        }
        let blocks: Box<dyn Blocks<S>> =
            with_kernel!(cpu, |k| Box::new(Sliced::new(k, size, positions)));
        Ok(Self { len: positions.len(), blocks: Some(blocks) })
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The positions as they are now.
    pub fn positions(&self) -> Vec<Position<S>> {
        self.blocks.as_ref().map_or_else(Vec::new, |blocks| blocks.positions())
    }

    /// The legal moves of each position.
    pub fn legal_moves(&self) -> Vec<Moves<S>> {
        self.blocks.as_ref().map_or_else(Vec::new, |blocks| blocks.legal_moves())
    }

    /// Plays one move in each position. A finished game takes [`Move::Pass`], and stays as it is.
    ///
    /// # Errors
    ///
    /// If a move is not legal, or there is not one for each position. Nothing is played.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), BatchError> {
        if moves.len() != self.len {
            return Err(BatchError::MoveCount { moves: moves.len(), positions: self.len });
        }
        let Some(blocks) = &mut self.blocks else { return Ok(()) };
        blocks.play(moves).map_err(|index| {
            let error = blocks.positions()[index].refuse(moves[index]);
            BatchError::Illegal { index, error }
        })
    }

    /// Plays every game to its end with uniformly random moves. How a game goes depends only on
    /// its position, its place in the batch and the seed.
    pub fn play_out(&mut self, seed: u64) {
        if let Some(blocks) = &mut self.blocks {
            blocks.play_out(seed);
        }
    }
}

impl<S: Size> Clone for Batch<S> {
    fn clone(&self) -> Self {
        Self { len: self.len, blocks: self.blocks.as_ref().map(|blocks| blocks.boxed_clone()) }
    }
}

impl<S: Size> fmt::Debug for Batch<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.positions()).finish()
    }
}

/// Why a [`Batch`] refused some positions or moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The positions are not all of one size.
    #[error("position {index} of the batch is {found}, but the first is {first}")]
    #[non_exhaustive]
    MixedSizes {
        /// The first position that differs, from 0.
        index: usize,
        /// The size of the position that differs.
        found: BoardSize,
        /// The size of position 0.
        first: BoardSize,
    },
    /// There is not one move for each position.
    #[error("{moves} moves were given for {positions} positions")]
    #[non_exhaustive]
    MoveCount {
        /// The moves given.
        moves: usize,
        /// The positions in the batch.
        positions: usize,
    },
    /// A move is not legal.
    #[error("position {index} of the batch: {error}")]
    #[non_exhaustive]
    Illegal {
        /// The first position whose move is not legal, from 0.
        index: usize,
        /// Why the move is not legal.
        error: IllegalMove,
    },
}

/// Hides the instruction set from the type of a batch.
trait Blocks<S: Size>: Send + Sync {
    fn positions(&self) -> Vec<Position<S>>;
    fn legal_moves(&self) -> Vec<Moves<S>>;
    /// The error is the index of the first illegal move.
    fn play(&mut self, moves: &[Move]) -> Result<(), usize>;
    fn play_out(&mut self, seed: u64);
    fn boxed_clone(&self) -> Box<dyn Blocks<S>>;
}

#[derive(Clone)]
struct Sliced<K: Kernel, S> {
    k: K,
    size: S,
    blocks: Vec<GameBlock<K>>,
    work: Workspace<K>,
}

impl<K: Kernel, S: Size> Sliced<K, S> {
    const LANES: usize = GameBlock::<K>::CAPACITY;

    fn new(k: K, size: S, positions: &[Position<S>]) -> Self {
        let mut work = Workspace::new(k, size.board_size());
        let load = |positions: &[Position<S>]| {
            let mut block = GameBlock::new(k, size.board_size());
            k.run(
                #[inline(always)]
                || block.load(&mut work, positions.iter()),
            );
            block
        };
        Self { k, size, blocks: positions.chunks(Self::LANES).map(load).collect(), work }
    }

    /// What `read` gives for all the blocks, in order.
    fn gather<T>(&self, read: impl Fn(&GameBlock<K>, &mut Transposer<K>, &mut Vec<T>)) -> Vec<T> {
        let (mut all, mut transposer) =
            (Vec::with_capacity(self.blocks.len() * Self::LANES), self.work.transposer.clone());
        for block in &self.blocks {
            self.k.run(
                #[inline(always)]
                || read(block, &mut transposer, &mut all),
            );
        }
        all
    }
}

/// Stands in for `Vec::extend`, which is not inlined and so would run without the instruction set.
#[inline(always)]
fn push_each<T>(all: &mut Vec<T>, items: impl Iterator<Item = T>) {
    for item in items {
        all.push(item);
    }
}

impl<K: Kernel, S: Size> Blocks<S> for Sliced<K, S> {
    fn positions(&self) -> Vec<Position<S>> {
        self.gather(
            #[inline(always)]
            |block, transposer, all| push_each(all, block.positions(transposer, self.size)),
        )
    }

    fn legal_moves(&self) -> Vec<Moves<S>> {
        self.gather(
            #[inline(always)]
            |block, transposer, all| push_each(all, block.legal_moves(transposer, self.size)),
        )
    }

    fn play(&mut self, moves: &[Move]) -> Result<(), usize> {
        self.k.run(
            #[inline(always)]
            || {
                for (number, (block, moves)) in
                    self.blocks.iter_mut().zip(moves.chunks(Self::LANES)).enumerate()
                {
                    if let Some(lane) = block.propose(self.size.board_size(), moves) {
                        return Err(number * Self::LANES + lane);
                    }
                }
                for block in &mut self.blocks {
                    block.play(&mut self.work);
                }
                Ok(())
            },
        )
    }

    fn play_out(&mut self, seed: u64) {
        for (number, block) in self.blocks.iter_mut().enumerate() {
            block.play_out(
                &mut self.work,
                RandomStreams::new(self.k, seed, (number * Self::LANES) as u64),
                None,
            );
        }
    }

    fn boxed_clone(&self) -> Box<dyn Blocks<S>> {
        Box::new(self.clone())
    }
}

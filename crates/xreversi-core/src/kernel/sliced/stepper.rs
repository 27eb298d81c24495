//! One move in each of a block of positions that are kept as bitboards.
//!
//! Five planes are transposed for one move. That still takes fewer operations than the kernels
//! for one position do.

use super::block::Block;
use super::flipper::Flipper;
use super::grid::{Grid, MAX_SIDE};
use super::pick::Squares;
use super::transpose::{BitboardBuffer, transpose_bytes};
use crate::board::size::{BoardSize, Size};
use crate::kernel::vector::{Kernel, Vector};

#[derive(Clone)]
pub(crate) struct Stepper<K: Kernel> {
    k: K,
    grid: Grid,
    buffer: BitboardBuffer<K>,
    block: Block<K>,
    flipper: Flipper<K::Lanes>,
}

impl<K: Kernel> Stepper<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let (buffer, flipper) = (BitboardBuffer::new(k, size), Flipper::new(k.lanes(0), size));
        Self { k, grid: Grid::whole(size), buffer, block: Block::new(k, size), flipper }
    }

    /// Plays a legal action in each of at most a block of positions, and finds the squares from
    /// which the next mover flips a disc. The sets are the movers', the opponents' and those squares.
    #[inline(always)]
    pub(crate) fn step<S: Size>(&mut self, size: S, sets: [&mut [S::Words]; 3], actions: &[u16]) {
        let Self { k, grid, buffer, block, flipper } = self;
        for (sets, plane) in sets.iter().zip(block.planes_mut()).take(2) {
            buffer.slice(size, grid, sets, plane);
        }
        if flipper.anchored().is_some() {
            block.find_moves(grid, Some(flipper));
        }
        // The pass is on the row after the last, which is not read.
        let side = size.side() as u16;
        let (rows, columns) =
            (sort(*k, actions, |at| at / side), sort(*k, actions, |at| at % side));
        flipper.choose(grid, &Squares { rows, columns });
        let sides = block.sides();
        k.sweep_play(grid, flipper, [sides, sides]);
        block.find_moves(grid, None);
        for (sets, plane) in sets.into_iter().zip(block.planes_mut()) {
            buffer.unslice(size, grid, plane, sets);
        }
    }
}

/// For each line of the board, the lanes whose action is on it. The lanes are in the order of
/// [`BitboardBuffer::slice`].
#[inline(always)]
fn sort<K: Kernel>(k: K, actions: &[u16], line_of: impl Fn(u16) -> u16) -> [K::Lanes; MAX_SIDE] {
    let mut lines = [u8::MAX; 512];
    for (line, &action) in lines.iter_mut().zip(actions) {
        *line = line_of(action) as u8;
    }
    let mut digits = [k.lanes(0); 8];
    let words = K::Lanes::all_words_mut(&mut digits);
    for (byte, lines) in lines.chunks_exact(words.len()).take(8).enumerate() {
        for (word, &line) in words.iter_mut().zip(lines) {
            *word |= u64::from(line) << (8 * byte);
        }
    }
    transpose_bytes(k, &mut digits);

    // Each binary digit splits the lanes of every value so far in two.
    let mut lanes = [k.lanes(!0); MAX_SIDE];
    for (place, &digit) in digits[..5].iter().enumerate() {
        for value in 0..1 << place {
            if value + (1 << place) < MAX_SIDE {
                lanes[value + (1 << place)] = lanes[value] & digit;
            }
            lanes[value] = lanes[value].without(digit);
        }
    }
    lanes
}

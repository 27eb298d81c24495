//! Regrouping lanes into full blocks, by their number of moves.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::tally::Numbers;
use super::transpose::{transpose, transpose_bytes};
use crate::board::size::BoardSize;
use crate::kernel::vector::{Kernel, Vector};

/// The blocks that are held at most. More would sort a little better, and leave the cache.
const BLOCKS: usize = 32;
/// The positions that are held at most, with the widest vectors.
const SLOTS: usize = BLOCKS * 512;
const MOST_MOVES: usize = 255;
const END: u16 = u16::MAX;

/// Positions taken out of their planes, so that each has words of its own and can be moved.
pub(crate) struct Pool<K: Kernel> {
    k: K,
    /// For the mover and the opponent, and each 64 cells: the words of every position, by slot.
    words: [Vec<Vec<[K::Lanes; 64]>>; 2],
    blocks: usize,
    /// For each number of moves, a list of slots: its head here, and the rest through `next`.
    heads: [u16; MOST_MOVES + 1],
    next: Box<[u16; SLOTS]>,
    /// No list above this one has a slot.
    busiest: usize,
}

impl<K: Kernel> Pool<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let side =
            || (0..size.squares().div_ceil(64)).map(|_| Vec::with_capacity(BLOCKS)).collect();
        let (heads, next) = ([END; MOST_MOVES + 1], Box::new([END; SLOTS]));
        Self { k, words: [side(), side()], blocks: 0, heads, next, busiest: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.blocks == BLOCKS
    }

    /// Adds the positions in `lanes` of two planes.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        cells: usize,
        planes: [&[K::Lanes]; 2],
        lanes: K::Lanes,
        moves: &Numbers<K::Lanes>,
    ) {
        let zero = self.k.lanes(0);
        for (plane, words) in planes.into_iter().zip(&mut self.words) {
            for (part, blocks) in plane[..cells].chunks(64).zip(words) {
                if blocks.len() == self.blocks {
                    blocks.push([zero; 64]);
                }
                blocks[self.blocks][..part.len()].copy_from_slice(part);
                transpose(self.k, &mut blocks[self.blocks]);
            }
        }
        // A count above 255 wraps round, which only sorts that position badly.
        let mut counts = [zero; 8];
        counts.copy_from_slice(&moves.digits[..8]);
        transpose_bytes(self.k, &mut counts);

        let (heads, next, first_slot) =
            (&mut self.heads, &mut *self.next, self.blocks * K::Lanes::BITS);
        for word in 0..K::Lanes::WORDS {
            let mut left = lanes.words()[word];
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                let slot = first_slot + bit * K::Lanes::WORDS + word;
                let moves = (counts[bit % 8].words()[word] >> (bit & !7)) as u8;
                next[slot % SLOTS] =
                    core::mem::replace(&mut heads[usize::from(moves)], slot as u16);
                left &= left - 1;
            }
        }
        (self.blocks, self.busiest) = (self.blocks + 1, MOST_MOVES);
    }

    /// Moves the positions with the most moves to the first lanes of two planes, which are padded
    /// to a multiple of 64 cells. Returns how many there were.
    #[inline(always)]
    pub(crate) fn take(&mut self, cells: usize, planes: [&mut [K::Lanes]; 2]) -> usize {
        let (mut slots, mut lanes) = ([[0u16; 64]; 8], 0);
        loop {
            let mut slot = self.heads[self.busiest];
            while slot != END && lanes < K::Lanes::BITS {
                slots.as_flattened_mut()[lanes] = slot;
                (slot, lanes) = (self.next[usize::from(slot) % SLOTS], lanes + 1);
            }
            self.heads[self.busiest] = slot;
            if slot != END || self.busiest == 0 {
                break;
            }
            self.busiest -= 1;
        }
        if lanes == 0 {
            self.blocks = 0;
            return 0;
        }
        for (plane, words) in planes.into_iter().zip(&self.words) {
            for (part, blocks) in
                plane.as_chunks_mut().0.iter_mut().zip(&words[..cells.div_ceil(64)])
            {
                let from = K::Lanes::all_words(blocks.as_flattened());
                for (bit, vector) in part.iter_mut().enumerate() {
                    for (word, slots) in vector.words_mut().iter_mut().zip(&slots) {
                        *word = from[usize::from(slots[bit])];
                    }
                }
                transpose(self.k, part);
            }
        }
        lanes
    }
}

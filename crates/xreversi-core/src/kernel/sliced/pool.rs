//! Regrouping lanes into blocks whose positions all have the same number of moves.

use core::ops::Range;

use alloc::vec::Vec;

use super::transpose::{transpose, transpose_bytes};
use crate::board::size::BoardSize;
use crate::kernel::vector::{Kernel, Vector};

/// The lanes of the widest vector.
const MOST_LANES: usize = 512;
/// There is room for so many bins from the start. Few counts need more.
const USUAL_BINS: usize = 48;
/// A lane with no position counts as having this many moves or more, and goes to the first bin.
const UNUSED: usize = 128;

/// Positions taken out of their planes, so that each has words of its own and can be moved.
///
/// The words are held in bins of a block each, and a slot is a bin's first plus a place in it.
pub(crate) struct Pool<K: Kernel> {
    k: K,
    /// For each 64 cells, the mover's and the opponent's words in every slot.
    parts: Vec<[Vec<[K::Lanes; 64]>; 2]>,
    /// For each number of moves, the next slot of its bin, or the start of a bin if it has none.
    open: [usize; 256],
    /// The slots that may be taken, the next last.
    ready: Vec<Range<usize>>,
    /// The first slot of each empty bin.
    free: Vec<usize>,
    /// All the slots, in use or not.
    slots: usize,
}

impl<K: Kernel> Pool<K> {
    const BIN: usize = K::Lanes::BITS;

    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let part = |_| [(); 2].map(|()| Vec::with_capacity(USUAL_BINS));
        let parts = (0..size.squares().div_ceil(64)).map(part).collect();
        let (ready, free) = (Vec::with_capacity(USUAL_BINS), Vec::with_capacity(USUAL_BINS));
        Self { k, parts, open: [0; 256], ready, free, slots: Self::BIN }
    }

    /// Adds the positions in `lanes` of two planes, which are padded to a multiple of 64 cells and
    /// are spoiled. `moves` are the low digits of their numbers of moves.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        cells: usize,
        [mover, opponent]: [&mut [K::Lanes]; 2],
        lanes: K::Lanes,
        mut moves: [K::Lanes; 8],
    ) {
        // Routing every lane costs less than picking out the used ones.
        moves[7] = self.k.lanes(!0).without(lanes);
        transpose_bytes(self.k, &mut moves);
        let (mut slots, words) = ([0u32; MOST_LANES], K::Lanes::all_words(&moves));
        for (first, bytes) in words.iter().enumerate() {
            for (nth, moves) in bytes.to_le_bytes().into_iter().enumerate() {
                slots[first + nth * words.len()] = self.next_slot(moves) as u32;
            }
        }
        let matrices = mover.as_chunks_mut().0.iter_mut().zip(opponent.as_chunks_mut().0);
        for ((own, other), bins) in matrices.zip(&mut self.parts[..cells.div_ceil(64)]) {
            transpose(self.k, own);
            transpose(self.k, other);
            let (own, other) = (K::Lanes::all_words(own), K::Lanes::all_words(other));
            let [own_bins, other_bins] = bins.each_mut().map(|bins| {
                bins.resize(self.slots / Self::BIN, [self.k.lanes(0); 64]);
                &mut K::Lanes::all_words_mut(bins.as_flattened_mut())[..self.slots]
            });
            // Some processors let no read pass a write whose address is not yet known.
            let fours = own.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0);
            for ((&own, &other), &slots) in fours.zip(slots.as_chunks::<4>().0) {
                for (nth, slot) in slots.into_iter().enumerate() {
                    // SAFETY: `next_slot` gives none past `self.slots`, the length of both.
                    unsafe {
                        *own_bins.get_unchecked_mut(slot as usize) = own[nth];
                        *other_bins.get_unchecked_mut(slot as usize) = other[nth];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn next_slot(&mut self, moves: u8) -> usize {
        let mut slot = self.open[usize::from(moves)];
        if (slot + 1) % Self::BIN < 2 {
            slot = self.first_or_last_slot(moves, slot);
        }
        self.open[usize::from(moves)] = slot + 1;
        slot
    }

    #[cold]
    fn first_or_last_slot(&mut self, moves: u8, slot: usize) -> usize {
        if usize::from(moves) >= UNUSED {
            return 0;
        } else if !slot.is_multiple_of(Self::BIN) {
            self.ready.push(slot + 1 - Self::BIN..slot + 1);
            return slot;
        }
        self.free.pop().unwrap_or_else(|| {
            self.slots += Self::BIN;
            self.slots - Self::BIN
        })
    }

    /// Whether enough is ready to be worth the caches that taking it will disturb.
    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.ready.len() >= 4
    }

    /// Lets the bins that are not full be taken too, in order of their number of moves.
    pub(crate) fn close(&mut self) {
        let slots = self.open[..UNUSED].iter_mut().map(core::mem::take);
        let filled = slots.map(|slot| slot - slot % Self::BIN..slot);
        self.ready.extend(filled.filter(|slots| !slots.is_empty()));
    }

    /// Moves a block of positions to two planes, which are padded to a multiple of 64 cells.
    /// Returns the lanes that have one, unless no position was ready.
    #[inline(always)]
    pub(crate) fn take(&mut self, cells: usize, planes: [&mut [K::Lanes]; 2]) -> Option<K::Lanes> {
        self.ready.last()?;
        let mut planes = planes.map(|plane| &mut plane.as_chunks_mut().0[..cells.div_ceil(64)]);
        let mut len = 0;
        while let Some(slots) = self.ready.last_mut().filter(|_| len < Self::BIN) {
            let taken = slots.end - slots.len().min(Self::BIN - len)..slots.end;
            for (side, matrices) in planes.iter_mut().enumerate() {
                for (matrix, bins) in matrices.iter_mut().zip(&self.parts) {
                    let words = &K::Lanes::all_words(bins[side].as_flattened())[taken.clone()];
                    K::Lanes::all_words_mut(matrix)[len..][..words.len()].copy_from_slice(words);
                }
            }
            (slots.end, len) = (taken.start, len + taken.len());
            if slots.start == slots.end {
                self.free.push(taken.start);
                self.ready.pop();
            }
        }
        for matrix in planes.into_iter().flatten() {
            K::Lanes::all_words_mut(matrix)[len..].fill(0);
            transpose(self.k, matrix);
        }
        // The places of a matrix go across the words of each vector first.
        let mut lanes = self.k.lanes(0);
        for (word, bits) in lanes.words_mut().iter_mut().enumerate() {
            let count = len.saturating_sub(word).div_ceil(K::Lanes::WORDS);
            *bits = u64::MAX.unbounded_shr(64 - count as u32);
        }
        Some(lanes)
    }
}

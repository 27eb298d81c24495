//! Learned weights: a row for each feature, and a readout for each stage of the game.

mod file;
pub(super) mod row;

use std::fmt;
use std::sync::{Arc, OnceLock};

use xreversi_core::BoardSize;
use xreversi_core::hot::prefer_huge_pages;

pub use file::WeightsError;
pub use row::CHANNELS;
use row::Row;

use super::patterns::{PATTERN_TABLES, Pattern, TABLE};
use super::{blocks, counts};
use crate::data;

/// Where the rows of the counts begin.
pub(super) const FIRST_COUNT: usize = PATTERN_TABLES * TABLE;
/// Where the rows of the blocks begin.
pub(super) const FIRST_BLOCK: usize = FIRST_COUNT + counts::SLOTS;
/// The number of rows, with the unused ones between the patterns.
pub const SLOTS: usize = FIRST_BLOCK + TABLE;
/// The number of stages. A position lies between two, and takes a blend of them.
pub const STAGES: usize = 17;
/// A channel times its slope is a share of the board, in units of which this many make the whole.
/// Such shares carry from one size to another.
pub const WHOLE_BOARD: i32 = 1 << 23;

/// The weights of one size of board, which also serve its neighbours.
pub struct Weights {
    size: BoardSize,
    /// The rows, after as many words as keep each within a cache line. They come zeroed from the
    /// system, so that the unused ones cost nothing.
    words: Box<[u64]>,
    stages: [StageWeights; STAGES],
}

/// How the sum of a position's rows becomes a score, in one stage of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageWeights {
    /// Added to the sum.
    pub bias: [i16; CHANNELS],
    /// What each channel is multiplied by when it is positive.
    pub above: [i16; CHANNELS],
    /// The same when it is negative. The bend lets one feature change what another is worth.
    pub below: [i16; CHANNELS],
    /// How far two plies of search tend to move an estimate, in 32,768ths of the board.
    pub error: i16,
}

impl Weights {
    /// The built-in weights of the nearest size that has its own.
    pub fn built_in(size: BoardSize) -> &'static Arc<Self> {
        static ALL: [OnceLock<Arc<Weights>>; 5] = [const { OnceLock::new() }; 5];
        let at = data::weights_for(size);
        ALL[at].get_or_init(|| {
            let bytes =
                data::WEIGHTS[at].bytes().expect("the weights are supplied before a search");
            Arc::new(Self::from_bytes(bytes).expect("a test reads the built-in weights"))
        })
    }

    /// Asks for the `row` of each slot in use, in order, but for mirror images of earlier ones.
    pub fn new(
        size: BoardSize,
        stages: [StageWeights; STAGES],
        mut row: impl FnMut(usize) -> [i16; CHANNELS],
    ) -> Self {
        let mut words: Box<[u64]> = bytemuck::zeroed_slice_box(4 * SLOTS + 3);
        if size == BoardSize::STANDARD {
            // Only these weights are dense enough for large pages to waste no memory.
            prefer_huge_pages(&words);
        }
        let skipped = misalignment(&words);
        let rows: &mut [Row] = words[skipped..].as_chunks_mut().0;
        for_each_slot(size, |slot, twin| {
            rows[slot] = if slot == twin { row::pack(row(slot)) } else { rows[twin] };
        });
        Self { size, words, stages }
    }

    /// The size that they were made for.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The weights of each stage, from the end of the game to its start.
    pub fn stages(&self) -> &[StageWeights; STAGES] {
        &self.stages
    }

    /// The weights of one feature.
    pub fn row(&self, slot: usize) -> [i16; CHANNELS] {
        row::unpack(self.rows()[slot])
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[Row] {
        &self.words[misalignment(&self.words)..].as_chunks().0[..SLOTS]
    }

    /// For each slot, the first slot that shares its row.
    pub(crate) fn twins(size: BoardSize) -> Vec<u32> {
        let mut twins: Vec<_> = (0..SLOTS as u32).collect();
        for_each_slot(size, |slot, twin| twins[slot] = twin as u32);
        twins
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({})", self.size)
    }
}

/// How many words lie before the first that can start a row.
#[inline(always)]
fn misalignment(words: &[u64]) -> usize {
    words.as_ptr().addr().wrapping_neg() % size_of::<Row>() / 8
}

/// Visits each slot in use, in order, with the first slot that shares its row.
fn for_each_slot(size: BoardSize, mut visit: impl FnMut(usize, usize)) {
    for pattern in Pattern::all(size) {
        pattern.mirror_images().enumerate().for_each(|(arrangement, image)| {
            visit(pattern.first_slot + arrangement, pattern.first_slot + image.min(arrangement));
        });
    }
    (FIRST_COUNT..FIRST_BLOCK).for_each(|slot| visit(slot, slot));
    if size > BoardSize::STANDARD {
        blocks::for_each_code(|code, twin| visit(FIRST_BLOCK + code, FIRST_BLOCK + twin));
    }
}

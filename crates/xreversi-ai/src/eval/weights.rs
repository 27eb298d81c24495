//! Learned weights, and how they are stored.
//!
//! A file is its stages in order. A stage is its error and its length in bytes, each a
//! little-endian `u32`, then the weight of each slot that is not the mirror image of an earlier
//! one. A weight is zigzag-coded, in groups of seven bits from the lowest, with the top bit of a
//! byte set if more follow. A zero is followed by a byte that says how many more zeros there are.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use xreversi_core::BoardSize;

use super::counts;
use super::patterns::{PATTERN_TABLES, Pattern, TABLE};

/// Where the weights of the counts begin.
pub(super) const FIRST_COUNT: usize = PATTERN_TABLES * TABLE;
/// The number of weights in a stage, with the unused ones between the patterns.
pub const SLOTS: usize = FIRST_COUNT + counts::SLOTS;
/// The weight of a lead of the whole board. Such shares carry from one size to another.
pub const WHOLE_BOARD: i32 = 2048;

/// The weights for one size of board.
pub struct Weights {
    size: BoardSize,
    bytes: Cow<'static, [u8]>,
    stages: Vec<StageWeights>,
}

/// The weights for one stage of the game.
struct StageWeights {
    /// The root-mean-square error on positions held out from training, in the weights' units.
    error: i32,
    packed: std::ops::Range<usize>,
    /// Unpacking takes about a millisecond, so it waits until the stage is reached.
    unpacked: OnceLock<Box<[i16; SLOTS]>>,
}

impl Weights {
    /// The built-in weights of the nearest size that has its own.
    pub fn built_in(size: BoardSize) -> &'static Arc<Self> {
        macro_rules! files {
            ($($side:literal),*) => {[$(LazyLock::new(|| {
                let bytes = include_bytes!(concat!("../../weights/", $side, ".bin"));
                Arc::new(Weights::from_bytes(BoardSize::new($side).unwrap_or_default(), &bytes[..]))
            })),*]};
        }
        static ALL: [LazyLock<Arc<Weights>>; 5] = files!(6, 8, 10, 16, 20);
        &ALL[match size.side() {
            ..=6 => 0,
            8 => 1,
            9..=12 => 2,
            13..=16 => 3,
            _ => 4,
        }]
    }

    /// Reads a file. Whatever it lacks is zero.
    pub fn from_bytes(size: BoardSize, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let (bytes, mut end) = (bytes.into(), 0);
        let number = |at: usize| {
            let digits = bytes.get(at..).and_then(<[u8]>::first_chunk);
            digits.map_or(0, |digits| u32::from_le_bytes(*digits) as usize)
        };
        let stage = |_| {
            let (error, start) = (number(end).clamp(1, 1 << 16) as i32, (end + 8).min(bytes.len()));
            end = start.saturating_add(number(end + 4)).min(bytes.len());
            StageWeights { error, packed: start..end, unpacked: OnceLock::new() }
        };
        let stages = (0..Self::stages(size)).map(stage).collect();
        Self { size, bytes, stages }
    }

    /// Packs each stage's error and its [`SLOTS`] weights.
    pub fn from_stages(size: BoardSize, stages: &[(u32, Vec<i16>)]) -> Self {
        let mut bytes = Vec::new();
        for (error, weights) in stages {
            let mut kept = Vec::new();
            for_each_slot(size, |slot, twin| kept.extend((slot == twin).then_some(weights[slot])));
            let packed = pack(&kept);
            bytes.extend([*error, packed.len() as u32].map(u32::to_le_bytes).as_flattened());
            bytes.extend(packed);
        }
        Self::from_bytes(size, bytes)
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of stages on this size.
    pub fn stages(size: BoardSize) -> usize {
        if size == BoardSize::STANDARD { 13 } else { 7 }
    }

    /// The stage of a position, from 0 for the last. On 8x8 each is four plies. Elsewhere they
    /// shorten towards the end, where the game changes fastest.
    pub fn stage_of(size: BoardSize, empties: usize) -> usize {
        let stage = match size {
            BoardSize::STANDARD => (empties / 4).saturating_sub(1),
            _ => (64 * empties / size.squares()).isqrt().saturating_sub(1),
        };
        stage.min(Self::stages(size) - 1)
    }

    /// For each slot, the first slot that shares its weight.
    pub(crate) fn twins(size: BoardSize) -> Vec<u32> {
        let mut twins: Vec<_> = (0..SLOTS as u32).collect();
        for_each_slot(size, |slot, twin| twins[slot] = twin as u32);
        twins
    }

    /// The error of one stage on positions held out from training, in the weights' units.
    #[inline(always)]
    pub(super) fn error(&self, stage: usize) -> i32 {
        self.stages[stage].error
    }

    /// The weights of one stage.
    #[inline(always)]
    pub fn slots(&self, stage: usize) -> &[i16; SLOTS] {
        let stage = &self.stages[stage];
        stage.unpacked.get_or_init(|| {
            let mut slots = bytemuck::zeroed_box::<[i16; SLOTS]>();
            let mut weights = unpack(&self.bytes[stage.packed.clone()]);
            for_each_slot(self.size, |slot, twin| {
                slots[slot] = if slot == twin { weights() } else { slots[twin] };
            });
            slots
        })
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({}, {} bytes)", self.size, self.bytes.len())
    }
}

/// Visits each slot in use, in order, with the first slot that shares its weight.
fn for_each_slot(size: BoardSize, mut visit: impl FnMut(usize, usize)) {
    for pattern in Pattern::all(size) {
        pattern.mirror_images().enumerate().for_each(|(arrangement, image)| {
            visit(pattern.first_slot + arrangement, pattern.first_slot + image.min(arrangement));
        });
    }
    (FIRST_COUNT..SLOTS).for_each(|slot| visit(slot, slot));
}

fn pack(weights: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in weights.chunk_by(|&a, &b| a == 0 && b == 0).flat_map(|run| run.chunks(256)) {
        let mut zigzag = ((run[0] << 1) ^ (run[0] >> 15)) as u16;
        while zigzag >= 128 {
            bytes.push(zigzag as u8 | 128);
            zigzag >>= 7;
        }
        bytes.push(zigzag as u8);
        bytes.extend((run[0] == 0).then_some((run.len() - 1) as u8));
    }
    bytes
}

/// Gives the next weight on each call.
fn unpack(bytes: &[u8]) -> impl FnMut() -> i16 {
    let (mut bytes, mut zeros) = (bytes.iter().copied(), 0);
    move || {
        if zeros > 0 {
            zeros -= 1;
            return 0;
        }
        let mut zigzag = 0u16;
        for shift in [0, 7, 14] {
            let byte = bytes.next().unwrap_or(0);
            zigzag |= u16::from(byte & 127) << shift;
            if byte < 128 {
                break;
            }
        }
        if zigzag == 0 {
            zeros = bytes.next().unwrap_or(0);
        }
        (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16)
    }
}

#[cfg(test)]
#[test]
fn packing_keeps_every_weight() {
    let weights = [&[1, -1, 0, 63, 64, -65, i16::MAX, i16::MIN][..], &[0; 600], &[7, 0]].concat();
    let bytes = pack(&weights);
    assert_eq!(std::iter::repeat_with(unpack(&bytes)).take(610).collect::<Vec<_>>(), weights);
    assert_eq!(bytes.len(), 24);
}

//! How weights are stored.
//!
//! ```text
//! "XRVW" | version, u16 | side, u16 | checksum of the rest, u64 | stages | rows     little-endian
//! ```
//!
//! The rest is numbers, zigzag-coded, in groups of seven bits from the lowest, with the top bit of
//! a byte set if more follow. A stage is its bias, its two slopes and its error. The rows are those
//! that are not mirror images of earlier ones, in runs: how many rows are all zero, how many after
//! them are not, and then the channels of those.

use xreversi_core::BoardSize;

use super::{CHANNELS, STAGES, StageWeights, Weights, for_each_slot};
use crate::checksum::checksum;

const MAGIC: [u8; 4] = crate::WEIGHTS_MAGIC;
const VERSION: u16 = 2;

/// Why bytes are not [`Weights`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The bytes lack the magic number.
    #[error("this is not a file of weights")]
    Magic,
    /// The file is of this other version.
    #[error("these weights are of version {0}, and only version {VERSION} is read")]
    Version(u16),
    /// The file fails its checksum, or names no size.
    #[error("these weights are damaged")]
    Damaged,
}

impl Weights {
    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it is not a whole file of this version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(WeightsError::Magic)?;
        let (&[a, b, c, d, ref sum @ ..], body) =
            rest.split_first_chunk::<12>().ok_or(WeightsError::Damaged)?;
        let (version, side) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        if version != VERSION {
            return Err(WeightsError::Version(version));
        } else if u64::from_le_bytes(*sum) != checksum(side, body) {
            return Err(WeightsError::Damaged);
        }
        let size = BoardSize::new(side.into()).map_err(|_| WeightsError::Damaged)?;

        let mut numbers = Numbers { bytes: body, at: 0 };
        let stages: [_; STAGES] = std::array::from_fn(|_| StageWeights {
            bias: numbers.channels(),
            above: numbers.channels(),
            below: numbers.channels(),
            error: numbers.next() as i16,
        });
        let (mut zeros, mut others) = (0, 0);
        Ok(Self::new(size, stages, |_| {
            if zeros <= 0 && others <= 0 {
                (zeros, others) = (numbers.next(), numbers.next());
            }
            if zeros > 0 {
                zeros -= 1;
                return [0; CHANNELS];
            }
            others = others.saturating_sub(1);
            numbers.channels()
        }))
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut numbers: Vec<i32> = Vec::new();
        for StageWeights { bias, above, below, error } in self.stages {
            numbers.extend([bias, above, below].concat().into_iter().chain([error]).map(i32::from));
        }
        let mut rows = Vec::new();
        for_each_slot(self.size, |slot, twin| rows.extend((slot == twin).then(|| self.row(slot))));
        let is_zero = |row: &[i16; CHANNELS]| *row == [0; CHANNELS];
        for run in rows.chunk_by(|a, b| is_zero(a) || !is_zero(b)) {
            let (zeros, others) = run.split_at(run.iter().take_while(|row| is_zero(row)).count());
            numbers.extend([zeros.len() as i32, others.len() as i32]);
            numbers.extend(others.as_flattened().iter().copied().map(i32::from));
        }

        let mut body = Vec::new();
        for number in numbers {
            let mut zigzag = ((number << 1) ^ (number >> 31)) as u32;
            while zigzag >= 128 {
                body.push(zigzag as u8 | 128);
                zigzag >>= 7;
            }
            body.push(zigzag as u8);
        }
        let side = self.size.side() as u16;
        let sum = checksum(side, &body).to_le_bytes();
        [&MAGIC[..], &VERSION.to_le_bytes(), &side.to_le_bytes(), &sum, &body].concat()
    }
}

/// The numbers of a file, and zeros after its end.
struct Numbers<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Numbers<'_> {
    #[inline(always)]
    fn next(&mut self) -> i32 {
        let (mut zigzag, mut shift) = (0u32, 0);
        while self.at < self.bytes.len() && shift < 32 {
            let byte = self.bytes[self.at];
            (zigzag, shift, self.at) =
                (zigzag | ((byte & 127) as u32) << shift, shift + 7, self.at + 1);
            if byte < 128 {
                break;
            }
        }
        (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)
    }

    fn channels(&mut self) -> [i16; CHANNELS] {
        let mut channels = [0; CHANNELS];
        for channel in &mut channels {
            *channel = self.next() as i16;
        }
        channels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOLDEN: &[u8] = include_bytes!("../../../tests/weights-2.bin");

    fn sample() -> Weights {
        let (bias, above, below) = ([1; CHANNELS], [-64; CHANNELS], [64; CHANNELS]);
        let stages = std::array::from_fn(|i| StageWeights { bias, above, below, error: i as i16 });
        Weights::new(BoardSize::new(6).unwrap(), stages, |slot| match slot {
            0 | 1 | 700 => std::array::from_fn(|i| [i16::MIN, -1, 0, 63, i16::MAX][i % 5]),
            _ => [0; CHANNELS],
        })
    }

    #[test]
    fn version_2_is_written_and_read() {
        let (sample, read) = (sample(), Weights::from_bytes(GOLDEN).unwrap());
        assert!(sample.to_bytes() == GOLDEN);
        assert!((read.size, read.stages) == (sample.size, sample.stages));
        assert!(read.rows() == sample.rows());
    }

    #[test]
    fn any_damage_is_refused() {
        let error = |bytes: &[u8]| Weights::from_bytes(bytes).unwrap_err();
        for at in 0..GOLDEN.len() {
            let mut bytes = GOLDEN.to_vec();
            bytes[at] ^= 2;
            let expected = match at {
                0..4 => WeightsError::Magic,
                4 => WeightsError::Version(0),
                5 => WeightsError::Version(514),
                _ => WeightsError::Damaged,
            };
            assert_eq!(error(&bytes), expected);
            assert_eq!(error(&GOLDEN[..at]) == WeightsError::Magic, at < 4);
        }
    }

    #[test]
    fn the_built_in_weights_are_whole_and_small() {
        let bytes = [6, 8, 10, 16, 20].map(|side| {
            let weights = Weights::built_in(BoardSize::new(side).unwrap());
            assert_eq!(weights.size.side(), side);
            weights.to_bytes().len()
        });
        assert!(bytes.iter().sum::<usize>() < 8_000_000, "{bytes:?}");
    }
}

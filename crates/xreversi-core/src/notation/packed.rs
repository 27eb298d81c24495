//! A position as bytes, and as a hash. Both are the same in every release and on every machine, so
//! they are defined on the squares in row order, and not on how a bitboard stores them.

use alloc::vec::Vec;

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::rules::position::Position;
use crate::rules::position::error::{Fault, PositionError};

const VERSION: u8 = 1;
const WHITE_TO_MOVE: u8 = 0x80;

/// The finaliser of SplitMix64. It is one to one, and each bit changes half of the result.
#[inline(always)]
pub(crate) const fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl<S: Size> Position<S> {
    /// A hash of the board size, the discs and the side to move, which is the same in every
    /// release and on every machine. Hash the [`canonical`](Self::canonical) position to give
    /// mirror images one key. It is no defence against positions chosen to collide.
    ///
    /// ```
    /// use xreversi_core::{Position, S8};
    ///
    /// let start = Position::new(S8);
    /// assert_eq!(start.stable_hash(), start.to_runtime().stable_hash());
    /// ```
    #[inline]
    pub fn stable_hash(&self) -> u64 {
        let mut hash = mix(self.header().into());
        self.mover_discs().for_each_64(|word| hash = mix(hash ^ word));
        self.opponent_discs().for_each_64(|word| hash = mix(hash ^ word));
        hash
    }

    /// The position in two bits a square, after two bytes: 18 bytes on 8x8. Every later release
    /// reads it, and gives the same bytes.
    ///
    /// | Bytes | Hold |
    /// | --- | --- |
    /// | 1 | The format, 1 |
    /// | 1 | The side of the board, plus 128 if white is to move |
    /// | The squares / 8, rounded up | Black's discs, row by row from `a1` in the lowest bit |
    /// | As many | White's discs |
    ///
    /// ```
    /// use xreversi_core::{Position, S4};
    ///
    /// let bytes = Position::new(S4).to_bytes();
    /// assert_eq!(bytes, [1, 4, 0x40, 0x02, 0x20, 0x04]);
    /// assert_eq!(Position::from_bytes(&bytes), Ok(Position::new(S4)));
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let each = self.size().squares().div_ceil(8);
        let mut bytes = Vec::with_capacity(2 + 2 * each + 8);
        bytes.extend([VERSION, self.header()]);
        for color in Color::ALL {
            let end = bytes.len() + each;
            self.discs(color).for_each_64(|word| bytes.extend(word.to_le_bytes()));
            bytes.truncate(end);
        }
        bytes
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly one position, or it is on another board than the type fixes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PositionError> {
        let refuse = |cause| PositionError(Fault::Packed(cause));
        let [version, header, discs @ ..] = bytes else { return Err(refuse("is cut short")) };
        if *version != VERSION {
            return Err(PositionError(Fault::PackedVersion(*version)));
        }
        let found = BoardSize::new(usize::from(header & !WHITE_TO_MOVE))
            .map_err(|_| refuse("gives no board size"))?;
        let expected = S::FIXED_SIDE.unwrap_or_default();
        let size =
            S::from_board_size(found).ok_or(PositionError(Fault::OtherSize { found, expected }))?;
        let each = size.squares().div_ceil(8);
        if discs.len() != 2 * each {
            return Err(refuse(if discs.len() < 2 * each {
                "is cut short"
            } else {
                "is too long"
            }));
        }
        let mut sets = [Bitboard::empty(size); 2];
        for (set, bytes) in sets.iter_mut().zip(discs.chunks(each)) {
            for (at, mut byte) in bytes.iter().copied().enumerate() {
                while byte != 0 {
                    let square = Square::from_index(8 * at + byte.trailing_zeros() as usize, size);
                    set.insert(square.ok_or_else(|| refuse("has a disc off the board"))?);
                    byte &= byte - 1;
                }
            }
        }
        Self::from_discs(sets[0], sets[1], Color::ALL[usize::from(header & WHITE_TO_MOVE != 0)])
    }

    #[inline(always)]
    fn header(&self) -> u8 {
        self.size().side() as u8 | (u8::from(self.to_move() == Color::White) * WHITE_TO_MOVE)
    }
}

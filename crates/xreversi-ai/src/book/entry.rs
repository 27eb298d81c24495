//! One position of a book, as it lies in memory and in the file.
//!
//! ```text
//! the mover's discs | the opponent's | depth, u8 | n, u16 | n x (move, u16 | score, i16)
//! ```
//!
//! Numbers are little-endian. The discs are those of the canonical image, a bit to a square, and
//! have no colour. A move is its `Move::index` in that image.

use xreversi_core::{BoardSize, Color, Move, Position, Symmetry};

/// The units of a score in one disc.
pub(super) const SCALE: i16 = 20;
/// The version and the size, which `Position::to_bytes` puts before the discs.
const PACKED_HEADER: usize = 2;

/// A move, and the final lead that it is worth to the mover, in units of [`SCALE`].
pub(super) type Scored = (Move, i16);

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    size: BoardSize,
    pub(super) key: &'a [u8],
    pub(super) depth: u8,
    moves: &'a [[u8; 4]],
}

impl<'a> Entry<'a> {
    /// The first entry of `bytes`, and the bytes after it.
    pub(super) fn split(size: BoardSize, bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (key, rest) = bytes.split_at_checked(key_length(size))?;
        let (&[depth, low, high], rest) = rest.split_first_chunk()?;
        let count = usize::from(u16::from_le_bytes([low, high]));
        let (moves, rest) = rest.split_at_checked(4 * count)?;
        Some((Self { size, key, depth, moves: moves.as_chunks().0 }, rest))
    }

    pub(super) fn write(
        out: &mut Vec<u8>,
        size: BoardSize,
        key: &[u8],
        depth: u8,
        moves: &[Scored],
    ) {
        out.extend(key);
        out.push(depth);
        out.extend((moves.len() as u16).to_le_bytes());
        for (m, score) in moves {
            out.extend((m.index(size).unwrap_or_default() as u16).to_le_bytes());
            out.extend(score.to_le_bytes());
        }
    }

    /// The entry's position, with black to move.
    pub(super) fn position(&self) -> Option<Position> {
        Position::from_bytes(&[&[1, self.size.side() as u8], self.key].concat()).ok()
    }

    /// Those of its moves that are legal in `position`, which is its own. A file may hold anything.
    pub(super) fn moves(&self, position: &Position) -> Vec<Scored> {
        let (mut legal, most) =
            (Vec::from_iter(position.legal_moves()), self.size.squares() as i16 * SCALE);
        let decode = |&[a, b, c, d]: &[u8; 4]| {
            let m = Move::from_index(u16::from_le_bytes([a, b]).into(), self.size)?;
            legal.swap_remove(legal.iter().position(|&other| other == m)?);
            Some((m, i16::from_le_bytes([c, d]).clamp(-most, most)))
        };
        self.moves.iter().filter_map(decode).collect()
    }

    /// As [`moves`](Self::moves), with those that mirror them where the position is symmetric.
    pub(super) fn mirrored_moves(&self, position: &Position) -> Vec<Scored> {
        let mut moves = self.moves(position);
        let stored = moves.len();
        for symmetry in own_symmetries(position) {
            for at in 0..stored {
                let image = moves[at].0.transformed(symmetry, self.size);
                if moves.iter().all(|&(m, _)| m != image) {
                    moves.push((image, moves[at].1));
                }
            }
        }
        moves
    }
}

pub(super) fn key_length(size: BoardSize) -> usize {
    2 * size.squares().div_ceil(8)
}

/// The canonical image with black to move, which stands for a position in a book, and the way there.
pub(super) fn canonical(position: &Position) -> (Position, Symmetry) {
    let (image, symmetry) = position.canonical();
    let as_black = Position::from_discs(image.mover_discs(), image.opponent_discs(), Color::Black);
    (as_black.unwrap_or(image), symmetry)
}

/// The key of a [`canonical`] position.
pub(super) fn key(position: &Position) -> Vec<u8> {
    position.to_bytes().split_off(PACKED_HEADER)
}

/// The symmetries that leave a position as it is.
pub(super) fn own_symmetries(position: &Position) -> impl Iterator<Item = Symmetry> {
    Symmetry::ALL.into_iter().filter(|&symmetry| position.transformed(symmetry) == *position)
}

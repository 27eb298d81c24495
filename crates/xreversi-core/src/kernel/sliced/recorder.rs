//! Keeping the squares that each lane plays, as rows of actions.
//!
//! A ply takes sixteen binary digits, so four make a matrix of 64 vectors. Transposed, it has a word
//! for each lane, which goes into that lane's row whole unless one of the four is a pass.
//!
//! ```text
//! pass 1 | 0 2 | row 5 | 0 3 | column 5
//! ```

use alloc::vec::Vec;

use super::grid::MAX_SIDE;
use super::pick::Squares;
use super::transpose::transpose;
use crate::kernel::vector::{Kernel, Vector};

/// A 1 for each of the four plies of a word.
const PLIES: u64 = 0x0001_0001_0001_0001;

pub(crate) struct Recorder<K: Kernel> {
    k: K,
    /// Each has two spare vectors, so that a lane's words do not all share one set of the cache.
    matrices: Vec<[K::Lanes; 66]>,
    plies: usize,
}

impl<K: Kernel> Recorder<K> {
    pub(crate) fn new(k: K) -> Self {
        Self { k, matrices: Vec::new(), plies: 0 }
    }

    /// Notes a ply, in which the `moving` lanes play these squares.
    #[inline(always)]
    pub(crate) fn note(&mut self, squares: &Squares<K::Lanes>, moving: K::Lanes) {
        let (zero, matrix) = (self.k.lanes(0), self.plies / 4);
        if matrix == self.matrices.len() {
            self.matrices.push([zero; 66]);
        }
        let digits = &mut self.matrices[matrix][self.plies % 4 * 16..][..16];
        digits.fill(zero);
        digits[..5].copy_from_slice(&binary(zero, &squares.columns));
        digits[8..13].copy_from_slice(&binary(zero, &squares.rows));
        digits[15] = self.k.lanes(!0).without(moving);
        self.plies += 1;
    }

    /// Writes the games, and forgets them. Each lane in use has a row that holds only padding and has
    /// room for its game, and a length.
    #[inline(always)]
    pub(crate) fn write(&mut self, side: usize, rows: &mut [i16], lengths: &mut [i32]) {
        while !self.plies.is_multiple_of(4) {
            self.note(&Squares::none(self.k.lanes(0)), self.k.lanes(0));
        }
        let matrices = &mut self.matrices[..core::mem::take(&mut self.plies) / 4];
        matrices.iter_mut().for_each(|matrix| transpose(self.k, &mut matrix.as_chunks_mut().0[0]));
        let width = (rows.len() / lengths.len().max(1)).max(1);
        for (lane, (row, length)) in rows.chunks_exact_mut(width).zip(lengths).enumerate() {
            let mut len = 0;
            for matrix in &*matrices {
                let word = matrix[lane % 64].words()[lane / 64 % K::Lanes::WORDS];
                let passes = word >> 15 & PLIES;
                let actions = ((word >> 8 & (31 * PLIES)) * side as u64 + (word & (31 * PLIES)))
                    | (passes * 0xffff);
                let actions = [0, 16, 32, 48].map(|shift| (actions >> shift) as i16);
                if passes == 0 {
                    row[len..][..4].copy_from_slice(&actions);
                    len += 4;
                } else if passes != PLIES {
                    for action in actions {
                        // A pass is written as the padding that is there already.
                        if let Some(next) = row.get_mut(len) {
                            (*next, len) = (action, len + usize::from(action >= 0));
                        }
                    }
                }
            }
            *length = len as i32;
        }
    }
}

/// In each lane, the binary digits of the number of the line that has it.
#[inline(always)]
fn binary<V: Vector>(zero: V, lines: &[V; MAX_SIDE]) -> [V; 5] {
    let (mut digits, mut lanes) = ([zero; 5], [zero; 32]);
    lanes[..MAX_SIDE].copy_from_slice(lines);
    // The odd lines give a digit, and then each pair of lines counts as one.
    macro_rules! halve {
        ($($place:literal)*) => {$(
            for pair in 0..16 >> $place {
                digits[$place] = digits[$place] | lanes[2 * pair + 1];
                lanes[pair] = lanes[2 * pair] | lanes[2 * pair + 1];
            }
        )*};
    }
    halve!(0 1 2 3 4);
    digits
}

//! What each move did to the evaluation when it was last tried.
//!
//! Most of the board is the same from one node to the next, so a move that flips the same discs
//! gains about the same. On a large board that spares most of the evaluations.

use xreversi_core::hot::Words;

use crate::eval::node::Node;
use crate::eval::score::ScaledScore;

/// By the square, and then by the parity of the ply, which stands for the side.
pub(super) struct Gains<const W: usize>(Box<[[[Gain; 2]; 64]; W]>);

#[derive(Clone, Copy, Default)]
struct Gain {
    /// A hash of the discs that the move changed.
    flips: u16,
    units: i16,
}

impl<const W: usize> Gains<W> {
    pub(super) fn new() -> Self {
        Self(Box::new([[[Gain::default(); 2]; 64]; W]))
    }

    #[inline(always)]
    fn get(&self, node: &Node<W>, bit: usize) -> Gain {
        self.0[bit / 64 % W][bit % 64][node.empties as usize % 2]
    }

    #[inline(always)]
    pub(super) fn note(
        &mut self,
        node: &Node<W>,
        bit: usize,
        changes: Words<W>,
        gain: ScaledScore,
    ) {
        let units = gain.units().clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.0[bit / 64 % W][bit % 64][node.empties as usize % 2] =
            Gain { flips: hash(changes), units };
    }

    /// The one of the `legal` squares, of which there are some, that gained most.
    #[inline(always)]
    pub(super) fn best(&self, node: &Node<W>, legal: Words<W>) -> usize {
        let mut best = i32::MIN;
        for (w, mut word) in legal.0.into_iter().enumerate() {
            while word != 0 {
                let bit = w * 64 + word.trailing_zeros() as usize;
                best = best.max(i32::from(self.get(node, bit).units) << 10 | bit as i32);
                word &= word - 1;
            }
        }
        best as usize & 1023
    }

    /// Whether the move that makes these `changes` is known to gain less than `least`.
    #[inline(always)]
    pub(super) fn is_below(
        &self,
        node: &Node<W>,
        bit: usize,
        changes: Words<W>,
        least: ScaledScore,
    ) -> bool {
        let Gain { flips, units } = self.get(node, bit);
        (flips == hash(changes)) & (i32::from(units) < least.units())
    }
}

/// Never zero, which stands for a move that has not been tried.
#[inline(always)]
fn hash<const W: usize>(changes: Words<W>) -> u16 {
    let folded = changes.0.into_iter().fold(0u64, |all, word| all.rotate_left(7) ^ word);
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16 | 1
}

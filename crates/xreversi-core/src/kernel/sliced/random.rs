//! The random choices of playouts.
//!
//! Games go in groups of 64, and each group has a xoshiro256++ stream of its own. A game owns one
//! bit of every word of that stream, so its choices depend only on the seed and its number: not
//! on the width of the vectors, nor on which thread plays it.
//!
//! Every ply, passes included, draws a fraction of [`PRECISION`] bits, lowest first. The move
//! played is number `floor(fraction * moves)` in row order.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::numbers::Numbers;
use crate::kernel::vector::{Kernel, Vector};

pub(crate) const GAMES_PER_STREAM: u64 = 64;
/// No move's chance differs from the fair one by as much as `2^-PRECISION`.
const PRECISION: usize = 24;

/// The streams of as many groups as a vector has words.
pub(crate) struct RandomStreams<K: Kernel> {
    k: K,
    state: [K::Lanes; 4],
}

impl<K: Kernel> RandomStreams<K> {
    /// The streams of the games from `first_game` on, a multiple of [`GAMES_PER_STREAM`].
    #[inline(always)]
    pub(crate) fn new(k: K, seed: u64, first_game: u64) -> Self {
        let mixed = SplitMix64::seed_from_u64(seed).next_u64();
        let mut state = [k.lanes(0); 4];
        for word in 0..K::Lanes::WORDS {
            let group = first_game / GAMES_PER_STREAM + word as u64;
            let mut seeder = SplitMix64::seed_from_u64(mixed ^ group);
            for part in &mut state {
                part.words_mut()[word] = seeder.next_u64();
            }
        }
        Self { k, state }
    }

    /// A number below `limit` in each lane, or 0 where the limit is 0.
    #[inline(always)]
    pub(crate) fn below<const DIGITS: usize>(
        &mut self,
        limit: &Numbers<K::Lanes, DIGITS>,
    ) -> Numbers<K::Lanes, DIGITS> {
        // Most limits are far below the largest, and their high digits need no work.
        let Numbers(digits) = limit;
        let mut high = digits[DIGITS - 1];
        for &digit in &digits[(DIGITS * 3 / 4).min(DIGITS - 1)..] {
            high = high | digit;
        }
        match (high.is_zero(), DIGITS) {
            (true, 6) => self.scale::<4, DIGITS>(limit),
            (true, 7) => self.scale::<5, DIGITS>(limit),
            (true, 10) => self.scale::<7, DIGITS>(limit),
            _ => self.scale::<DIGITS, DIGITS>(limit),
        }
    }

    /// Long multiplication that keeps only the whole part: for each bit of the fraction, add the
    /// limit if the bit is set, and halve. The limit has at most `USED` digits.
    #[inline(always)]
    fn scale<const USED: usize, const DIGITS: usize>(
        &mut self,
        Numbers(limit): &Numbers<K::Lanes, DIGITS>,
    ) -> Numbers<K::Lanes, DIGITS> {
        let mut whole = [self.k.lanes(0); DIGITS];
        for _ in 0..PRECISION {
            let bit = self.next();
            let mut carry = whole[0] & limit[0] & bit;
            for place in 1..USED {
                let (a, b) = (whole[place], limit[place] & bit);
                whole[place - 1] = a ^ b ^ carry;
                carry = (a & b) | ((a ^ b) & carry);
            }
            whole[USED - 1] = carry;
        }
        Numbers(whole)
    }

    /// What [`below`](Self::below) gives in one lane.
    #[inline(always)]
    pub(crate) fn below_in_lane(&mut self, lane: usize, limit: usize) -> usize {
        let mut fraction = 0;
        for place in 0..PRECISION {
            fraction |= u64::from(self.next().bit(lane)) << place;
        }
        ((fraction * limit as u64) >> PRECISION) as usize
    }

    /// xoshiro256++, by Blackman and Vigna, in every word.
    #[inline(always)]
    fn next(&mut self) -> K::Lanes {
        let [a, b, c, d] = self.state;
        let output = self.rotate(a.wrapping_add(d), 23).wrapping_add(a);
        let (c, d) = (c ^ a, d ^ b);
        self.state = [a ^ d, b ^ c, c ^ b.shl(self.k.lanes(17)), self.rotate(d, 45)];
        output
    }

    #[inline(always)]
    fn rotate(&self, words: K::Lanes, by: u64) -> K::Lanes {
        words.shl(self.k.lanes(by)) | words.shr(self.k.lanes(64 - by))
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::kernel::cpu::{Cpu, with_kernel};

    #[test]
    fn each_word_is_the_published_generator() {
        let mixed = SplitMix64::seed_from_u64(5).next_u64();
        for cpu in Cpu::available() {
            with_kernel!(cpu, |k| {
                let mut random = RandomStreams::new(k, 5, 3 * GAMES_PER_STREAM);
                let mut second_word = Xoshiro256PlusPlus::seed_from_u64(mixed ^ 4);
                for _ in 0..100 {
                    assert_eq!(random.next().words()[1], second_word.next_u64(), "{cpu}");
                }
            });
        }
    }
}

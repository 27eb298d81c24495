//! Seeded random choices that come out the same on every platform.

use rand_distr::Distribution;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use xreversi_core::{Move, Position, Size};

#[derive(Clone, Debug)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent streams of a seed.
    pub(crate) fn stream(seed: u64, number: u64) -> Self {
        Self::new(Self::new(seed).seed() ^ number)
    }

    /// A seed for someone else.
    #[inline(always)]
    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline(always)]
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.seed()) * limit as u128) >> 64) as usize
    }

    pub(crate) fn sample(&mut self, distribution: impl Distribution<f64>) -> f64 {
        distribution.sample(&mut self.0)
    }

    #[cfg(feature = "search")]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|i| items.swap(i, self.below(i + 1)));
    }

    /// Any legal move, or `None` when the game is over.
    pub(crate) fn any_move<S: Size>(&mut self, position: &Position<S>) -> Option<Move> {
        let moves = position.legal_moves();
        moves.iter().nth(self.below(moves.len()))
    }
}

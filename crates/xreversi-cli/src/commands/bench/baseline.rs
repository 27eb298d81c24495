//! The bitboard that a careful programmer writes first, to measure against: portable integers,
//! shifts and masks, one position at a time.
//!
//! Up to 10x10 the fills have no branches, which on 8x8 is the textbook `u64` generator. On larger
//! boards they stop when no run goes on, which is faster there.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use xreversi_core::Position;

/// A set of squares of a board with side `N`, row by row in `W` words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<const N: usize, const W: usize>([u64; W]);

impl<const N: usize, const W: usize> Set<N, W> {
    const NONE: Self = Self([0; W]);
    const ALL: Self = Self::without_columns(0);
    /// A run that may not touch the side columns cannot wrap round to another row.
    const INNER: Self = Self::without_columns(1);

    const fn without_columns(edge: usize) -> Self {
        let (mut words, mut square) = ([0; W], 0);
        while square < N * N {
            words[square / 64] |=
                ((edge <= square % N && square % N < N - edge) as u64) << (square % 64);
            square += 1;
        }
        Self(words)
    }

    #[inline(always)]
    fn only(square: usize) -> Self {
        Self(from_fn(|word| u64::from(W == 1 || word == square / 64) << (square % 64)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn contains(self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn squares(mut self) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            while *self.0.get(at)? == 0 {
                at += 1;
            }
            let word = self.0[at];
            self.0[at] &= word - 1;
            Some(64 * at + word.trailing_zeros() as usize)
        })
    }

    #[inline(always)]
    fn shifted(self, by: isize) -> Self {
        let (distance, word) =
            (by.unsigned_abs(), |at: usize| self.0.get(at).copied().unwrap_or(0));
        Self(from_fn(|at| match by > 0 {
            true => word(at) << distance | word(at.wrapping_sub(1)) >> (64 - distance),
            false => word(at) >> distance | word(at + 1) << (64 - distance),
        }))
    }

    /// The discs of `opponent` in unbroken lines that lead away from these squares.
    #[inline(always)]
    fn runs(self, opponent: Self, step: isize, without_branches: bool) -> Self {
        let through = if step.unsigned_abs() == N { opponent } else { opponent & Self::INNER };
        let mut front = self.shifted(step) & through;
        let mut runs = front;
        if without_branches {
            for _ in 0..N - 3 {
                runs = runs | (runs.shifted(step) & through);
            }
        } else {
            while !front.is_empty() {
                front = front.shifted(step) & through;
                runs = runs | front;
            }
        }
        runs
    }
}

impl<const N: usize, const W: usize> BitAnd for Set<N, W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const N: usize, const W: usize> BitOr for Set<N, W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const N: usize, const W: usize> Not for Set<N, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word)) & Self::ALL
    }
}

/// The union of the body over the eight steps, each of which is a constant in it.
macro_rules! over_steps {
    (|$step:ident| $body:expr) => {
        over_steps!($step, $body, 1, -1, N as isize, -(N as isize), N as isize + 1, -1 - N as isize, N as isize - 1, 1 - N as isize)
    };
    ($step:ident, $body:expr, $($by:expr),*) => {
        Set::NONE $(| { let $step = $by; $body })*
    };
}

#[derive(Clone, Copy)]
pub struct Board<const N: usize, const W: usize> {
    pub mover: Set<N, W>,
    pub opponent: Set<N, W>,
}

impl<const N: usize, const W: usize> Board<N, W> {
    pub fn of(position: &Position) -> Self {
        let [mover, opponent] = [position.mover_discs(), position.opponent_discs()].map(|discs| {
            discs
                .iter()
                .fold(Set::NONE, |set, disc| set | Set::only(disc.row() * N + disc.column()))
        });
        Self { mover, opponent }
    }

    #[inline(always)]
    pub fn legal(&self) -> Set<N, W> {
        let ends = over_steps!(|step| self.mover.runs(self.opponent, step, W <= 2).shifted(step));
        ends & !(self.mover | self.opponent)
    }

    #[inline(always)]
    pub fn after(&self, square: usize) -> Self {
        let disc = Set::only(square);
        let flips = over_steps!(|step| {
            let run = disc.runs(self.opponent, step, W == 1);
            if (run.shifted(step) & self.mover).is_empty() { Set::NONE } else { run }
        });
        Self { mover: self.opponent & !flips, opponent: self.mover | flips | disc }
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// As ours, it counts the last ply without playing it. `depth` is at least 1.
    pub fn perft(&self, depth: u32) -> u64 {
        let legal = self.legal();
        if depth == 1 {
            legal.len().max(1).into()
        } else if !legal.is_empty() {
            legal.squares().map(|square| self.after(square).perft(depth - 1)).sum()
        } else {
            self.passed().perft(depth - 1)
        }
    }
}

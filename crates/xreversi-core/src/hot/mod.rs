//! What the hot loops of the other crates need, above all to choose the instruction set once.
//!
//! It has no rules of its own. It exposes the parts that [`Position`] and [`Bitboard`] are made of.
//!
//! This is not public API: it may change in any release.

mod any_size;
mod borrow;

pub use any_size::AnySize;
pub use borrow::{Area, bit_of, final_lead, fixed_size, position_of, square_at, words_for};

pub use crate::batch::environment::observe::observe_each;
pub use crate::batch::environment::slots::words_of;
pub use crate::batch::jobs::{distribute, usable_threads};
use crate::board::bitboard::Bitboard;
use crate::board::size::{S8, S10, S16, S20, S26, Size};
use crate::board::square::Square;
use crate::board::words::SquareSet;
pub use crate::board::words::Words;
use crate::kernel;
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::vector::Kernel;
pub use crate::kernel::{prefer_huge_pages, prefetch};
use crate::rules::moves::Moves;
pub use crate::rules::par::Par;
use crate::rules::position::Position;
pub use crate::rules::sides::Sides;

/// The rules on one instruction set. They are fast only when inlined into [`run`](Self::run).
pub trait Rules: Copy + Send + Sync + 'static {
    /// Calls `job`, which must be `#[inline(always)]`, with the instruction set enabled.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;

    /// As [`run`](Self::run), with arguments, which unlike captures can travel in registers.
    fn run_with<A, B, C, R>(self, arguments: (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R;

    /// The squares with no disc from which the mover would flip one. Some may be off the board.
    fn flipping_squares<const W: usize>(self, sides: &Sides<Words<W>>) -> Words<W>;

    /// The empty square at `bit`, and the discs that the mover flips from it.
    fn changes<const W: usize>(self, sides: &Sides<Words<W>>, bit: usize) -> Words<W>;

    /// How many discs the mover flips from `bit`, which is the only empty square.
    #[inline(always)]
    fn last_flips<const W: usize>(self, sides: &Sides<Words<W>>, bit: usize) -> i32 {
        match W {
            1 => kernel::last::count_flips(sides.mover.0[0], bit),
            _ => self.changes(sides, bit).len() - 1,
        }
    }

    /// As [`Position::legal_squares`].
    #[inline(always)]
    fn legal_squares<const W: usize>(self, area: &Area<W>, sides: &Sides<Words<W>>) -> Words<W> {
        sides.legal_squares(
            area.center,
            #[inline(always)]
            || self.flipping_squares(sides) & area.squares(),
        )
    }

    /// As [`Position::legal_moves`].
    fn legal_moves<S: Size>(self, position: &Position<S>) -> Moves<S>;

    /// As [`Position::flips`], for a legal square.
    fn flips<S: Size>(self, position: &Position<S>, square: Square) -> Bitboard<S>;
}

/// Evaluates the body on the largest board that takes `W` words, which serves the smaller too.
///
/// Without optimisation, inlined kernels would give a recursive caller frames that overflow its
/// stack, so there they are called instead. So are those of the large boards in WebAssembly, which
/// is downloaded.
macro_rules! on_largest_board {
    ($k:ident, $sides:ident, |$size:ident, $mover:ident, $opponent:ident| $body:expr) => {
        if const { cfg!(debug_assertions) || cfg!(target_family = "wasm") && W > 2 } {
            Kernel::run(
                $k,
                #[inline(always)]
                || on_largest_board!($sides, $size, $mover, $opponent, $body),
            )
        } else {
            on_largest_board!($sides, $size, $mover, $opponent, $body)
        }
    };
    ($sides:ident, $size:ident, $mover:ident, $opponent:ident, $body:expr) => {
        on_largest_board!($sides, $size, $mover, $opponent, $body; 1 S8, 2 S10, 4 S16, 12 S20, 16 S26)
    };
    ($sides:ident, $size:ident, $mover:ident, $opponent:ident, $body:expr; $($words:literal $marker:ident),*) => {
        $(if const { W == $words } {
            let $size = $marker;
            let $mover = &SquareSet::from_slice(&$sides.mover.0);
            let $opponent = &SquareSet::from_slice(&$sides.opponent.0);
            Words::of($body)
        } else)* {
            Words::NONE
        }
    };
}

impl<K: Kernel> Rules for K {
    #[inline(always)]
    fn run_with<A, B, C, R>(self, arguments: (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R {
        Kernel::run_with(self, arguments, job)
    }

    #[inline(always)]
    fn flipping_squares<const W: usize>(self, sides: &Sides<Words<W>>) -> Words<W> {
        on_largest_board!(self, sides, |size, mover, opponent| {
            kernel::flipping_squares(self, size, mover, opponent)
        })
    }

    #[inline(always)]
    fn changes<const W: usize>(self, sides: &Sides<Words<W>>, bit: usize) -> Words<W> {
        on_largest_board!(self, sides, |size, mover, opponent| {
            kernel::changes(self, size, mover, opponent, Words::<W>::square(bit))
        })
    }

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        Kernel::run(self, job)
    }

    #[inline(always)]
    fn legal_moves<S: Size>(self, position: &Position<S>) -> Moves<S> {
        position.legal_moves_on(self)
    }

    #[inline(always)]
    fn flips<S: Size>(self, position: &Position<S>, square: Square) -> Bitboard<S> {
        position.changes_on(self, square) & position.opponent_discs()
    }
}

/// Work that is compiled once for each instruction set.
pub trait HotLoop: Sized {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn with_rules(self, rules: impl Rules) -> Self::Output;

    /// Does the work on `cpu`.
    fn on(self, cpu: Cpu) -> Self::Output {
        with_kernel!(cpu, |k| self.with_rules(k))
    }
}

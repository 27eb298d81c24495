//! Loops that choose the instruction set once, for the other crates of this workspace.
//!
//! This is not public API: it may change in any release.

use crate::kernel::{Kernel, with_kernel};
use crate::{Bitboard, Cpu, Moves, Position, Size, Square};

/// The rules on one instruction set. They are fast only when inlined into [`run`](Self::run).
pub trait Rules: Copy + Send + Sync + 'static {
    /// Calls `job`, which must be `#[inline(always)]`, with the instruction set enabled.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;

    /// As [`Position::legal_moves`].
    fn legal_moves<S: Size>(self, position: &Position<S>) -> Moves<S>;

    /// As [`Position::flips`], for a legal square.
    fn flips<S: Size>(self, position: &Position<S>, square: Square) -> Bitboard<S>;
}

impl<K: Kernel> Rules for K {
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
        position.changes_on(self, square) & position.opponent()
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

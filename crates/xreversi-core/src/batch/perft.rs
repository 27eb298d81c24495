//! Counting the leaves of the game tree.

use core::ops::ControlFlow;

use alloc::vec::Vec;

use crate::batch::jobs::{Jobs, Progress, for_each_size};
use crate::batch::leaves::LeafCounter;
use crate::board::bitboard::Squares;
use crate::board::size::{Size, with_usual_size};
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::vector::Kernel;
use crate::rules::position::Position;

/// The tree is split into at least this many jobs, if it is deep enough, so that threads finish
/// together.
const ENOUGH_JOBS: usize = 512;
/// Each of these positions has four plies or more below it.
const NODES_PER_REPORT: u32 = 16;

/// A count of the positions a number of plies ahead: the usual test of a move generator.
///
/// A pass is a ply, and a finished game is one leaf. Every position but those of the last ply is
/// really played: there is no cache, and no use of symmetry.
///
/// ```
/// use xreversi_core::{Perft, Position, S8};
///
/// assert_eq!(Perft::new(9).threads(2).count(&[Position::new(S8)]), 3_005_288);
/// assert_eq!(Position::empty(S8).perft(4), 24);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Perft {
    depth: u32,
    cpu: Cpu,
    threads: usize,
}

impl Perft {
    /// Counts to `depth` plies, on one thread with the best instruction set.
    pub fn new(depth: u32) -> Self {
        Self { depth, cpu: Cpu::detect(), threads: 1 }
    }

    /// Uses this instruction set.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Uses up to this many threads. Without the `std` feature there is only one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The leaves below all the positions together.
    pub fn count<S: Size>(&self, positions: &[Position<S>]) -> u64 {
        self.count_watching(positions, |_| ControlFlow::Continue(())).unwrap_or_default()
    }

    /// As [`count`](Self::count), and tells `watcher` the fraction done, from 0 to 1, many times a
    /// second. The watcher may stop the count, and then there is none.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use xreversi_core::{Perft, Position, S8};
    ///
    /// let leaves = Perft::new(40).count_watching(&[Position::new(S8)], |_| ControlFlow::Break(()));
    /// assert_eq!(leaves, None);
    /// ```
    pub fn count_watching<S: Size>(
        &self,
        positions: &[Position<S>],
        watcher: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Option<u64> {
        let mut leaves = 0;
        for_each_size(positions, &watcher, |roots, progress| {
            self.count_one_size(roots, progress).map(|more| leaves += more)
        })?;
        Some(leaves)
    }

    /// Counts below `roots` of one size. It is not generic, so
    /// that the kernels are compiled once, in this crate.
    fn count_one_size(&self, roots: &[Position], progress: Progress) -> Option<u64> {
        with_kernel!(self.cpu, |k| with_usual_size!(roots[0].size(), |size| self
            .count_on(k, size, roots, progress)))
    }

    fn count_on<K: Kernel, S: Size>(
        &self,
        k: K,
        size: S,
        roots: &[Position],
        progress: Progress,
    ) -> Option<u64> {
        let mut roots: Vec<_> = roots.iter().map(|root| root.stored_as(size)).collect();
        let (mut depth, mut finished) = (self.depth, 0);
        while depth > LeafCounter::<K, S>::DEPTH && (1..ENOUGH_JOBS).contains(&roots.len()) {
            finished += roots.iter().filter(|root| root.is_over()).count() as u64;
            let children =
                |root: Position<S>| root.legal_moves().iter().map(move |m| root.after_unchecked(m));
            roots = roots.into_iter().flat_map(children).collect();
            depth -= 1;
        }
        let jobs = Jobs::new(roots.len(), progress);
        let counts = jobs.run(self.threads, &|| {
            let mut walk =
                Walk { k, counter: LeafCounter::new(k, size), leaves: 0, path: Vec::new() };
            jobs.work(|job| walk.visit(roots[job], depth, &jobs));
            walk.leaves + walk.counter.finish()
        })?;
        Some(finished + counts.iter().sum::<u64>())
    }
}

/// Walks the tree one position at a time, and leaves the last three plies to the sliced kernel.
struct Walk<K: Kernel, S: Size> {
    k: K,
    counter: LeafCounter<K, S>,
    leaves: u64,
    /// The positions above the present one, each with its untried squares and their depth. This
    /// is not recursion, since in a debug build a dozen frames of inlined kernels fill a stack.
    path: Vec<(Position<S>, Squares<S>, u32)>,
}

impl<K: Kernel, S: Size> Walk<K, S> {
    fn visit(&mut self, root: Position<S>, depth: u32, jobs: &Jobs) {
        let k = self.k;
        k.run(
            #[inline(always)]
            move || {
                self.enter(root, depth);
                let mut left = 0_u32;
                while let Some((parent, untried, depth)) = self.path.last_mut() {
                    match untried.next() {
                        Some(square) => {
                            let (child, depth) = (parent.after_on(k, square), *depth);
                            self.enter(child, depth);
                        }
                        None => {
                            self.path.pop();
                            left = left.wrapping_add(1);
                            if left.is_multiple_of(NODES_PER_REPORT) && !jobs.goes_on() {
                                return self.path.clear();
                            }
                        }
                    }
                }
            },
        );
    }

    /// Counts the position, or hands it to the sliced kernel, or adds it to the path.
    #[inline(always)]
    fn enter(&mut self, mut position: Position<S>, mut depth: u32) {
        while depth != LeafCounter::<K, S>::DEPTH || position.in_opening() {
            let moves = position.legal_moves_on(self.k);
            if depth <= 1 || moves.is_empty() {
                self.leaves += if depth == 1 { moves.len().max(1) as u64 } else { 1 };
                return;
            } else if depth == LeafCounter::<K, S>::DEPTH + 1
                && !moves.squares().is_empty()
                && !position.in_opening()
            {
                for square in moves.squares() {
                    self.counter.push(&position.after_on(self.k, square));
                }
                return;
            } else if !moves.squares().is_empty() {
                return self.path.push((position, moves.squares().iter(), depth - 1));
            }
            (position, depth) = (position.passed(), depth - 1);
        }
        self.counter.push(&position);
    }
}

impl<S: Size> Position<S> {
    /// The number of leaves `depth` plies below this position. [`Perft`] has the options.
    pub fn perft(&self, depth: u32) -> u64 {
        Perft::new(depth).count(&[*self])
    }
}

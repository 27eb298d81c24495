//! Counting the leaves of the game tree.

use alloc::vec::Vec;

use crate::jobs::{Jobs, Progress};
use crate::kernel::sliced::LeafCounter;
use crate::kernel::{Kernel, with_kernel};
use crate::{Cpu, Position, S8, S10, Size};

/// The tree is split into at least this many jobs, if it is deep enough, so that threads finish
/// together.
const ENOUGH_JOBS: usize = 512;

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
        self.count_with_progress(positions, |_| ())
    }

    /// As [`count`](Self::count), and now and then tells `progress` the fraction done, from 0 to 1.
    pub fn count_with_progress<S: Size>(
        &self,
        positions: &[Position<S>],
        progress: impl Fn(f64) + Sync,
    ) -> u64 {
        let mut leaves = 0;
        crate::jobs::for_each_size(positions, &progress, |roots, progress| {
            leaves += self.count_one_size(roots, progress);
        });
        leaves
    }

    /// Not generic, so that the kernels are compiled once, in this crate.
    fn count_one_size(&self, roots: &[Position], progress: Progress) -> u64 {
        // Larger boards spend too little of their time on single positions to need a fixed size.
        with_kernel!(self.cpu, |k| match roots[0].size().side() {
            8 => self.count_on(k, S8, roots, progress),
            10 => self.count_on(k, S10, roots, progress),
            _ => self.count_on(k, roots[0].size(), roots, progress),
        })
    }

    fn count_on<K: Kernel, S: Size>(
        &self,
        k: K,
        size: S,
        roots: &[Position],
        progress: Progress,
    ) -> u64 {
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
        let counts = jobs.share(self.threads, &|| {
            let mut walk = Walk { k, counter: LeafCounter::new(k, size), leaves: 0 };
            jobs.work(|job| walk.visit(&roots[job], depth));
            walk.leaves + walk.counter.finish()
        });
        finished + counts.iter().sum::<u64>()
    }
}

/// Walks the tree one position at a time, and leaves the last three plies to the sliced kernel.
struct Walk<K: Kernel, S: Size> {
    k: K,
    counter: LeafCounter<K, S>,
    leaves: u64,
}

impl<K: Kernel, S: Size> Walk<K, S> {
    fn visit(&mut self, position: &Position<S>, depth: u32) {
        let k = self.k;
        k.run(
            #[inline(always)]
            move || {
                if depth == LeafCounter::<K, S>::DEPTH && !position.in_opening() {
                    return self.counter.push(position);
                }
                let moves = position.legal_moves_on(k);
                if depth == 0 || moves.is_empty() {
                    self.leaves += 1;
                } else if depth == 1 {
                    self.leaves += moves.len() as u64;
                } else if moves.squares().is_empty() {
                    self.visit(&position.passed(), depth - 1);
                } else {
                    let is_last = depth - 1 == LeafCounter::<K, S>::DEPTH && !position.in_opening();
                    for square in moves.squares() {
                        match position.after_on(k, square) {
                            child if is_last => self.counter.push(&child),
                            child => self.visit(&child, depth - 1),
                        }
                    }
                }
            },
        );
    }
}

impl<S: Size> Position<S> {
    /// The number of leaves `depth` plies below this position. [`Perft`] has the options.
    pub fn perft(&self, depth: u32) -> u64 {
        Perft::new(depth).count(&[*self])
    }
}

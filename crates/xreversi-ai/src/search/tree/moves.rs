//! A node's moves, tried from the most promising, and shared out among the threads.

use std::sync::atomic::Ordering::Relaxed;

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use crate::search::board::Node;
use crate::search::score::Score;
use crate::search::table::Key;

#[derive(Clone, Copy)]
pub(super) struct Candidate<const W: usize> {
    pub(super) changes: Words<W>,
    /// The highest is tried first.
    pub(super) promise: i32,
    pub(super) bit: u16,
    /// The evaluation after the move, for the side that is then to move, if the caller made one.
    pub(super) estimate: i16,
}

impl<const W: usize> Candidate<W> {
    /// The promise of a move that was left for later.
    const PUT_OFF: i32 = i32::MIN;

    #[inline(always)]
    pub(super) fn new(bit: usize, changes: Words<W>, promise: i32, estimate: Score) -> Self {
        Self { changes, promise, bit: bit as u16, estimate: estimate as i16 }
    }
}

impl<R: Rules, const W: usize> Worker<'_, R, W> {
    /// Moves the most promising candidate from `at` on to `at`. With `share`, those that another
    /// thread is searching come last.
    #[inline(always)]
    pub(super) fn pick(&mut self, node: &Node<W>, at: usize, share: bool) -> Candidate<W> {
        let rest = &mut self.candidates[at..];
        loop {
            let (mut best, mut most) = (0, i32::MIN);
            for (i, candidate) in rest.iter().enumerate() {
                best = if candidate.promise > most { i } else { best };
                most = most.max(candidate.promise);
            }
            rest.swap(0, best);
            match self.shared.busy {
                Some(busy)
                    if share
                        && most != Candidate::<W>::PUT_OFF
                        && busy.has(node.after(rest[0].changes).key()) =>
                {
                    rest[0].promise = Candidate::<W>::PUT_OFF;
                }
                _ => return rest[0],
            }
        }
    }

    /// Tells the other threads that this one is, or has finished, searching a position.
    #[inline(always)]
    pub(super) fn set_busy(&self, key: Key, is_busy: bool) {
        if let Some(busy) = self.shared.busy {
            busy.slot(key).store(if is_busy { key.check } else { 0 }, Relaxed);
        }
    }
}

//! What the threads of one search share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::budget::Budget;
use crate::search::table::{Key, TableView};

/// Everything through which one thread hears of the others.
#[derive(Clone, Copy)]
pub(in crate::search) struct Shared<'a> {
    pub(in crate::search) table: TableView<'a>,
    pub(in crate::search) budget: &'a Budget,
    /// `None` for a single thread.
    pub(in crate::search) in_progress: Option<&'a InProgress>,
    /// Whether a search short of the end may skip moves that the evaluation finds hopeless.
    pub(in crate::search) prunes: bool,
}

impl Shared<'_> {
    /// Tells the other threads that this one is, or has finished, searching a position.
    #[inline(always)]
    pub(in crate::search) fn set_in_progress(&self, key: Key, is_in_progress: bool) {
        if let Some(in_progress) = self.in_progress {
            in_progress.slot(key).store(if is_in_progress { key.check } else { 0 }, Relaxed);
        }
    }
}

/// The positions that some thread is searching now. Another that comes to one leaves it until
/// last, and so the threads divide the moves without waiting for each other, as in ABDADA.
pub(in crate::search) struct InProgress(Box<[AtomicU64; 4096]>);

impl InProgress {
    pub(in crate::search) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub(super) fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.check
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.place as usize % self.0.len()]
    }
}

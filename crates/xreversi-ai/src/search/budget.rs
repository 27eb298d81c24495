//! When a search must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;
use xreversi_core::Position;

use crate::player::limits::{Limits, tighter};

/// A thread asks whether to stop after this many nodes: a third of a millisecond on 26x26.
const NODES_BETWEEN_CHECKS: u64 = 512;
/// The same for an evaluation that may take any time, such as a network.
const SLOW_NODES_BETWEEN_CHECKS: u64 = 16;

/// One thread works alone for so many checks. Most searches that end sooner take under a
/// millisecond, which is too little to share.
const CHECKS_ALONE: u64 = 16;

/// The limits of one search, which its threads share.
pub(super) struct Budget {
    limits: Limits,
    timer: Option<Timer>,
    between_checks: u64,
    spent: AtomicU64,
    ended: AtomicBool,
}

struct Timer {
    began: Instant,
    /// No pass starts after this, since it would seldom finish.
    last_start: Duration,
    end: Duration,
}

impl Budget {
    pub(super) fn new(limits: Limits, position: &Position) -> Self {
        // The last moves of a game are solved in no time, and a pass may take three shares.
        let hard_moves = position.empty_squares().len().saturating_sub(14) as u32 / 2;
        let share = limits.clock().map(|clock| clock.share(hard_moves.max(2)));
        let most = limits.clock().map(|clock| clock.share((hard_moves / 3).max(2)));
        let timer = tighter(limits.time(), most).map(|end| Timer {
            began: Instant::now(),
            last_start: share.map_or(end, |share| share / 4 * 3),
            end,
        });
        let (spent, ended) = (AtomicU64::new(0), AtomicBool::new(false));
        Self { limits, timer, between_checks: NODES_BETWEEN_CHECKS, spent, ended }
    }

    /// Has the threads ask more often whether to stop.
    pub(super) fn for_slow_nodes(self) -> Self {
        Self { between_checks: SLOW_NODES_BETWEEN_CHECKS, ..self }
    }

    pub(super) fn depth(&self) -> i32 {
        self.limits.depth().map_or(i32::MAX, |depth| depth.clamp(1, 1000) as i32)
    }

    pub(super) fn is_timed(&self) -> bool {
        self.timer.is_some()
    }

    pub(super) fn has_game_clock(&self) -> bool {
        self.limits.clock().is_some()
    }

    /// Whether it is meant to end partway, so that every depth is worth having.
    pub(super) fn is_rationed(&self) -> bool {
        self.is_timed() || self.limits.nodes().is_some()
    }

    /// About the most nodes that the search will visit, to size its table by.
    pub(super) fn expected_nodes(&self, position: &Position) -> f64 {
        let empties = position.empty_squares().len() as i32;
        let power = |base: f64, times: i32| (0..times.min(64)).fold(1.0, |all, _| all * base);
        let by_depth = match self.depth() {
            depth if depth >= empties => power(2.4, empties) / 4.0,
            depth => 4.0 * position.size().squares() as f64 * power(2.2, depth),
        };
        let by_time = self.timer.as_ref().map(|timer| timer.end.as_secs_f64() * 2e7);
        let by_nodes = self.limits.nodes().map(|nodes| nodes as f64);
        by_depth.min(by_time.unwrap_or(by_depth)).min(by_nodes.unwrap_or(by_depth))
    }

    pub(super) fn allows_another_pass(&self) -> bool {
        self.timer.as_ref().is_none_or(|timer| timer.began.elapsed() < timer.last_start)
    }

    /// Counts `nodes` more, and says how many may follow before asking again, if any.
    pub(super) fn spend(&self, nodes: u64) -> Option<u64> {
        let spent = self.spent.fetch_add(nodes, Relaxed) + nodes;
        if self.limits.is_stopped() || self.ended.load(Relaxed) {
            return None;
        }
        let left = self.limits.nodes().unwrap_or(u64::MAX).saturating_sub(spent);
        let is_late = self.timer.as_ref().is_some_and(|timer| timer.began.elapsed() >= timer.end);
        (left > 0 && !is_late).then_some(left.min(self.between_checks))
    }

    /// The nodes that all threads have counted so far.
    pub(super) fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub(super) fn is_worth_sharing(&self) -> bool {
        self.spent() >= CHECKS_ALONE * self.between_checks
    }

    /// Stops every thread.
    pub(super) fn end(&self) {
        self.ended.store(true, Relaxed);
    }
}

//! How long a player may think.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use xreversi_core::Position;

use crate::player::clock::Clock;

/// Bounds on one decision. A player stops at the first that it reaches, and still gives a move.
/// Players that do not look ahead answer at once and ignore them.
///
/// ```
/// use std::time::Duration;
/// use xreversi_ai::{Limits, Stop};
///
/// let stop = Stop::new();
/// let limits = Limits::none().with_time(Duration::from_millis(100)).with_stop(stop.clone());
/// stop.stop(); // from any thread
/// assert!(limits.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    clock: Option<Clock>,
    stop: Option<Stop>,
}

impl Limits {
    /// No bounds but the player's own.
    pub fn none() -> Self {
        Self::default()
    }

    #[cfg(feature = "search")]
    pub(crate) fn of(depth: Option<u32>, time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self { depth, time, nodes, ..Self::none() }
    }

    #[cfg(feature = "search")]
    pub(crate) fn is_timed(&self) -> bool {
        self.time.is_some() || self.clock.is_some()
    }

    #[cfg(feature = "search")]
    pub(crate) fn is_unbounded(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && !self.is_timed()
    }

    /// Looks at most this many plies ahead. At depth 0, the score of the engine's choice is its
    /// static evaluation of the position.
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Visits about this many positions at most.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Takes at most this long over the move.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Plays by this game clock.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Answers as soon as `stop` is stopped.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The bound on plies, if any.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The bound on positions, if any.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The bound on time for each move, if any. [`time_for`](Self::time_for) counts the clock too.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The game clock, if any.
    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// How long a move in `position` may take: the time for each move, or a fair share of the
    /// clock, whichever is less.
    pub fn time_for(&self, position: &Position) -> Option<Duration> {
        let own_moves = position.empty_squares().len().div_ceil(2) as u32;
        tighter(self.time, self.clock.map(|clock| clock.share(own_moves)))
    }

    /// The tighter of each pair of bounds. A clock or a stop handle of `self` comes first.
    pub fn within(&self, other: &Self) -> Self {
        Self {
            depth: tighter(self.depth, other.depth),
            nodes: tighter(self.nodes, other.nodes),
            time: tighter(self.time, other.time),
            clock: self.clock.or(other.clock),
            stop: self.stop.clone().or_else(|| other.stop.clone()),
        }
    }

    /// Whether the player has been told to answer now.
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_stopped)
    }
}

pub(crate) fn tighter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

/// A handle that cuts a decision short, from any thread. Its clones are the same handle.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>, Option<fn() -> bool>);

impl Stop {
    /// A handle that is not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that is also stopped whenever `poll` says so. A Web Worker has no thread that could
    /// stop it. This is not public API.
    #[doc(hidden)]
    pub fn polling(poll: fn() -> bool) -> Self {
        Self(Arc::default(), Some(poll))
    }

    /// Stops it, for good.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been stopped.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed) || self.1.is_some_and(|poll| poll())
    }
}

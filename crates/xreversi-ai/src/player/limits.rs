//! How long a player may think, and about what.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use xreversi_core::{Move, Position};

use crate::player::clock::Clock;

/// Bounds on one decision. A player stops at the first that it reaches, and still gives a move.
/// Players that do not look ahead answer at once and ignore them. A player that wraps another should
/// pass them on whole, since they also carry what a review asks of it.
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
    default_depth: Option<u32>,
    default_nodes: Option<u64>,
    candidates: Option<Arc<[Move]>>,
    is_analysis: bool,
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

    pub(crate) fn is_timed(&self) -> bool {
        self.time.is_some() || self.clock.is_some()
    }

    #[cfg(feature = "search")]
    pub(crate) fn has_candidates(&self) -> bool {
        self.candidates.is_some()
    }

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

    /// Suggests a depth to a player that has [no other bound](Self::or_defaults).
    pub fn with_default_depth(self, depth: u32) -> Self {
        Self { default_depth: Some(depth), ..self }
    }

    /// Suggests a number of positions to a player that has [no other bound](Self::or_defaults).
    pub fn with_default_nodes(self, nodes: u64) -> Self {
        Self { default_nodes: Some(nodes), ..self }
    }

    /// Chooses among these moves, and ranks only them. The engine, the levels and books heed this,
    /// and other players may not.
    ///
    /// ```
    /// use xreversi_ai::Limits;
    /// use xreversi_core::Game;
    ///
    /// let (f5, a1) = ("f5".parse()?, "a1".parse()?);
    /// let limits = Limits::none().with_candidates([f5, a1]);
    /// assert_eq!(limits.candidates_in(&Game::default().position()), [f5]);
    /// # Ok::<(), xreversi_core::ParseError>(())
    /// ```
    pub fn with_candidates(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { candidates: Some(moves.into_iter().collect()), ..self }
    }

    /// Asks for the player's plain judgement, which is the same on every run unless it is timed: on
    /// one thread, with no book, no variety and no move overlooked on purpose.
    pub fn for_analysis(self) -> Self {
        Self { is_analysis: true, ..self }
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

    /// The legal moves among the [candidates](Self::with_candidates), or all the legal moves if
    /// there are no such.
    pub fn candidates_in(&self, position: &Position) -> Vec<Move> {
        let mut moves: Vec<_> = position.legal_moves().into_iter().collect();
        if let Some(candidates) = &self.candidates
            && moves.iter().any(|m| candidates.contains(m))
        {
            moves.retain(|m| candidates.contains(m));
        }
        moves
    }

    /// Whether these limits are [for analysis](Self::for_analysis).
    pub fn is_analysis(&self) -> bool {
        self.is_analysis
    }

    /// Makes the default depth and nodes the bounds, if there is no bound on depth, nodes or time.
    /// A player calls this once it has added [its own](Self::within).
    pub fn or_defaults(self) -> Self {
        if self.is_unbounded() {
            Self { depth: self.default_depth, nodes: self.default_nodes, ..self }
        } else {
            self
        }
    }

    /// The tighter of each pair of bounds, for analysis if either is. A clock, a stop handle,
    /// defaults or candidates of `self` come first.
    pub fn within(&self, other: &Self) -> Self {
        Self {
            depth: tighter(self.depth, other.depth),
            nodes: tighter(self.nodes, other.nodes),
            time: tighter(self.time, other.time),
            clock: self.clock.or(other.clock),
            stop: self.stop.clone().or_else(|| other.stop.clone()),
            default_depth: self.default_depth.or(other.default_depth),
            default_nodes: self.default_nodes.or(other.default_nodes),
            candidates: self.candidates.clone().or_else(|| other.candidates.clone()),
            is_analysis: self.is_analysis || other.is_analysis,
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

    /// A handle that is also stopped whenever `poll` says so. That serves where no other thread
    /// could stop it, as in a Web Worker. A search calls `poll` every few hundred positions.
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

//! Game clocks.

use std::time::Duration;

/// Kept in hand, for the time that a move takes to reach whoever runs the clock.
const RESERVE: Duration = Duration::from_millis(50);

/// One side's game clock, for [`Limits::with_clock`](crate::Limits::with_clock).
///
/// ```
/// use std::time::Duration;
/// use xreversi_ai::Clock;
///
/// let clock = Clock::new(Duration::from_secs(300)).with_increment(Duration::from_secs(2));
/// assert_eq!(clock.after_move(Duration::from_secs(10)).left(), Duration::from_secs(292));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Clock {
    left: Duration,
    increment: Duration,
    moves: Option<u32>,
}

impl Clock {
    /// This much time for the rest of the game.
    pub fn new(left: Duration) -> Self {
        Self { left, increment: Duration::ZERO, moves: None }
    }

    /// Adds this much time at the start of every move.
    pub fn with_increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// The time has to last only this many moves.
    pub fn with_moves(self, moves: u32) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// The time left.
    pub fn left(&self) -> Duration {
        self.left
    }

    /// The time added for every move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// How many moves the time has to last, if not the rest of the game.
    pub fn moves(&self) -> Option<u32> {
        self.moves
    }

    /// The clock after a move that took this long. It stops at zero.
    pub fn after_move(self, used: Duration) -> Self {
        let left = self.left.saturating_add(self.increment).saturating_sub(used);
        Self { left, moves: self.moves.and_then(|n| n.checked_sub(1)).filter(|&n| n > 0), ..self }
    }

    /// The time for one of the `moves` that are still to be thought about.
    pub(crate) fn share(&self, moves: u32) -> Duration {
        let moves = self.moves.unwrap_or(u32::MAX).min(moves).max(1);
        let spare = self.left - RESERVE.min(self.left / 10);
        (spare / moves).saturating_add(self.increment) / 10 * 9
    }
}

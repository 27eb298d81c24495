//! Sharing a game clock among the moves.

use std::time::Duration;

use xreversi_ai::Limits;
use xreversi_core::Position;

/// Kept in hand, for the time that a move takes to reach the GUI.
const RESERVE: Duration = Duration::from_millis(50);

/// One side's clock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) left: Duration,
    /// How many moves `left` is for, if not the rest of the game.
    pub(super) moves: Option<u32>,
    /// What each move may take without using up `left`: an increment, or a share of overtime.
    pub(super) per_move: Duration,
}

impl Clock {
    /// `limits`, with no more time than this move's share.
    pub(super) fn limit(&self, limits: Limits, position: &Position) -> Limits {
        let own_moves = position.empty_squares().len().div_ceil(2) as u32;
        let moves = self.moves.unwrap_or(u32::MAX).min(own_moves).max(1);
        let share =
            (self.left.saturating_sub(RESERVE) / moves).saturating_add(self.per_move) / 10 * 9;
        let time = limits.time().map_or(share, |time| time.min(share));
        limits.with_time(time)
    }
}

/// A number of seconds. A clock that has run over counts as 0.
pub(super) fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| !seconds.is_nan())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, 1e9)))
}

//! The time that the players of a game were given.

use std::time::Duration;

/// The time that each side has for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time for all of its moves.
    pub main: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The time after `main`, in which a player on the GGS server can still limit the loss.
    pub extension: Duration,
}

impl TimeControl {
    /// A time control with no extension.
    pub fn new(main: Duration, increment: Duration) -> Self {
        Self { main, increment, extension: Duration::ZERO }
    }
}

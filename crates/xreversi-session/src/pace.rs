//! How fast moves go by.

use std::time::Duration;

/// The speeds, in moves a second.
const SPEEDS: [u32; 5] = [1, 2, 4, 8, 20];

/// One of [`SPEEDS`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Speed(usize);

impl Speed {
    pub(crate) const SLOWEST: Self = Self(0);
    pub(crate) const USUAL: Self = Self(1);

    /// For the replay of a game. A long one goes by faster.
    pub(crate) fn for_replay(moves: usize) -> Self {
        Self(match moves {
            ..=100 => 1,
            101..=260 => 2,
            _ => 3,
        })
    }

    pub(crate) fn moves_a_second(self) -> u32 {
        SPEEDS[self.0]
    }

    pub(crate) fn after(self, steps: isize) -> Option<Self> {
        self.0.checked_add_signed(steps).filter(|&speed| speed < SPEEDS.len()).map(Self)
    }

    /// What a pause at the usual speed becomes.
    pub(crate) fn scale(self, pause: Duration) -> Duration {
        pause * Self::USUAL.moves_a_second() / self.moves_a_second()
    }
}

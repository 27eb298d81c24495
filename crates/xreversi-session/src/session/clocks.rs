//! Game clocks.

use std::time::Duration;

use xreversi_core::Color;
use xreversi_formats::{Ending, Verdict};

use super::view::Mode;
use super::{Session, thought::Thought};
use crate::effect::Event;
use crate::settings::TimeControl;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    /// By colour.
    left: [Duration; 2],
    increment: Duration,
    /// Whose time has run out. Both clocks then stay as they are.
    flagged: Option<Color>,
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Self {
        let [time, increment] =
            [control.seconds, control.increment].map(u64::from).map(Duration::from_secs);
        Self { left: [time; 2], increment, flagged: None }
    }
}

impl Session {
    /// What this side has left, if the game has [clocks](crate::Settings::clock).
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        Some(self.clocks?.left[color as usize])
    }

    /// The side whose clock is running. The clocks start with the first move. The computer's runs
    /// only while it thinks, and not while its move waits to be shown.
    pub fn running_clock(&self) -> Option<Color> {
        let is_on = self.clocks?.flagged.is_none() && self.game().placements() > 0;
        let is_thinking = self.mode() == Mode::Game
            && !self.is_waiting()
            && self.thought.as_ref().is_some_and(Thought::is_undecided);
        self.game().to_move().filter(|_| is_on && (self.awaits_person() || is_thinking))
    }

    /// The time and the increment of this side, while they count.
    pub(super) fn clock_of(&self, color: Color) -> Option<(Duration, Duration)> {
        let clocks = self.clocks.filter(|clocks| clocks.flagged.is_none())?;
        Some((clocks.left[color as usize], clocks.increment))
    }

    pub(super) fn reset_clocks(&mut self) {
        self.clocks = self.settings.clock.map(Clocks::new);
    }

    pub(super) fn charge_clock(&mut self, used: Duration) {
        if let (Some(color), Some(clocks)) = (self.running_clock(), &mut self.clocks) {
            let left = &mut clocks.left[color as usize];
            *left = left.saturating_sub(used);
        }
    }

    /// A side whose time is gone gets none back, so that its flag still falls.
    pub(super) fn add_increment(&mut self, color: Color) {
        if let Some(Clocks { left, increment, flagged: None }) = &mut self.clocks
            && !left[color as usize].is_zero()
        {
            left[color as usize] = left[color as usize].saturating_add(*increment);
        }
    }

    /// Lets a flag fall, or says when a clock next shows another second.
    pub(super) fn advance_clocks(&mut self) -> Option<Duration> {
        let clocks = self.clocks.as_mut().filter(|clocks| clocks.flagged.is_none())?;
        let Some(loser) = Color::ALL.into_iter().find(|&it| clocks.left[it as usize].is_zero())
        else {
            let left = self.time_left(self.running_clock()?)?;
            let tick = Duration::new(u64::from(left.subsec_nanos() == 0), left.subsec_nanos());
            return Some(self.now.saturating_add(tick));
        };
        clocks.flagged = Some(loser);
        if self.branch.is_none() && self.record.result.is_none() {
            self.record.result = Some(Verdict::win(!loser, Ending::Time));
        }
        self.forget_position();
        self.is_paused = true;
        self.save();
        self.announce(Event::OutOfTime(loser));
        None
    }
}

//! Game clocks. The record holds them, so they are saved with it.

use std::time::Duration;

use xreversi_core::Color;
use xreversi_formats::{Ending, TimeControl};

use super::Play;
use super::thought::Thought;
use crate::context::Context;
use crate::effect::Event;
use crate::settings::ClockSetting;

impl Play {
    /// What black and white have left, if the game is played on the clock.
    pub(crate) fn clocks(&self, cx: &Context) -> Option<[Duration; 2]> {
        self.record.clocks.filter(|_| !cx.is_untimed)
    }

    /// The clocks, while they count. Once a flag has fallen they stay as they are.
    fn live_clocks(&self, cx: &Context) -> Option<[Duration; 2]> {
        self.clocks(cx).filter(|both| !both.contains(&Duration::ZERO))
    }

    fn increment(&self) -> Duration {
        self.record.time_control.map_or(Duration::ZERO, |control| control.increment)
    }

    /// Whether anyone has chosen a move, even one that was taken back.
    pub(super) fn has_begun(&self) -> bool {
        self.furthest > self.game.dealt()
    }

    /// The side whose clock runs, if the game is on show and nothing holds it.
    pub(crate) fn running_clock(&self, cx: &Context) -> Option<Color> {
        self.live_clocks(cx).filter(|_| self.has_begun())?;
        let is_thinking = self.thought.as_ref().is_some_and(Thought::is_thinking);
        self.game.to_move().filter(|_| self.awaits_person() || is_thinking)
    }

    /// The time and the increment of this side, while they count.
    pub(super) fn clock_of(&self, color: Color, cx: &Context) -> Option<(Duration, Duration)> {
        Some((self.live_clocks(cx)?[color as usize], self.increment()))
    }

    pub(super) fn set_clocks(&mut self, setting: Option<ClockSetting>, cx: &mut Context) {
        let is_new = cx.settings.clock != setting;
        cx.change_settings(|settings| settings.clock = setting);
        if !self.has_begun() && !self.record.has_finished_line() {
            self.wind_clocks(setting.filter(|_| !cx.is_untimed));
        } else if is_new {
            cx.announce(Event::ForNextGame);
        }
    }

    pub(super) fn wind_clocks(&mut self, setting: Option<ClockSetting>) {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let control =
            setting.map(|it| TimeControl::new(seconds(it.seconds), seconds(it.increment)));
        self.change(|record| {
            (record.time_control, record.clocks) = (control, control.map(|it| [it.main; 2]));
        });
    }

    /// Takes time off the running clock, and ends the game if that was all of it.
    pub(crate) fn charge_clock(&mut self, used: Duration, cx: &mut Context) {
        let (Some(color), Some(clocks)) = (self.running_clock(cx), &mut self.record.clocks) else {
            return;
        };
        clocks[color as usize] = clocks[color as usize].saturating_sub(used);
        if clocks[color as usize].is_zero() {
            self.lose(color, Ending::Time, cx);
            cx.announce(Event::OutOfTime(color));
        }
    }

    /// After a move of this side: adds its increment, unless the game has been this far before, and
    /// writes its clock beside the move.
    pub(super) fn press_clock(&mut self, color: Color, cx: &Context) {
        let is_new = self.game.placements() > self.furthest;
        self.furthest = self.furthest.max(self.game.placements());
        let Some(mut clocks) = self.live_clocks(cx) else { return };
        let left = &mut clocks[color as usize];
        *left = left.saturating_add(if is_new { self.increment() } else { Duration::ZERO });
        let shown = Duration::new(left.as_secs(), left.subsec_millis() * 1_000_000);
        self.change(|record| {
            record.clocks = Some(clocks);
            let notes = record.notes_mut(record.cursor().id());
            notes.into_iter().for_each(|notes| _ = notes.time_left.get_or_insert(shown));
        });
    }

    /// How long until the running clock shows another second.
    pub(crate) fn until_tick(&self, color: Color, cx: &Context) -> Option<Duration> {
        let left = self.live_clocks(cx)?[color as usize];
        Some(Duration::new(u64::from(left.subsec_nanos() == 0), left.subsec_nanos()))
    }

    /// The clocks as they are to be stored. The one that runs is charged up to its next tick, which
    /// is the next save, so that no restart gives time back.
    pub(crate) fn clocks_to_save(
        &self,
        running: Option<Color>,
        cx: &Context,
    ) -> Option<[Duration; 2]> {
        let mut clocks = self.record.clocks?;
        if let Some((color, tick)) = running.and_then(|it| Some((it, self.until_tick(it, cx)?))) {
            let left = &mut clocks[color as usize];
            // Only a flag that has fallen leaves nothing.
            *left = (*left - tick).max(Duration::from_millis(1).min(*left));
        }
        Some(clocks)
    }
}

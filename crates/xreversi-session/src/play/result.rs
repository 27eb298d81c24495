//! The end of a game: whether the person has won, and what that earns.

use std::time::Duration;

use xreversi_ai::PlayerSpec;
use xreversi_core::Color;

use super::Play;
use crate::context::Context;

/// The result is on show this long before the instant replay.
const BEFORE_REPLAY: Duration = Duration::from_secs(4);

impl Play {
    /// The side of the person here, if just one side is theirs.
    pub(crate) fn own_color(&self) -> Option<Color> {
        let is_only = |&color: &Color| self.is_persons_own(color) && !self.is_persons_own(!color);
        Color::ALL.into_iter().find(is_only)
    }

    /// The level above the one that the person has just beaten.
    pub(crate) fn next_level(&self) -> Option<PlayerSpec> {
        let next = self.beaten_level()? + 1;
        PlayerSpec::opponents().find(|spec| spec.level() == Some(next))
    }

    /// Notes who makes a move, since the level may be changed in the middle of a game.
    pub(super) fn note_mover(&mut self, color: Color) {
        let level = self.participant(color).spec().and_then(PlayerSpec::level).unwrap_or(0);
        let weakest = &mut self.weakest[color as usize];
        *weakest = Some(weakest.map_or(level, |known| known.min(level)));
    }

    pub(super) fn end_if_over(&self, cx: &mut Context) {
        if self.is_over() && cx.settings.instant_replay && self.game.placements() > 0 {
            cx.cues.replay_at = Some(cx.after(BEFORE_REPLAY));
        }
        if let Some(level) = self.beaten_level() {
            cx.change_progress(|progress| progress.beat(self.game.size(), level));
        }
    }

    /// Only the main line counts, of a game that was not set up and has no handicap.
    fn beaten_level(&self) -> Option<u32> {
        let is_fair = self.game.opening().is_some() && self.game.handicap().is_none();
        let own =
            self.own_color().filter(|_| is_fair && self.is_over() && !self.is_in_variation())?;
        self.weakest[!own as usize].filter(|&level| {
            level > 0 && self.record.result().is_some_and(|it| it.winner == Some(own))
        })
    }
}

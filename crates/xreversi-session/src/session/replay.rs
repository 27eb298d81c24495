//! The instant replay, and the speed at which moves go by.

use std::time::Duration;

use xreversi_core::Move;

use super::Session;
use super::view::View;
use crate::effect::Event;

/// The speeds, in moves a second.
const SPEEDS: [u32; 5] = [1, 2, 4, 8, 20];

/// One of [`SPEEDS`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Speed(usize);

impl Speed {
    pub(super) const USUAL: Self = Self(1);

    fn after(self, steps: isize) -> Option<Self> {
        self.0.checked_add_signed(steps).filter(|&speed| speed < SPEEDS.len()).map(Self)
    }

    /// What a pause at the usual speed becomes.
    pub(super) fn scale(self, pause: Duration) -> Duration {
        pause * SPEEDS[Self::USUAL.0] / SPEEDS[self.0]
    }
}

/// A replay, playing or paused.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How many moves, passes among them, are on the board.
    moves: usize,
    speed: Speed,
    /// When the next move is due, unless it is paused.
    next: Option<Duration>,
}

impl Replay {
    /// Whether it goes on by itself.
    pub fn is_playing(&self) -> bool {
        self.next.is_some()
    }

    pub(super) fn moves(&self) -> usize {
        self.moves
    }
}

impl Session {
    /// The replay, while one is on show.
    pub fn replay(&self) -> Option<&Replay> {
        if let View::Replay(replay) = &self.view { Some(replay) } else { None }
    }

    /// About how fast a replay goes, or a game between two computers that think quickly enough.
    pub fn moves_a_second(&self) -> Option<u32> {
        self.speed().map(|speed| SPEEDS[speed.0])
    }

    pub(super) fn speed(&self) -> Option<Speed> {
        match &self.view {
            View::Replay(replay) => Some(replay.speed),
            View::Game if !self.has_person() => Some(self.computers_speed),
            _ => None,
        }
    }

    pub(super) fn speed_after(&self, steps: isize) -> Option<Speed> {
        self.speed()?.after(steps)
    }

    pub(super) fn change_speed(&mut self, steps: isize) {
        match (self.speed_after(steps), &mut self.view) {
            (Some(speed), View::Replay(replay)) => replay.speed = speed,
            (Some(speed), _) => self.computers_speed = speed,
            (None, _) => {}
        }
    }

    pub(super) fn start_replay(&mut self, moves: usize, is_playing: bool) {
        // A long game goes by faster.
        let speed = Speed(match self.game().moves().len() {
            ..=100 => 1,
            101..=260 => 2,
            _ => 3,
        });
        self.change_view(View::Replay(Replay { moves, speed, next: None }));
        self.set_playing(is_playing);
        self.want_review();
        self.announce(Event::Replayed);
    }

    /// Pauses it, or plays it, from the start if it is at the end.
    pub(super) fn toggle_replay(&mut self) {
        let was_playing = self.replay().is_some_and(Replay::is_playing);
        if !was_playing && self.moves_shown() == self.game().moves().len() {
            self.show_move(0);
        }
        self.set_playing(!was_playing);
    }

    fn set_playing(&mut self, is_playing: bool) {
        let (now, end) = (self.now, self.game().moves().len());
        if let View::Replay(replay) = &mut self.view {
            let pause = Duration::from_secs(1) / SPEEDS[replay.speed.0];
            replay.next = (is_playing && replay.moves < end).then(|| now.saturating_add(pause));
        }
    }

    pub(super) fn advance_replay(&mut self) -> Option<Duration> {
        let replay = self.replay()?;
        if replay.next? <= self.now {
            self.show_move(replay.moves + 1);
            self.set_playing(true);
        }
        self.replay()?.next
    }

    /// Shows the position after this many moves of the line, and waits there.
    pub(super) fn show_move(&mut self, moves: usize) {
        let moves = moves.min(self.line().moves().len());
        let is_placement = moves > 0 && self.line().moves()[moves - 1] != Move::Pass;
        match &mut self.view {
            View::Study(_) => self.study_at(self.line().clone(), moves),
            View::Replay(replay) => {
                self.moved_at = (moves == replay.moves + 1 && is_placement).then_some(self.now);
                (replay.moves, replay.next) = (moves, None);
                self.announce(Event::Replayed);
            }
            _ => self.start_replay(moves, false),
        }
    }
}

//! The computer's turn, and what comes back from its jobs.

use std::time::Duration;

use xreversi_ai::Participant;
use xreversi_core::Color;

use super::thought::{AFTER_MOVE, Next, Thought};
use super::{Play, lines};
use crate::context::Context;
use crate::effect::{Effect, Event};
use crate::job::{Finding, Mover, Task};
use crate::pace::Speed;

impl Play {
    pub(crate) fn thought(&self) -> Option<&Thought> {
        self.thought.as_ref()
    }

    pub(crate) fn computer_to_move(&self) -> Option<Color> {
        self.to_move().filter(|&color| !self.participant(color).is_person())
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused && self.computer_to_move().is_some()
    }

    pub(crate) fn toggle_pause(&mut self, cx: &mut Context) {
        self.forget_position(cx);
        self.is_paused = !self.is_paused;
    }

    /// The speed of a game between two computers.
    pub(crate) fn speed(&self) -> Option<Speed> {
        (!self.has_person()).then_some(self.computers_speed)
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        self.computers_speed = speed;
    }

    pub(super) fn hurry(&mut self, cx: &mut Context) {
        cx.effects.push(Effect::Hurry);
        self.thought.iter_mut().for_each(Thought::hurry);
    }

    /// Has the computer think or move, and says when to call again.
    pub(crate) fn advance(&mut self, cx: &mut Context) -> Option<Duration> {
        let speed = self.speed().unwrap_or(Speed::USUAL);
        if self.computer_to_move().is_none() || self.is_paused {
            return cx.pass_fresh_until(speed);
        }
        if self.thought.is_none() {
            self.start_thinking(speed, cx);
        }
        match self.thought.as_mut()?.advance(cx.now) {
            Next::WaitUntil(due) => Some(due),
            Next::WaitForReport => None,
            Next::Play(m) => match self.play(m, cx) {
                Ok(()) => Some(cx.now),
                Err(error) => {
                    self.computer_failed(error.to_string(), cx);
                    None
                }
            },
        }
    }

    pub(crate) fn report(&mut self, finding: Finding, cx: &mut Context) {
        match (finding, &mut self.thought) {
            (Finding::Prepared(game), _) => self.take_opening(&game, cx),
            (Finding::Started, Some(thought)) => thought.start(),
            (Finding::Rated(choice), Some(thought)) => thought.rate(choice),
            (Finding::Chosen(choice), Some(thought)) => thought.conclude(choice.best_move()),
            (Finding::Failed(cause), Some(_)) => self.computer_failed(cause, cx),
            (Finding::Hinted(choice, contrast), None) => {
                cx.cues.hint = choice.best_move().square();
                cx.announce(Event::Hint(choice, contrast));
            }
            _ => {}
        }
    }

    fn start_thinking(&mut self, speed: Speed, cx: &mut Context) {
        let position = self.game.position();
        // A built-in player is made anew from a seed for this move, so that taking a move back and
        // making it again gets the same reply.
        let seed = cx.seed ^ (self.game.moves().len() as u64) << 48;
        let mover = match self.participant(position.to_move()) {
            Participant::Person => return,
            Participant::BuiltIn(spec) => Mover::BuiltIn { spec: spec.clone(), seed },
            Participant::Guest(name) => Mover::Guest(name.clone()),
        };
        // The lines are for someone to practise against, and not for a game between computers.
        let given = self.has_person().then(|| lines::next_move(position, seed, cx)).flatten();
        if given.is_none() {
            let (is_watched, clock) =
                (cx.settings.watch_it_think, self.clock_of(position.to_move(), cx));
            cx.start_job(self.game.clone(), Task::Move { mover, is_watched, clock });
        }
        let move_seen = cx.cues.moved_at.map(|at| at.saturating_add(speed.scale(AFTER_MOVE)));
        let began = cx.pass_fresh_until(speed).max(move_seen).unwrap_or_default().max(cx.now);
        let began = began.max(self.quiet_until);
        let thought =
            self.thought.insert(Thought::new(began, position.legal_squares().len(), speed));
        given.into_iter().for_each(|m| thought.conclude(m));
    }

    fn computer_failed(&mut self, cause: String, cx: &mut Context) {
        (self.thought, self.is_paused, cx.job) = (None, true, None);
        cx.announce(Event::PlayerFailed(self.game.position().to_move(), cause));
    }
}

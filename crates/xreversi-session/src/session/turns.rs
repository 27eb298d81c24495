//! Moves: a person's, the computer's, forced passes, and taking them back.

use std::time::Duration;

use xreversi_core::{Color, Game, IllegalMove, Move};

use super::Session;
use super::replay::Speed;
use super::thought::{AFTER_MOVE, Next, Thought};
use crate::action::Refusal;
use crate::effect::Event;
use crate::job::{Mover, Task};
use crate::participant::Participant;

/// The computer leaves a pass on show this long.
const AFTER_PASS: Duration = Duration::from_millis(1500);
/// The result is on show this long before the instant replay.
const BEFORE_REPLAY: Duration = Duration::from_secs(4);

impl Session {
    /// The computer's work on its move, while it has any.
    pub fn thought(&self) -> Option<&Thought> {
        self.thought.as_ref()
    }

    /// The side that has had to pass, until a person has seen that and moved.
    pub fn passer(&self) -> Option<Color> {
        self.pass.map(|(color, _)| color)
    }

    /// Whether that pass was made only just now, so that nothing else is happening yet.
    pub fn is_pass_fresh(&self) -> bool {
        self.pass_fresh_until().is_some()
    }

    fn pace(&self) -> Speed {
        self.speed().unwrap_or(Speed::USUAL)
    }

    pub(super) fn pass_fresh_until(&self) -> Option<Duration> {
        let pause = self.pace().scale(AFTER_PASS);
        self.pass.map(|(_, at)| at.saturating_add(pause)).filter(|&until| until > self.now)
    }

    pub(super) fn advance_turn(&mut self) -> Option<Duration> {
        if self.computer_to_move().is_none() || self.is_paused || self.is_preparing {
            return self.pass_fresh_until();
        }
        if self.thought.is_none() {
            self.start_thinking();
        }
        match self.thought.as_mut()?.advance(self.now) {
            Next::WaitUntil(due) => Some(due),
            Next::WaitForReport => None,
            Next::Play(m) => match self.play(m) {
                Ok(()) => Some(self.now),
                Err(error) => {
                    self.computer_failed(error.to_string());
                    None
                }
            },
        }
    }

    fn start_thinking(&mut self) {
        let position = self.game().position();
        let mover = match self.participant(position.to_move()) {
            Participant::Person => return,
            Participant::BuiltIn(spec) => {
                let seed = self.seed ^ (self.game().moves().len() as u64) << 48;
                Mover::BuiltIn { spec: spec.clone(), seed }
            }
            Participant::Guest(guest) => Mover::Guest(guest.number),
        };
        let (is_watched, clock) = (self.settings.watch_it_think, self.clock_of(position.to_move()));
        self.start_job(Task::Move { mover, is_watched, clock });
        let move_seen = self.moved_at.map(|at| at.saturating_add(self.pace().scale(AFTER_MOVE)));
        let began = self.pass_fresh_until().max(move_seen).unwrap_or_default().max(self.now);
        let began = began.max(self.quiet_until);
        self.thought = Some(Thought::new(began, position.legal_squares().len(), self.pace()));
    }

    pub(super) fn computer_failed(&mut self, cause: String) {
        (self.thought, self.is_paused, self.job) = (None, true, None);
        self.announce(Event::PlayerFailed(self.game().position().to_move(), cause));
    }

    pub(super) fn play_for_person(&mut self, m: Move) -> Result<(), Refusal> {
        if self.is_preparing {
            Err(Refusal::Disabled)
        } else if self.computer_to_move().is_some() {
            Err(Refusal::ComputersTurn)
        } else {
            self.play(m).map_err(Refusal::Illegal)
        }
    }

    fn play(&mut self, m: Move) -> Result<(), IllegalMove> {
        let color = self.game().position().to_move();
        // A person who had to pass has yet to see that, however many moves the computer makes.
        let unseen_pass = self.pass.filter(|&(passer, _)| {
            self.participant(passer).is_person() && !self.participant(color).is_person()
        });
        let mut game = self.game().clone();
        game.play(m)?;
        self.set_game(game);
        self.forget_position();
        self.forget_review();
        self.add_increment(color);
        (self.moved_at, self.pass, self.is_paused) = (Some(self.now), unseen_pass, false);
        if let Some(square) = m.square() {
            self.announce(Event::Played(color, square));
        }
        self.name_players();
        self.pass_if_forced_and_save();
        if self.game().to_move().is_none() && self.settings.instant_replay {
            self.replay_at = Some(self.now.saturating_add(BEFORE_REPLAY));
        }
        Ok(())
    }

    /// A main line that has a recorded result is finished, so play goes on in a variation.
    fn set_game(&mut self, game: Game) {
        match self.branch.is_some() || self.record.result.is_some() {
            true => self.branch = Some(game),
            false => self.record.game = game,
        }
    }

    pub(super) fn pass_if_forced_and_save(&mut self) {
        let color = self.game().position().to_move();
        let game = self.branch.as_mut().unwrap_or(&mut self.record.game);
        // Redoing it keeps the moves that were taken back.
        if game.position().must_pass() && (game.redo().is_some() || game.play(Move::Pass).is_ok()) {
            self.pass = Some((color, self.now));
            self.announce(Event::Passed(color));
        }
        self.save();
    }

    /// The number of moves before the last decision of a person's, or of anyone's if none plays.
    pub(super) fn undo_point(&self) -> Option<usize> {
        let counts = |&color: &Color| self.participant(color).is_person() || !self.has_person();
        let undo = |color| {
            let mut game = self.game().clone();
            game.undo_last_choice(color).map(|_| game.moves().len())
        };
        Color::ALL.into_iter().filter(counts).filter_map(undo).max()
    }

    pub(super) fn go_back_to(&mut self, moves: usize) {
        self.forget_position();
        self.set_game(taken_back_to(self.game(), moves));
        self.pass_if_forced_and_save();
    }

    /// Goes on from the position on show, and leaves the main line as it is.
    pub(super) fn play_on(&mut self) {
        let game = taken_back_to(self.line(), self.moves_shown());
        if !self.game().moves().starts_with(self.line().moves()) {
            self.forget_review();
        }
        self.forget_position();
        (self.branch, self.is_paused) = (Some(game), false);
        self.pass_if_forced_and_save();
    }

    /// Goes forward to the next decision that a person had to make.
    pub(super) fn redo(&mut self) {
        self.forget_position();
        let mut game = self.game().clone();
        while game.redo().is_some() {
            let is_persons = self.participant(game.position().to_move()).is_person();
            if (is_persons || !self.has_person()) && !game.position().must_pass() {
                break;
            }
        }
        self.set_game(game);
        self.moved_at = Some(self.now);
        self.pass_if_forced_and_save();
    }
}

/// The later moves can be redone.
fn taken_back_to(game: &Game, moves: usize) -> Game {
    let mut game = game.clone();
    while game.moves().len() > moves && game.undo().is_some() {}
    game
}

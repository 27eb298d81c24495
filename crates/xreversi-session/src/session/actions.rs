//! When an action is allowed, and where it leads.

use xreversi_core::Toss;

use super::{Pending, Session, is_in_progress};
use crate::action::{Action, Refusal};
use crate::effect::{Effect, Event};
use crate::job::Task;
use crate::participant::Participant;
use crate::settings::OpeningKind;

impl Session {
    /// Whether to offer the action now. A move or a handicap may still be refused for what it is.
    pub fn is_enabled(&self, action: &Action) -> bool {
        let (game, replay) = (self.game(), self.replay.as_ref());
        match *action {
            _ if self.is_held => false,
            Action::Answer(_) => {
                matches!(self.pending, Some(Pending::Resume(_) | Pending::Abandon(_)))
            }
            Action::Elect(_) => matches!(self.pending, Some(Pending::Elect(_))),
            _ if self.pending.is_some() => false,
            Action::Hint => self.awaits_person(),
            Action::Undo => self.undo_point().is_some(),
            Action::Redo => !game.undone().is_empty(),
            Action::MoveNow => self.thought.is_some(),
            Action::Pause => replay.is_some() || self.computer_to_move().is_some(),
            Action::Level(_) => !self.settings.players.iter().all(Participant::is_person),
            Action::Replay | Action::Show(_) => game.placements() > 0,
            Action::Step(by) => replay
                .and_then(|replay| replay.moves().checked_add_signed(by))
                .is_some_and(|moves| moves <= game.moves().len()),
            Action::Speed(by) => replay.is_some_and(|replay| replay.speed_after(by).is_some()),
            Action::NextMistake => self.next_mistake().is_some(),
            Action::PreviousMistake => self.previous_mistake().is_some(),
            Action::PlayOn => replay.is_some() && !self.shown().position.is_over(),
            Action::LeaveReplay => replay.is_some() || self.replay_at.is_some(),
            _ => true,
        }
    }

    /// Whether the action names the present choice, and so has the check mark in a menu.
    pub fn is_chosen(&self, action: &Action) -> bool {
        let (game, settings) = (self.game(), &self.settings);
        match *action {
            Action::Size(size) => game.size() == size,
            Action::Opening(kind) => {
                game.opening().map_or(settings.opening, OpeningKind::of) == kind
            }
            Action::Handicap(handicap) => game.handicap() == handicap,
            Action::Person(color) => self.participant(color).is_person(),
            Action::Computer(color) => !self.participant(color).is_person(),
            Action::Level(ref spec) => {
                settings.players.contains(&Participant::BuiltIn(spec.clone()))
            }
            Action::Palette(palette) => settings.palette == palette,
            Action::WatchItThink => settings.watch_it_think,
            Action::InstantReplay => settings.instant_replay,
            _ => false,
        }
    }

    /// Does what the person asks, or first asks a [`question`](Self::question) if that would end
    /// a game in progress.
    ///
    /// # Errors
    ///
    /// If the action is not allowed. Nothing has changed.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        if !self.is_enabled(&action) {
            return Err(Refusal::Disabled);
        }
        let replaces_game = matches!(
            action,
            Action::NewGame | Action::Size(_) | Action::Opening(_) | Action::Load(_)
        );
        if replaces_game && is_in_progress(self.game()) {
            self.pending = Some(Pending::Abandon(action));
            return Ok(());
        }
        self.perform(action)
    }

    fn perform(&mut self, action: Action) -> Result<(), Refusal> {
        let shown = self.moves_shown();
        match action {
            Action::Play(m) => self.play_for_person(m)?,
            Action::Answer(is_yes) => self.answer(is_yes)?,
            Action::Elect(election) => {
                if let Some(Pending::Elect(winner)) = self.pending.take() {
                    self.take_seats(Some(Toss::new(winner, election)));
                }
            }
            Action::Hint => self.start_job(Task::Hint),
            Action::Undo => {
                self.go_back_to(self.undo_point().unwrap_or(shown));
                self.is_paused = !self.has_person();
            }
            Action::Redo => self.redo(),
            Action::MoveNow => {
                self.effects.push(Effect::Hurry);
                if let Some(thought) = &mut self.thought {
                    thought.hurry();
                }
            }
            Action::Pause if self.replay.is_some() => self.toggle_replay(),
            Action::Pause => {
                self.forget_position();
                self.is_paused = !self.is_paused;
            }

            Action::NewGame => self.new_game(),
            Action::Size(size) => {
                self.change_settings(|settings| settings.size = size);
                self.new_game();
            }
            Action::Opening(kind) => {
                self.change_settings(|settings| settings.opening = kind);
                self.new_game();
            }
            Action::Load(record) => {
                self.load(*record, [None, None]);
                self.announce(Event::Loaded);
            }
            Action::Handicap(handicap) => self.set_handicap(handicap)?,
            Action::Person(color) => self.reseat(color, Participant::Person),
            Action::Computer(color) if self.participant(color).is_person() => {
                self.reseat(color, Participant::BuiltIn(self.settings.level.clone()));
            }
            Action::Computer(_) => {}
            Action::SwapSides => self.swap_sides()?,
            Action::Level(spec) => self.set_level(spec),
            Action::Palette(palette) => self.change_settings(|settings| settings.palette = palette),
            Action::WatchItThink => {
                let is_on = !self.settings.watch_it_think;
                self.change_settings(|settings| settings.watch_it_think = is_on);
            }
            Action::InstantReplay => {
                let is_on = !self.settings.instant_replay;
                self.change_settings(|settings| settings.instant_replay = is_on);
            }

            Action::Replay => self.start_replay(0, true),
            Action::Show(moves) => self.show_move(moves),
            Action::Step(by) => self.show_move(shown.saturating_add_signed(by)),
            Action::Speed(by) => self.change_speed(by),
            Action::NextMistake => self.show_move(self.next_mistake().unwrap_or(shown)),
            Action::PreviousMistake => self.show_move(self.previous_mistake().unwrap_or(shown)),
            Action::PlayOn => {
                self.go_back_to(shown);
                self.is_paused = false;
            }
            Action::LeaveReplay => self.forget_position(),
        }
        Ok(())
    }

    fn answer(&mut self, is_yes: bool) -> Result<(), Refusal> {
        match self.pending.take() {
            Some(Pending::Resume(_)) if is_yes => self.is_paused = false,
            Some(Pending::Resume(settings)) => {
                self.settings = *settings;
                self.new_game();
            }
            Some(Pending::Abandon(action)) if is_yes => self.perform(action)?,
            _ => {}
        }
        Ok(())
    }
}

//! When an action is allowed, and where it leads.

use xreversi_core::{Position, Size, Toss};

use super::drill::Drill;
use super::view::Mode;
use super::{Pending, Session};
use crate::action::{Action, Refusal};
use crate::effect::{Effect, Event};
use crate::endgames::endgame_lengths;
use crate::job::Task;
use crate::participant::Participant;
use crate::settings::OpeningKind;

impl Session {
    /// Whether to offer the action now. A move or a handicap may still be refused for what it is.
    pub fn is_enabled(&self, action: &Action) -> bool {
        let (game, mode) = (self.game(), self.mode());
        match *action {
            _ if self.is_held => false,
            Action::Answer(_) => {
                matches!(self.pending, Some(Pending::Resume(_) | Pending::Abandon(_)))
            }
            Action::Elect(_) => matches!(self.pending, Some(Pending::Elect(_))),
            _ if self.pending.is_some() => false,
            Action::Leave => mode != Mode::Game || self.replay_at.is_some(),
            Action::Palette(_) | Action::WatchItThink | Action::InstantReplay => true,
            Action::NewGame | Action::Size(_) | Action::Opening(_) | Action::Load(_) => true,
            Action::BalancedOpening => true,
            Action::OpenGame(index) => {
                self.collection().is_some_and(|it| it.summary(index).is_some())
            }

            Action::Put(square, _) => mode == Mode::Editor && game.size().contains(square),
            Action::Turn(_) | Action::ClearBoard | Action::ResetBoard => mode == Mode::Editor,
            Action::FinishEditing => mode == Mode::Editor && self.line().to_move().is_some(),
            // Anything else would drop the position that is being set up.
            _ if mode == Mode::Editor => false,

            Action::Edit | Action::Play(_) => true,
            Action::DrillMistakes => game.placements() > 0,
            Action::DrillEndgame(empties) => endgame_lengths(game.size()).contains(&empties),
            _ if mode == Mode::Drill => self.drill().is_some_and(|drill| match action {
                Action::Hint => drill.best_move().is_some(),
                Action::NextMistake => drill.progress().is_some() && drill.is_asking(),
                _ => false,
            }),

            Action::Undo if mode == Mode::Study => !self.edits.earlier.is_empty(),
            Action::Redo if mode == Mode::Study => !self.edits.later.is_empty(),
            Action::Study => mode != Mode::Study,
            Action::ShowInGame(_) | Action::Comment(_) => mode == Mode::Study,
            Action::ShowLine(ref line) => self.record.variation(line).is_some(),
            Action::Variation(by) => self.sibling(by).is_some(),
            Action::Promote => {
                mode == Mode::Study && !self.record.game.moves().starts_with(self.line().moves())
            }
            Action::Delete => self.deletable().is_some(),

            Action::Hint => self.awaits_person(),
            Action::Undo => self.undo_point().is_some(),
            Action::Redo => !game.undone().is_empty(),
            Action::MoveNow => self.thought.is_some(),
            Action::Pause => {
                mode == Mode::Replay || mode == Mode::Game && self.computer_to_move().is_some()
            }
            Action::Level(_) => !self.settings.players.iter().all(Participant::is_person),
            Action::Replay => game.placements() > 0,
            Action::Show(_) => self.line().placements() > 0,
            Action::Step(by) => {
                let moves = self.moves_shown().checked_add_signed(by);
                self.is_stepping() && moves.is_some_and(|moves| moves <= self.line().moves().len())
            }
            Action::Speed(by) => self.speed_after(by).is_some(),
            Action::NextMistake => self.next_mistake().is_some(),
            Action::PreviousMistake => self.previous_mistake().is_some(),
            Action::PlayOn => self.is_stepping() && !self.shown().position.is_over(),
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
            Action::Clock(control) => settings.clock == control,
            Action::Turn(color) => self.line().position().to_move() == color,
            Action::Person(color) => self.participant(color).is_person(),
            Action::Computer(color) => !self.participant(color).is_person(),
            Action::Player(color, ref spec) => {
                *self.participant(color) == Participant::BuiltIn(spec.clone())
            }
            Action::Level(ref spec) => {
                settings.players.contains(&Participant::BuiltIn(spec.clone()))
            }
            Action::Palette(palette) => settings.palette == palette,
            Action::WatchItThink => settings.watch_it_think,
            Action::InstantReplay => settings.instant_replay,
            _ => false,
        }
    }

    /// Does what the person asks, or first asks a [`question`](Self::question) if that would
    /// replace a game that is [worth keeping](crate::is_worth_keeping).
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
            Action::NewGame
                | Action::Size(_)
                | Action::Opening(_)
                | Action::Load(_)
                | Action::BalancedOpening
                | Action::OpenGame(_)
                | Action::FinishEditing
        );
        if replaces_game && self.would_lose_work() {
            self.pending = Some(Pending::Abandon(action));
            return Ok(());
        }
        self.perform(action)
    }

    fn perform(&mut self, action: Action) -> Result<(), Refusal> {
        let (shown, mode, size) = (self.moves_shown(), self.mode(), self.game().size());
        match action {
            Action::Play(m) if self.is_stepping() => self.try_move(m)?,
            Action::Play(m) if mode == Mode::Drill => self.attempt(m)?,
            Action::Play(m) => self.play_for_person(m)?,
            Action::Answer(is_yes) => self.answer(is_yes)?,
            Action::Elect(election) => {
                if let Some(Pending::Elect(winner)) = self.pending.take() {
                    self.take_seats(Some(Toss::new(winner, election)));
                }
            }
            Action::Hint if mode == Mode::Drill => {
                self.hint = self.drill().and_then(Drill::best_move).and_then(|m| m.square());
            }
            Action::Hint => self.start_job(Task::Hint),
            Action::Undo | Action::Redo if mode == Mode::Study => {
                self.undo_edit(action == Action::Redo);
            }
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
            Action::Pause if mode == Mode::Replay => self.toggle_replay(),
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
            Action::BalancedOpening => self.new_balanced_game(),
            Action::Load(record) => {
                self.load(*record, [None, None]);
                self.mark_annotations_saved();
                self.announce(Event::Loaded);
            }
            Action::Handicap(handicap) => self.set_handicap(handicap)?,
            Action::Clock(control) => {
                self.change_settings(|settings| settings.clock = control);
                self.reset_clocks();
            }
            Action::Person(color) => self.reseat(color, Participant::Person),
            Action::Computer(color) if self.participant(color).is_person() => {
                self.reseat(color, Participant::BuiltIn(self.settings.level.clone()));
            }
            Action::Computer(_) => {}
            Action::Player(color, spec) => {
                self.change_settings(|settings| settings.level = spec.clone());
                self.reseat(color, Participant::BuiltIn(spec));
            }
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
            Action::NextMistake if mode == Mode::Drill => self.next_problem(),
            Action::NextMistake => self.show_move(self.next_mistake().unwrap_or(shown)),
            Action::PreviousMistake => self.show_move(self.previous_mistake().unwrap_or(shown)),
            Action::PlayOn => self.play_on(),
            Action::Leave => self.forget_position(),

            Action::Study => self.study_at(self.game().clone(), shown),
            Action::ShowInGame(moves) => self.study_at(self.game().clone(), moves),
            Action::ShowLine(line) => self.study_line(&line),
            Action::Variation(by) => self.show_sibling(by),
            Action::Promote => self.promote(),
            Action::Delete => self.delete(),
            Action::Comment(text) => self.set_comment(&text)?,
            Action::OpenGame(index) => self.open_game(index),

            Action::Edit => self.edit_position(self.shown().position),
            Action::Put(square, disc) => {
                self.edit_discs(Some((square, disc)), self.line().position().to_move());
            }
            Action::Turn(color) => self.edit_discs(None, color),
            Action::ClearBoard => self.edit_position(Position::empty(size)),
            Action::ResetBoard => self.edit_position(Position::new(size)),
            Action::FinishEditing => self.finish_editing(),

            Action::DrillMistakes => self.drill_mistakes(),
            Action::DrillEndgame(empties) => self.drill_endgame(empties),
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

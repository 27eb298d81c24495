//! When an action is allowed, and which part it goes to.

use super::view::Mode;
use super::{Pending, Session};
use crate::action::{Action, Question, Refusal};
use crate::effect::Event;
use crate::job::Task;
use crate::play::action::PlayAction;
use crate::practice::{Practice, PracticeAction};
use crate::saved::is_worth_keeping;
use crate::study::action::StudyAction;

impl Session {
    /// Whether to offer the action now. A move or a handicap may still be refused for what it is.
    pub fn is_enabled(&self, action: &Action) -> bool {
        let (Self { play, studies, practice, .. }, mode) = (self, self.mode());
        match action {
            Action::Answer(_) => self.pending.is_some(),
            Action::Game(PlayAction::Elect(_)) => {
                matches!(self.question(), Some(Question::Elect(_)))
            }
            // A game may come from outside at any moment.
            Action::Game(PlayAction::Load(_))
            | Action::Study(StudyAction::Consult(_))
            | Action::OpenLink(..) => true,
            _ if self.question().is_some() => false,
            Action::Leave => mode != Mode::Game || self.cx.cues.replay_at.is_some(),
            Action::Prefer(_) | Action::MyNames(_) => true,
            Action::Game(action) if action.replaces_game() => true,
            Action::Study(action) if action.replaces_game() => studies.is_enabled(action, play),
            // The engine has nothing to say of a game with a friend until it is over.
            Action::Study(_)
            | Action::Practice(PracticeAction::DrillMistakes | PracticeAction::Edit)
                if play.side_against_friend().is_some() =>
            {
                false
            }
            Action::Practice(action) => practice.is_enabled(action, play.game(), &self.cx),
            _ if studies.refuted().is_some() => match action {
                Action::Pause => true,
                Action::Study(it @ (StudyAction::Step(_) | StudyAction::Show(_))) => {
                    studies.is_enabled(it, play)
                }
                _ => false,
            },
            _ if mode == Mode::Editor => practice.editor().is_some_and(|editor| match action {
                Action::Undo | Action::Redo => editor.can_undo(*action == Action::Redo),
                Action::Study(StudyAction::Study) => !self.shown().position.is_over(),
                _ => false,
            }),

            Action::Play(_) => !self.is_held,
            _ if mode == Mode::Drill => practice.drill().is_some_and(|drill| match action {
                Action::Hint => drill.best_move().is_some(),
                Action::NextMistake => drill.can_skip(),
                _ => false,
            }),
            Action::Undo | Action::Redo if mode == Mode::Study => {
                studies.can_undo(*action == Action::Redo, play)
            }
            Action::Undo => play.undo_point().is_some(),
            Action::Redo => play.can_redo(),
            Action::Hint => self.awaits_person() && play.side_against_friend().is_none(),
            Action::Pause => {
                mode == Mode::Replay || mode == Mode::Game && play.computer_to_move().is_some()
            }
            Action::Speed(by) => self.speed().and_then(|speed| speed.after(*by)).is_some(),
            Action::NextMistake => studies.next_mistake(play).is_some(),
            Action::PlayOn => {
                (studies.is_on_show() || play.is_over()) && !self.shown().position.is_over()
            }
            Action::Game(PlayAction::Resign) if mode != Mode::Game => false,
            Action::Game(action) => play.is_enabled(action),
            Action::Study(action) => studies.is_enabled(action, play),
        }
    }

    /// Whether the action names the present choice, and so has the check mark in a menu.
    pub fn is_chosen(&self, action: &Action) -> bool {
        match action {
            Action::Game(action) => self.play.is_chosen(action, &self.cx),
            Action::Practice(PracticeAction::Turn(color)) => {
                self.line().position().to_move() == *color
            }
            Action::Prefer(preference) => preference.is_chosen(self.settings()),
            _ => false,
        }
    }

    /// Does what the person asks. It first asks a [`question`](Self::question) if that would resign
    /// the game, or replace one that is [worth keeping](crate::is_worth_keeping).
    ///
    /// # Errors
    ///
    /// If the action is not allowed. Nothing has changed.
    pub fn act(&mut self, action: impl Into<Action>) -> Result<(), Refusal> {
        let action = action.into();
        if !self.is_enabled(&action) {
            return Err(Refusal::Disabled);
        }
        match self.question_before(&action) {
            Some(question) => self.pending = Some(Pending::Confirm(question, action)),
            None => self.perform(action)?,
        }
        self.settle();
        Ok(())
    }

    /// Starts a new game in place of this one and of any question about it, and asks nobody. This is
    /// for a game that the person has deleted.
    pub fn drop_game(&mut self) {
        // A new game is never refused.
        let _ = self.perform(PlayAction::NewGame.into());
        self.settle();
    }

    fn question_before(&self, action: &Action) -> Option<Question> {
        let replaces_game = match action {
            Action::Game(PlayAction::Resign) if !self.cx.is_untimed => {
                return self.play.resigner().map(Question::Resign);
            }
            Action::Game(action) => action.replaces_game(),
            Action::OpenLink(link, _) => {
                let own = self.play.friend_game();
                !link.is_puzzle && link.invitation.is_none_or(|it| Some(it.game) != own)
            }
            Action::Study(action) => action.replaces_game() || self.mode() == Mode::Editor,
            Action::Practice(action) => *action == PracticeAction::FinishEditing,
            _ => false,
        };
        let would_lose_work = || {
            is_worth_keeping(self.record()) && self.saved_elsewhere.as_ref() != Some(self.record())
        };
        (replaces_game && would_lose_work()).then_some(Question::Abandon)
    }

    pub(super) fn perform(&mut self, action: Action) -> Result<(), Refusal> {
        let (shown, speed, pending) = (self.shown(), self.speed(), self.pending.take());
        let Self { play, studies, practice, draft, cx, .. } = self;
        match action {
            Action::Answer(is_yes) => match pending {
                Some(Pending::Resume) if !is_yes => self.perform(PlayAction::NewGame.into())?,
                Some(Pending::Confirm(_, action)) if is_yes => self.perform(action)?,
                _ => {}
            },
            Action::Play(m) => match practice.drill_mut() {
                Some(drill) => drill.attempt(m, cx)?,
                None if studies.is_on_show() => studies.try_move(m, play, cx)?,
                None => play.play_for_person(m, cx)?,
            },
            Action::Hint => match practice.drill_mut() {
                Some(drill) => drill.show_answer(cx),
                None => cx.start_job(play.game().clone(), Task::Hint),
            },
            Action::Undo | Action::Redo if practice.editor().is_some() => {
                practice.editor_mut().into_iter().for_each(|it| it.undo(action == Action::Redo));
                cx.forget_position();
            }
            Action::Undo | Action::Redo if studies.study().is_some() => {
                studies.undo(action == Action::Redo, play, cx);
            }
            Action::Undo | Action::Redo => {
                studies.close();
                if action == Action::Undo { play.undo(cx) } else { play.redo(cx) }
            }
            Action::Pause => match studies.replay_mut() {
                Some(replay) => replay.toggle(play.game(), cx),
                None => play.toggle_pause(cx),
            },
            Action::Speed(by) => match (speed.and_then(|it| it.after(by)), studies.replay_mut()) {
                (Some(speed), Some(replay)) => replay.speed = speed,
                (Some(speed), None) => play.set_speed(speed),
                (None, _) => {}
            },
            Action::NextMistake => match practice.drill_mut() {
                Some(drill) => drill.next_problem(cx),
                None => studies.show(studies.next_mistake(play).unwrap_or(shown.moves), play, cx),
            },
            Action::PlayOn => {
                let line = studies.line(play).0.clone();
                studies.close();
                play.play_on(&line, shown.moves, cx);
            }
            Action::Leave => {
                if !studies.leave_refutation(play, cx) {
                    cx.forget_position();
                    self.show_the_game();
                }
            }
            Action::MyNames(names) => self.set_own_names(&names)?,
            Action::OpenLink(link, kept) => self.open_link(*link, kept.map(|it| *it))?,

            Action::Game(action) => {
                let (keeps_the_view, is_load) =
                    (action.keeps_the_view(), matches!(action, PlayAction::Load(_)));
                play.act(action, cx)?;
                if !keeps_the_view {
                    self.show_the_game();
                }
                if is_load {
                    self.mark_annotations_saved();
                }
            }
            Action::Study(StudyAction::Study) if practice.editor().is_some() => {
                self.perform(PracticeAction::FinishEditing.into())?;
                self.perform(StudyAction::Study.into())?;
            }
            Action::Study(action) => {
                let replaces_game = action.replaces_game();
                studies.act(action, play, cx)?;
                *practice = Practice::Closed;
                if replaces_game {
                    self.mark_saved();
                }
            }
            Action::Practice(action) => {
                let opens = action == PracticeAction::Edit;
                let reopened = draft.filter(|it| opens && it.size() == shown.position.size());
                draft
                    .take_if(|it| action == PracticeAction::FinishEditing && *it == shown.position);
                studies.close();
                practice.act(action, shown.position, play, cx);
                if let Some(position) = reopened.filter(|&it| it != shown.position) {
                    practice.edit(position, cx);
                    cx.announce(Event::DraftReopened);
                }
            }
            Action::Prefer(preference) => {
                let is_on = !preference.is_chosen(&cx.settings);
                cx.change_settings(|settings| preference.choose(settings, is_on));
            }
        }
        Ok(())
    }

    pub(super) fn show_the_game(&mut self) {
        self.studies.close();
        self.practice = Practice::Closed;
    }
}

//! The session: its parts, and the way in and out of it.

mod actions;
mod game;
mod links;
mod progress;
pub(crate) mod view;

use std::time::Duration;

use xreversi_ai::BookSource;
use xreversi_core::Position;
use xreversi_formats::Record;

use crate::action::{Action, Question};
use crate::arrival::ArrivalKind;
use crate::context::Context;
use crate::effect::Effect;
use crate::job::{Finding, Report};
use crate::play::Play;
use crate::practice::Practice;
use crate::progress::assessor::Assessor;
use crate::saved::{SavedGame, State};
use crate::settings::Settings;
use crate::setup::Setup;
use crate::study::Studies;
use crate::study::analysis::Study;
use view::Mode;

/// A game being played or studied.
///
/// It changes only in [`act`](Self::act), [`advance`](Self::advance) and
/// [`report`](Self::report). After any of them, carry out its [effects](Self::take_effects), and
/// advance it again. The same calls always give the same game.
#[derive(Clone, Debug)]
pub struct Session {
    play: Play,
    studies: Studies,
    practice: Practice,
    assessor: Assessor,
    /// The position that was last left in the editor, and never played or studied.
    draft: Option<Position>,
    cx: Context,
    pending: Option<Pending>,
    is_held: bool,
    /// The record as it was when it was last known to be in a file of the person's.
    saved_elsewhere: Option<Record>,
    last_save: Option<SaveKey>,
}

/// A [`Question`] of the session's own, with what is needed to act on its answer.
#[derive(Clone, Debug)]
enum Pending {
    Resume,
    /// Holds the action that waits for a yes.
    Confirm(Question, Action),
}

/// All that tells one save from another: the record's revision, its clocks, and the rest.
type SaveKey = (u64, Option<[Duration; 2]>, State);

impl Session {
    /// Begins at time zero. It may have effects and a question at once.
    pub fn new(setup: Setup) -> Self {
        let left = setup.saved_game.as_ref().and_then(|saved| saved.state.as_ref());
        let mut session = Self {
            draft: left.and_then(|state| state.draft),
            play: Play::new(),
            cx: Context::new(&setup),
            studies: Studies::new(setup.book.unwrap_or(BookSource::BuiltIn)),
            practice: Practice::Closed,
            assessor: Assessor::default(),
            pending: None,
            is_held: false,
            saved_elsewhere: None,
            last_save: None,
        };
        let Self { play, cx, studies, practice, .. } = &mut session;
        match (setup.game, setup.saved_game) {
            (Some(given), _) => {
                play.open(given.into(), ArrivalKind::Opened, setup.players, cx);
                // Whoever gives a game at the start has asked for it to be played.
                if play.is_paused() {
                    play.toggle_pause(cx);
                }
                session.mark_annotations_saved();
            }
            (None, Some(saved)) if setup.resumes_unasked || saved.is_worth_resuming() => {
                let State { editor, study, .. } = saved.state.clone().unwrap_or_default();
                play.resume(saved, ArrivalKind::Resumed, setup.players, cx);
                match (editor.filter(|it| it.size() == play.game().size()), study) {
                    (Some(position), _) => {
                        practice.edit(play.game().position(), cx);
                        practice.edit(position, cx);
                    }
                    (None, Some(place)) => studies.resume(&place, play, cx),
                    (None, None) => {}
                }
                session.pending = (!setup.resumes_unasked).then_some(Pending::Resume);
            }
            (None, _) => play.new_game(cx),
        }
        session.settle();
        session
    }

    /// Takes what the front end has to do, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }

    /// Tells the time since the start, which the clocks go by. Call it before an action or a
    /// report that ends a wait. Time never runs backwards.
    pub fn set_time(&mut self, now: Duration) {
        let (used, is_running) = (now.saturating_sub(self.cx.now), self.running_clock().is_some());
        self.cx.now = self.cx.now.max(now);
        if is_running {
            self.play.charge_clock(used, &mut self.cx);
            self.settle();
        }
    }

    /// Tells the date, as in `2026-12-30`. A game gets the one on which its first move is made.
    pub fn set_today(&mut self, date: &str) {
        self.cx.today = Some(date.into());
    }

    /// Does whatever is due by `now`, and says when to call again. With `None`, nothing happens
    /// until the person acts or a job reports.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        self.set_time(now);
        if self.is_waiting() {
            return None;
        }
        let Self { play, studies, practice, cx, .. } = self;
        if cx.cues.replay_at.is_some_and(|at| at <= cx.now) {
            studies.start_replay(0, true, play, cx);
        }
        let due = match (practice, studies.is_on_show()) {
            (Practice::Drill(drill), _) => drill.advance(cx),
            (Practice::Closed, false) => play.advance(cx),
            _ => studies.replay_mut().and_then(|replay| replay.advance(play.game(), cx)),
        };
        self.settle();
        let tick = self.running_clock().and_then(|color| self.play.until_tick(color, &self.cx));
        [due, tick.map(|tick| self.cx.after(tick)), self.cx.cues.replay_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// Takes in what a job has found. The report of a job that was stopped or replaced is dropped,
    /// however late it comes.
    pub fn report(&mut self, Report { job, finding }: Report) {
        let Self { play, studies, practice, assessor, cx, .. } = self;
        if let (true, Finding::Sketched(moves)) = (assessor.job() == Some(job), &finding) {
            assessor.take_review(moves, cx);
        } else if studies.review.job == Some(job) {
            studies.report_review(finding, play, cx);
        } else if cx.job == Some(job) {
            if !matches!(finding, Finding::Started | Finding::Rated(_)) {
                cx.job = None;
            }
            match practice.drill_mut() {
                Some(drill) => drill.report(finding, cx),
                None if studies.is_on_show() => studies.report(finding),
                None => play.report(finding, cx),
            }
        }
        self.settle();
    }

    /// Has the game and its clocks wait, as they do for a question, while the front end shows a
    /// dialog of its own. No move is taken, but that dialog may still act.
    pub fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// The settings in force, which describe the next game.
    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    /// What the person must answer before the game goes on.
    pub fn question(&self) -> Option<Question> {
        match &self.pending {
            Some(Pending::Resume) => Some(Question::Resume),
            Some(Pending::Confirm(question, _)) => Some(*question),
            None => self.play.electing().map(Question::Elect),
        }
    }

    /// Says that the record, as it stands, is safe in a file of the person's. Until it changes,
    /// nobody is [asked](Question::Abandon) before it is replaced.
    pub fn mark_saved(&mut self) {
        self.saved_elsewhere = Some(self.record().clone());
    }

    /// Variations and comments that came with a game are still where it came from.
    fn mark_annotations_saved(&mut self) {
        if self.record().is_annotated() {
            self.mark_saved();
        }
    }

    fn is_waiting(&self) -> bool {
        self.is_held || self.question().is_some()
    }

    /// Brings the parts into line after any change, and has the game saved if it is not as it was.
    fn settle(&mut self) {
        let (mode, running) = (self.mode(), self.running_clock());
        let Self { play, studies, practice, draft, cx, .. } = self;
        if let Some(editor) = practice.editor() {
            // A draft for another board waits until this one has had some work.
            let other = draft.filter(|it| it.size() != play.game().size());
            *draft = editor.draft().or(other);
        }
        play.set_on_show(mode == Mode::Game, cx);
        match practice.drill_mut().filter(|drill| drill.awaits_review()) {
            Some(drill) if studies.review.is_whole(play.game()) => {
                drill.take_review(&studies.review, play, cx)
            }
            Some(_) => studies.review.want(play.game(), cx),
            None => studies.review.keep_only_for(play.game(), studies.is_on_show(), cx),
        }

        let state = State {
            editor: practice.edited(),
            draft: *draft,
            study: studies.study().map(Study::place),
            ..play.state()
        };
        let (revision, clocks) = (play.revision(), play.clocks_to_save(running, cx));
        let key = Some((revision, clocks, state.clone()));
        if self.last_save != key {
            let mut record = play.record().clone();
            (record.clocks, self.last_save) = (clocks, key);
            cx.effects.push(Effect::SaveGame(Box::new(SavedGame {
                record,
                state: Some(state),
                stamp: None,
            })));
        }
    }
}

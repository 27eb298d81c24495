//! The state of a session, and the way in and out of it.

mod actions;
mod clocks;
pub(crate) mod drill;
mod editor;
mod jobs;
pub(crate) mod replay;
mod review;
mod seats;
pub(crate) mod study;
pub(crate) mod thought;
mod turns;
pub(crate) mod view;

use std::sync::Arc;
use std::time::Duration;

use xreversi_ai::{BookSource, MoveReview};
use xreversi_core::{Color, Game, Seat, Square};
use xreversi_formats::{Collection, Record};

use crate::action::{Action, Question};
use crate::effect::{Effect, Event};
use crate::job::JobId;
use crate::settings::Settings;
use crate::setup::Setup;
use clocks::Clocks;
use replay::Speed;
use study::Edits;
use thought::Thought;
use view::{Mode, View};

/// A game being played or studied.
///
/// It changes only in [`act`](Self::act), [`advance`](Self::advance) and
/// [`report`](Self::report). After any of them, carry out its [effects](Self::take_effects), and
/// advance it again. The same calls always give the same game.
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
    /// The line in play, if that is not the record's main line.
    branch: Option<Game>,
    edits: Edits,
    /// The record as it was when it was last known to be in a file of the person's.
    saved_elsewhere: Option<String>,
    collection: Option<Arc<Collection>>,
    book: BookSource,
    /// The settings in force.
    settings: Settings,
    /// The settings as saved, which leave out what holds for this session only.
    remembered: Settings,
    seed: u64,
    effects: Vec<Effect>,

    /// The time since the start, as the front end last gave it.
    now: Duration,
    /// When the position on show last changed by a move forwards.
    moved_at: Option<Duration>,
    /// The computer makes no move before this.
    quiet_until: Duration,
    pending: Option<Pending>,
    is_held: bool,
    /// Who last had to pass, and when, until a person has moved since.
    pass: Option<(Color, Duration)>,
    hint: Option<Square>,
    is_paused: bool,
    /// Whether the game waits for its balanced opening.
    is_preparing: bool,
    thought: Option<Thought>,
    computers_speed: Speed,
    clocks: Option<Clocks>,
    view: View,
    /// When the instant replay is to start.
    replay_at: Option<Duration>,
    review: Vec<MoveReview>,
    /// Both count only while the review is under way.
    sketch: Vec<MoveReview>,
    review_progress: f64,

    last_job: JobId,
    /// The jobs whose reports are still wanted.
    job: Option<JobId>,
    review_job: Option<JobId>,
}

/// A [`Question`], with what is needed to act on its answer.
#[derive(Clone, Debug)]
enum Pending {
    /// Holds the settings for a new game, which those of the saved one have replaced.
    Resume(Box<Settings>),
    Abandon(Action),
    Elect(Seat),
}

/// Whether to replace a record would lose something: it has variations or comments, or a game was
/// begun or set up and has no result yet.
pub fn is_worth_keeping(record: &Record) -> bool {
    let game = &record.game;
    let has_moves = game.clone().undo().is_some() || !game.undone().is_empty();
    let is_open = game.to_move().is_some() && record.result.is_none();
    record.is_annotated() || is_open && (has_moves || game.opening().is_none())
}

impl Session {
    /// Begins at time zero. It may have effects and a question at once.
    pub fn new(setup: Setup) -> Self {
        let mut session = Self {
            record: Record::default(),
            branch: None,
            edits: Edits::default(),
            saved_elsewhere: None,
            collection: None,
            settings: setup.settings_in_force(),
            book: setup.book.unwrap_or(BookSource::BuiltIn),
            remembered: setup.remembered,
            seed: setup.seed,
            effects: Vec::new(),
            now: Duration::ZERO,
            moved_at: None,
            quiet_until: Duration::ZERO,
            pending: None,
            is_held: false,
            pass: None,
            hint: None,
            is_paused: false,
            is_preparing: false,
            thought: None,
            computers_speed: Speed::USUAL,
            clocks: None,
            view: View::Game,
            replay_at: None,
            review: Vec::new(),
            sketch: Vec::new(),
            review_progress: 0.0,
            last_job: 0,
            job: None,
            review_job: None,
        };
        match (setup.game, setup.saved_game) {
            (Some(given), _) => {
                session.load(given, setup.players);
                // Nobody has asked for a game that has a result to be played on.
                session.is_paused = session.record.result.is_some();
                session.mark_annotations_saved();
            }
            (None, Some(saved)) if is_worth_keeping(&saved) => {
                session.pending = Some(Pending::Resume(Box::new(session.settings.clone())));
                session.load(saved, setup.players);
            }
            (None, _) => session.new_game(),
        }
        session
    }

    /// Takes what the front end has to do, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Tells the time since the start, which the clocks go by. Call it before an action or a
    /// report that ends a wait. Time never runs backwards.
    pub fn set_time(&mut self, now: Duration) {
        self.charge_clock(now.saturating_sub(self.now));
        self.now = self.now.max(now);
    }

    /// Does whatever is due by `now`, and says when to call again. With `None`, nothing happens
    /// until the person acts or a job reports.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        self.set_time(now);
        if self.is_waiting() {
            return None;
        }
        if self.replay_at.is_some_and(|at| at <= self.now) {
            self.start_replay(0, true);
        }
        let due = match self.mode() {
            Mode::Game => {
                // A flag falls before anything more is played, and a clock may have started since.
                self.advance_clocks();
                [self.advance_turn(), self.advance_clocks()].into_iter().flatten().min()
            }
            Mode::Replay => self.advance_replay(),
            Mode::Drill => self.advance_drill(),
            Mode::Study | Mode::Editor => None,
        };
        due.or(self.replay_at)
    }

    /// Has the game wait, as it does for a question, while the front end shows a dialog of its own.
    pub fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// The game with its players, its toss, its variations and its comments.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game in play: the record's main line, or a variation that is being played on.
    pub fn game(&self) -> &Game {
        self.branch.as_ref().unwrap_or(&self.record.game)
    }

    /// Whether the game in play is such a variation.
    pub fn plays_a_variation(&self) -> bool {
        self.branch.is_some()
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What the person must answer before the game goes on.
    pub fn question(&self) -> Option<Question> {
        self.pending.as_ref().map(|pending| match *pending {
            Pending::Resume(_) => Question::Resume,
            Pending::Abandon(_) => Question::Abandon,
            Pending::Elect(winner) => Question::Elect(winner),
        })
    }

    /// How long ago the last move on show was made, unless it was reached some other way.
    pub fn since_move(&self) -> Option<Duration> {
        self.moved_at.map(|at| self.now.saturating_sub(at))
    }

    /// The square to point out: a hint, or in a replay the move that was better than a mistake.
    pub fn hint(&self) -> Option<Square> {
        match self.shown_review().filter(|_| self.mode() == Mode::Replay) {
            Some(review) if review.is_mistake() => review.best().best_move().square(),
            _ => self.hint,
        }
    }

    /// Whether a person may place a disc in the game now.
    pub fn awaits_person(&self) -> bool {
        self.is_persons_turn()
            && self.mode() == Mode::Game
            && !self.is_preparing
            && !self.is_waiting()
    }

    /// Whether the computer is to move, and waits to be told to.
    pub fn is_paused(&self) -> bool {
        self.is_paused && self.computer_to_move().is_some()
    }

    fn is_waiting(&self) -> bool {
        self.is_held || self.pending.is_some()
    }

    fn announce(&mut self, event: Event) {
        self.effects.push(Effect::Announce(event));
    }

    fn next_seed(&mut self) -> u64 {
        let seed = self.seed;
        self.seed = seed.wrapping_add(1);
        seed
    }

    /// What was changed in a study can no longer be taken back, once anything else has changed.
    fn save(&mut self) {
        self.edits = Edits::default();
        self.branch.take_if(|branch| *branch == self.record.game);
        let line = self.branch.as_ref().map(Game::moves);
        self.record.set_bookmark(line);
        // It is a game from the same start, so its moves are legal.
        let _ = line.map(|line| self.record.add_variation(line));
        self.effects.push(Effect::SaveGame(Box::new(self.record.clone())));
    }

    /// Changes a setting, now and for later sessions.
    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.remembered);
        self.effects.push(Effect::SaveSettings(self.remembered.clone()));
    }
}

//! The game and everything about it that is not drawing or input.
//!
//! Nothing here knows of a terminal, a thread or a clock. A front end calls [`Table::act`] with
//! what the person does and [`Table::advance`] with the time, runs each [`Job`] wherever it likes,
//! and draws what it reads.

mod actions;
mod files;
mod jobs;
mod questions;
mod replay;
mod seats;
mod turns;
mod voice;

use std::collections::VecDeque;
use std::time::Duration;

use xreversi_ai::{Limits, MoveReview, Stop};
use xreversi_core::{Bitboard, Color, Game, Position, Square};
use xreversi_formats::Record;

pub(crate) use actions::Action;
pub(crate) use jobs::{Job, Report};
pub(crate) use questions::Question;
pub(crate) use replay::Replay;
pub(crate) use seats::Guest;
pub(crate) use turns::Thought;
pub(crate) use voice::Voice;

use crate::TerminalGame;
use crate::settings::{Settings, Who};
use crate::store::Store;

pub(crate) struct Table {
    record: Record,
    /// The settings in force, and those on disk, which leave out what held for this run only.
    settings: Settings,
    remembered: Settings,
    store: Store,
    guests: Vec<Guest>,
    limits: Limits,
    seed: u64,
    /// Overrides the palette's.
    voice: Option<Voice>,

    /// The time since the start, as the front end last gave it.
    now: Duration,
    /// When the position on show last changed by a move forwards.
    moved_at: Option<Duration>,
    /// While there is one, the game waits.
    questions: VecDeque<Question>,
    message: String,
    /// Who last had to pass, and when, until a person has moved since.
    pass: Option<(Color, Duration)>,
    hint: Option<Square>,
    is_paused: bool,
    thought: Option<Thought>,
    replay: Option<Replay>,
    replay_at: Option<Duration>,
    review: Vec<MoveReview>,

    /// A job that the front end has yet to take, and the number and handle of the latest.
    job: Option<Job>,
    ticket: u64,
    stop: Stop,
}

/// The position on show, and the move that led to it.
pub(crate) struct Shown {
    pub(crate) position: Position,
    pub(crate) last: Option<Square>,
    pub(crate) flips: Bitboard,
    /// How many moves, passes among them, led to it.
    pub(crate) moves: usize,
}

impl Table {
    pub(crate) fn new(start: TerminalGame, mut store: Store, voice: Option<Voice>) -> Self {
        let remembered = store.load_settings();
        let mut settings = remembered.clone();
        settings.size = start.size.unwrap_or(settings.size);
        settings.opening = start.opening.map_or(settings.opening, seats::kind_of);
        settings.handicap = start.handicap.or(settings.handicap);
        settings.players = [0, 1].map(|seat| start.players[seat].unwrap_or(settings.players[seat]));
        let saved = store.load_game();
        let mut table = Self {
            record: Record::new(Game::new(settings.size, Default::default())),
            settings,
            remembered,
            store,
            guests: start.guests,
            limits: start.limits,
            seed: start.seed,
            voice,
            now: Duration::ZERO,
            moved_at: None,
            questions: VecDeque::new(),
            message: String::new(),
            pass: None,
            hint: None,
            is_paused: false,
            thought: None,
            replay: None,
            replay_at: None,
            review: Vec::new(),
            job: None,
            ticket: 0,
            stop: Stop::new(),
        };
        match (start.record, saved) {
            (Some(given), saved) => {
                if saved.is_some_and(|saved| saved.game != given.game) {
                    table.store.keep_unfinished_game();
                }
                table.load(given, start.players);
                table.is_paused = false;
            }
            (None, Some(saved)) => {
                // It is on show behind the question.
                let settings = Box::new(table.settings.clone());
                table.load(saved, start.players);
                table.questions.push_back(Question::Resume(settings));
            }
            (None, None) => table.new_game(),
        }
        table.tell_troubles();
        table
    }

    pub(crate) fn into_record(mut self) -> Record {
        self.forget_position();
        self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.record.game
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn voice(&self) -> Voice {
        self.voice.unwrap_or(Voice::of(self.settings.palette))
    }

    /// How long ago the last move on show was made, unless it was reached some other way.
    pub(crate) fn since_move(&self) -> Option<Duration> {
        self.moved_at.map(|at| self.now.saturating_sub(at))
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
    }

    pub(crate) fn hint(&self) -> Option<Square> {
        self.hint
    }

    /// Whether the computer is to move, and waits to be told to.
    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused && self.game().to_move().is_some_and(|color| self.who(color) != Who::Person)
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.store.is_failing()
    }

    pub(crate) fn shown(&self) -> Shown {
        let game = self.game();
        let moves = self.replay.as_ref().map_or(game.moves().len(), |replay| replay.moves);
        let placed =
            game.history().take(moves).filter_map(|(before, m)| Some((before, m.square()?)));
        let last = placed.last();
        Shown {
            position: game.history().nth(moves).map_or(game.position(), |(before, _)| before),
            last: last.map(|(_, square)| square),
            flips: last
                .map_or(Bitboard::empty(game.size()), |(before, square)| before.flips(square)),
            moves,
        }
    }

    /// Whether a person may place a disc now.
    pub(crate) fn awaits_person(&self) -> bool {
        let is_theirs = self.game().to_move().is_some_and(|color| self.who(color) == Who::Person);
        is_theirs && self.replay.is_none() && self.questions.is_empty()
    }

    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Does whatever is due by `now`, and says when something next will be. With `None`, nothing
    /// happens until the person acts or a job reports.
    pub(crate) fn advance(&mut self, now: Duration) -> Option<Duration> {
        self.now = now;
        if !self.questions.is_empty() {
            return None;
        }
        if self.replay_at.is_some_and(|at| at <= now) {
            self.start_replay(0, true);
        }
        let due = if self.replay.is_some() { self.advance_replay() } else { self.advance_turn() };
        due.or(self.replay_at)
    }

    /// Changes a setting, now and for later runs.
    fn choose(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.remembered);
        self.store.save_settings(&self.remembered);
        self.tell_troubles();
    }

    /// Drops all that was about the position as it stood.
    fn forget_position(&mut self) {
        self.stop.stop();
        self.ticket += 1;
        (self.job, self.thought, self.hint, self.pass) = (None, None, None, None);
        (self.replay, self.replay_at, self.moved_at) = (None, None, None);
        self.message.clear();
    }
}

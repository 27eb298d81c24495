//! The state of a session, and the way in and out of it.

mod actions;
mod jobs;
pub(crate) mod replay;
mod seats;
pub(crate) mod thought;
mod turns;

use std::time::Duration;

use xreversi_ai::MoveReview;
use xreversi_core::{Bitboard, Color, Game, Position, Seat, Square};
use xreversi_formats::Record;

use crate::action::{Action, Question};
use crate::effect::{Effect, Event};
use crate::job::JobId;
use crate::settings::Settings;
use crate::setup::Setup;
use replay::Replay;
use thought::Thought;

/// A game being played or studied.
///
/// It changes only in [`act`](Self::act), [`advance`](Self::advance) and
/// [`report`](Self::report). After any of them, carry out its [effects](Self::take_effects), and
/// advance it again. The same calls always give the same game.
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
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
    pending: Option<Pending>,
    is_held: bool,
    /// Who last had to pass, and when, until a person has moved since.
    pass: Option<(Color, Duration)>,
    hint: Option<Square>,
    is_paused: bool,
    thought: Option<Thought>,
    replay: Option<Replay>,
    /// When the instant replay is to start.
    replay_at: Option<Duration>,
    review: Vec<MoveReview>,

    last_job: JobId,
    /// Whether reports of the last job are still wanted.
    is_job_wanted: bool,
}

/// A [`Question`], with what is needed to act on its answer.
#[derive(Clone, Debug)]
enum Pending {
    /// Holds the settings for a new game, which those of the saved one have replaced.
    Resume(Box<Settings>),
    Abandon(Action),
    Elect(Seat),
}

/// The position on show, and the move that led to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// The game's position, or the replay's.
    pub position: Position,
    /// Where the last disc was placed.
    pub last: Option<Square>,
    /// The discs that it flipped.
    pub flips: Bitboard,
    /// How many moves, passes among them, led here.
    pub moves: usize,
}

/// Whether a game was begun and is not finished, so that to replace it would lose something.
pub fn is_in_progress(game: &Game) -> bool {
    game.to_move().is_some() && (game.clone().undo().is_some() || !game.undone().is_empty())
}

impl Session {
    /// Begins at time zero. It may have effects and a question at once.
    pub fn new(setup: Setup) -> Self {
        let mut session = Self {
            record: Record::default(),
            settings: setup.settings_in_force(),
            remembered: setup.remembered,
            seed: setup.seed,
            effects: Vec::new(),
            now: Duration::ZERO,
            moved_at: None,
            pending: None,
            is_held: false,
            pass: None,
            hint: None,
            is_paused: false,
            thought: None,
            replay: None,
            replay_at: None,
            review: Vec::new(),
            last_job: 0,
            is_job_wanted: false,
        };
        match (setup.game, setup.saved_game) {
            (Some(given), _) => {
                session.load(given, setup.players);
                session.is_paused = false;
            }
            (None, Some(saved)) if is_in_progress(&saved.game) => {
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

    /// Tells the time since the start, and does nothing else. Call it before an action that ends a
    /// long wait. Time never runs backwards.
    pub fn set_time(&mut self, now: Duration) {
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
        let due = if self.replay.is_some() { self.advance_replay() } else { self.advance_turn() };
        due.or(self.replay_at)
    }

    /// Has the game wait, as it does for a question, while the front end shows a dialog of its own.
    pub fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// The game with its players and its toss.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.record.game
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

    /// The position to draw.
    pub fn shown(&self) -> Shown {
        let (game, moves) = (self.game(), self.moves_shown());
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

    /// How long ago the last move on show was made, unless it was reached some other way.
    pub fn since_move(&self) -> Option<Duration> {
        self.moved_at.map(|at| self.now.saturating_sub(at))
    }

    /// The square to point out: a hint, or in a replay the move that was better than a mistake.
    pub fn hint(&self) -> Option<Square> {
        match self.replayed_review() {
            Some(review) if review.is_mistake() => review.best().best_move().square(),
            _ => self.hint,
        }
    }

    /// Whether a person may place a disc now.
    pub fn awaits_person(&self) -> bool {
        self.is_persons_turn() && self.replay.is_none() && !self.is_waiting()
    }

    /// Whether the computer is to move, and waits to be told to.
    pub fn is_paused(&self) -> bool {
        self.is_paused && self.computer_to_move().is_some()
    }

    fn is_waiting(&self) -> bool {
        self.is_held || self.pending.is_some()
    }

    fn moves_shown(&self) -> usize {
        self.replay.as_ref().map_or(self.game().moves().len(), Replay::moves)
    }

    fn announce(&mut self, event: Event) {
        self.effects.push(Effect::Announce(event));
    }

    fn save(&mut self) {
        self.effects.push(Effect::SaveGame(Box::new(self.record.clone())));
    }

    /// Changes a setting, now and for later sessions.
    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.remembered);
        self.effects.push(Effect::SaveSettings(self.remembered.clone()));
    }

    /// Drops all that was about the position as it stood.
    fn forget_position(&mut self) {
        self.stop_job();
        (self.thought, self.hint, self.pass) = (None, None, None);
        (self.replay, self.replay_at, self.moved_at) = (None, None, None);
        self.announce(Event::Changed);
    }
}

//! Moves: a person's, the computer's, forced passes, and taking them back.

use std::collections::BTreeMap;
use std::time::Duration;

use xreversi_ai::Choice;
use xreversi_core::{Color, IllegalReason, Move, Square};

use super::jobs::Task;
use super::{Question, Table};
use crate::settings::Who;

/// The computer leaves the last move on show this long, and a pass longer.
const AFTER_MOVE: Duration = Duration::from_millis(550);
const AFTER_PASS: Duration = Duration::from_millis(1500);
/// The result is on show this long before the instant replay.
const BEFORE_REPLAY: Duration = Duration::from_secs(4);
/// Ratings that come at once are shown one by one: each this long, and all within the second.
const PER_RATING: Duration = Duration::from_millis(160);
const ALL_RATINGS: Duration = Duration::from_millis(1600);

/// The computer's work on its move.
pub(crate) struct Thought {
    began: Duration,
    /// The latest rating of each square, when the person watches it think.
    ratings: BTreeMap<Square, Choice>,
    /// How many of them are on show, in row order.
    revealed: usize,
    /// The square that it is looking at.
    pub(crate) lit: Option<Square>,
    pub(super) chosen: Option<Move>,
    pub(super) is_hurried: bool,
}

impl Thought {
    pub(crate) fn ratings(&self) -> impl Iterator<Item = (Square, &Choice)> {
        self.ratings.iter().take(self.revealed).map(|(&square, choice)| (square, choice))
    }

    pub(super) fn rate(&mut self, choice: Choice) {
        if let Some(square) = choice.best_move().square() {
            self.lit =
                if self.revealed >= self.ratings.len().max(1) { Some(square) } else { self.lit };
            self.ratings.insert(square, choice);
        }
    }
}

impl Table {
    pub(crate) fn thought(&self) -> Option<&Thought> {
        self.thought.as_ref()
    }

    /// The side that has had to pass, and whether that was only just now.
    pub(crate) fn pass(&self) -> Option<(Color, bool)> {
        self.pass.map(|(color, at)| (color, self.now < at + AFTER_PASS))
    }

    pub(super) fn advance_turn(&mut self) -> Option<Duration> {
        let announced = self.pass.map(|(_, at)| at + AFTER_PASS).filter(|&until| until > self.now);
        let computer = self.game().to_move().filter(|&color| self.who(color) != Who::Person);
        let Some(color) = computer.filter(|_| !self.is_paused) else { return announced };
        let settled = announced.max(self.moved_at.map(|at| at + AFTER_MOVE)).unwrap_or_default();
        if self.thought.is_none() {
            // Levels that overlook moves do not play the best that they rank.
            let overlooks = matches!(self.who(color), Who::Level(..=4));
            let (player, is_watched) = (self.player(color)?, self.settings.watch_it_think);
            self.commission(Task::Move { player, is_watched, overlooks });
            let (began, ratings) = (settled.max(self.now), BTreeMap::new());
            self.thought = Some(Thought {
                began,
                ratings,
                revealed: 0,
                lit: None,
                chosen: None,
                is_hurried: false,
            });
        }

        let (now, moves) = (self.now, self.game().position().legal_squares().len().max(1));
        let thought = self.thought.as_mut()?;
        let reveal_at = |count: usize| {
            thought.began + PER_RATING.min(ALL_RATINGS / moves as u32) * count as u32
        };
        while thought.revealed < thought.ratings.len() && reveal_at(thought.revealed) <= now {
            thought.lit = thought.ratings.keys().nth(thought.revealed).copied();
            thought.revealed += 1;
        }
        let due = match thought.ratings.len() {
            _ if thought.is_hurried => now,
            0 => thought.began,
            all if thought.revealed < all => return Some(reveal_at(thought.revealed)),
            all => reveal_at(all) + AFTER_MOVE,
        };
        let Some(m) = thought.chosen.filter(|_| due <= now) else {
            return Some(due).filter(|&due| due > now);
        };
        if let Err(error) = self.game().clone().play(m) {
            self.computer_failed(&error.to_string());
            return None;
        }
        self.play(m);
        Some(now)
    }

    pub(super) fn computer_failed(&mut self, cause: &str) {
        let name = self.name(self.game().position().to_move());
        (self.thought, self.is_paused) = (None, true);
        self.questions
            .push_back(Question::Notice("The computer cannot move", format!("{name}: {cause}.")));
    }

    /// A person's move, or why it is not one.
    pub(super) fn place(&mut self, square: Square) {
        let (voice, color) = (self.voice(), self.game().position().to_move());
        let name = voice.square(square);
        let refusal =
            match self.game().position().after(square.into()).map_err(|error| error.reason()) {
                Err(IllegalReason::GameOver) => "The game is over.".into(),
                _ if self.replay.is_some() => "This is a replay. Play on from here first.".into(),
                _ if !self.awaits_person() => format!("It is {}'s turn.", voice.color(color)),
                Ok(_) => return self.play(square.into()),
                Err(IllegalReason::OffBoard) => format!("There is no {name} on this board."),
                Err(IllegalReason::Occupied) => format!("{name} is taken."),
                Err(IllegalReason::OpeningUnfinished) => {
                    "The four centre squares are filled first.".into()
                }
                Err(_) => format!("{name} would flip nothing."),
            };
        self.say(refusal);
    }

    fn play(&mut self, m: Move) {
        let (voice, color) = (self.voice(), self.game().position().to_move());
        let pass = self.pass.filter(|&(passer, _)| {
            self.who(passer) == Who::Person && self.who(color) != Who::Person
        });
        self.forget_position();
        self.review.truncate(self.game().placements());
        if self.record.game.play(m).is_ok() {
            (self.moved_at, self.pass, self.is_paused) = (Some(self.now), pass, false);
            self.say(format!(
                "{} played {}.",
                voice.color(color),
                m.square().map(|s| voice.square(s)).unwrap_or_default()
            ));
            self.record.result = None;
            self.sign();
            self.settle();
            let is_replayed = self.game().to_move().is_none()
                && self.settings.instant_replay
                && self.voice.is_none();
            self.replay_at = is_replayed.then_some(self.now + BEFORE_REPLAY);
        }
    }

    /// Makes a forced pass, and saves.
    pub(super) fn settle(&mut self) {
        let (color, game) = (self.game().position().to_move(), &mut self.record.game);
        // Redoing it keeps the moves that were taken back.
        if game.position().must_pass() && (game.redo().is_some() || game.play(Move::Pass).is_ok()) {
            self.pass = Some((color, self.now));
        }
        self.save();
    }

    /// The number of moves before the last decision of a person's, or of anyone's if none plays.
    pub(super) fn undo_point(&self) -> Option<usize> {
        let counts = |color| self.who(color) == Who::Person || !self.has_person();
        let undo = |color| {
            let mut game = self.game().clone();
            game.undo_last_choice(color).map(|_| game.moves().len())
        };
        Color::ALL.into_iter().filter(|&color| counts(color)).filter_map(undo).max()
    }

    pub(super) fn go_back_to(&mut self, moves: usize) {
        self.forget_position();
        while self.game().moves().len() > moves && self.record.game.undo().is_some() {
            self.record.result = None;
        }
        self.settle();
    }

    /// Goes forward to the next decision that a person had to make.
    pub(super) fn redo(&mut self) {
        self.forget_position();
        while self.record.game.redo().is_some() {
            let is_decision = self.awaits_person() || !self.has_person();
            if is_decision && !self.game().position().must_pass() {
                break;
            }
        }
        self.moved_at = Some(self.now);
        self.settle();
    }
}

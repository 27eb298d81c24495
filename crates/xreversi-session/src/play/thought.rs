//! The computer's work on a move, at a pace that a person can follow.

use std::collections::BTreeMap;
use std::time::Duration;

use xreversi_ai::Choice;
use xreversi_core::{Move, Square};

use crate::pace::Speed;

/// The computer leaves the last move, or its own last rating, on show this long.
pub(super) const AFTER_MOVE: Duration = Duration::from_millis(550);
/// Ratings that come at once are shown one by one, this far apart.
const PER_RATING: Duration = Duration::from_millis(160);
/// Where there are many ratings they come faster, so that all are shown within this time.
const ALL_RATINGS: Duration = Duration::from_millis(1600);

/// The computer's work on its move.
#[derive(Clone, Debug)]
pub struct Thought {
    began: Duration,
    speed: Speed,
    per_rating: Duration,
    /// The latest rating of each square, when the person watches it think.
    ratings: BTreeMap<Square, Choice>,
    /// How many ratings are on show, in row order.
    revealed: usize,
    lit: Option<Square>,
    /// Whether its engine has been loaded, and is at work.
    has_started: bool,
    chosen: Option<Move>,
    is_hurried: bool,
}

/// What a [`Thought`] needs next.
pub(super) enum Next {
    Play(Move),
    WaitUntil(Duration),
    WaitForReport,
}

impl Thought {
    /// Nothing is shown or played before `began`. There are `moves` legal squares.
    pub(super) fn new(began: Duration, moves: usize, speed: Speed) -> Self {
        Self {
            began,
            speed,
            per_rating: speed.scale(PER_RATING.min(ALL_RATINGS / moves.max(1) as u32)),
            ratings: BTreeMap::new(),
            revealed: 0,
            lit: None,
            has_started: false,
            chosen: None,
            is_hurried: false,
        }
    }

    /// The ratings to show so far, in row order. There are none unless the person
    /// [watches it think](crate::Settings::watch_it_think).
    pub fn ratings(&self) -> impl Iterator<Item = (Square, &Choice)> {
        self.ratings.iter().take(self.revealed).map(|(&square, choice)| (square, choice))
    }

    /// The square that it is looking at.
    pub fn lit(&self) -> Option<Square> {
        self.lit
    }

    pub(super) fn rate(&mut self, choice: Choice) {
        let Some(square) = choice.best_move().square() else { return };
        if self.revealed >= self.ratings.len().max(1) {
            self.lit = Some(square);
        }
        self.ratings.insert(square, choice);
    }

    pub(super) fn conclude(&mut self, m: Move) {
        self.chosen = Some(m);
    }

    pub(super) fn start(&mut self) {
        self.has_started = true;
    }

    /// Whether the time that passes is the computer's own.
    pub(super) fn is_thinking(&self) -> bool {
        self.has_started && self.chosen.is_none()
    }

    pub(super) fn hurry(&mut self) {
        self.is_hurried = true;
    }

    pub(super) fn advance(&mut self, now: Duration) -> Next {
        while self.revealed < self.ratings.len() && self.time_of_rating(self.revealed) <= now {
            self.lit = self.ratings.keys().nth(self.revealed).copied();
            self.revealed += 1;
        }
        let due = match self.ratings.len() {
            _ if self.is_hurried => now,
            0 => self.began,
            all if self.revealed < all => self.time_of_rating(self.revealed),
            all => self.time_of_rating(all).saturating_add(self.speed.scale(AFTER_MOVE)),
        };
        match self.chosen {
            _ if due > now => Next::WaitUntil(due),
            Some(m) => Next::Play(m),
            None => Next::WaitForReport,
        }
    }

    fn time_of_rating(&self, number: usize) -> Duration {
        self.began.saturating_add(self.per_rating * number as u32)
    }
}

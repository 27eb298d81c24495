//! Progress: what a person has beaten and learned, how well they play, and what they should drill.

pub(crate) mod assessor;
pub(crate) mod cards;
pub(crate) mod loss;

use serde::{Deserialize, Serialize};
use xreversi_core::{BoardSize, Position};
use xreversi_formats::Record;

use crate::lessons::Lesson;
use crate::versioned::{LoadError, read_versioned};
use cards::{Flashcard, Grade, day_of};
use loss::GameLoss;

/// The format. A later one is not read, and should not be written over.
const VERSION: u64 = 1;
/// The property that holds it in a backup, as JSON.
const PROPERTY: &str = "XRG";
/// The most of each that are kept, which bounds its size.
pub(crate) const MOST_GAMES: usize = 1000;
const MOST_CARDS: usize = 300;
const MOST_OTHERS: usize = 400;
pub(crate) const MOST_NAMES: usize = 20;
/// The most problems that one drill sets.
const CARDS_AT_ONCE: usize = 10;
/// The person's level is that of their last games, this many.
const RECENT_GAMES: usize = 10;

/// What a person has achieved. Every later release reads what [`to_json`](Self::to_json) writes.
///
/// Two copies can always be [merged](Self::merge), so a front end saves it by merging it into what
/// is stored, and no window or backup undoes another's.
///
/// ```
/// use xreversi_core::BoardSize;
/// use xreversi_session::Progress;
///
/// let mut progress = Progress::from_json(br#"{"version": 1, "beaten": [[8, 2]]}"#)?;
/// progress.merge(&Progress::from_json(br#"{"version": 1, "beaten": [[8, 3]]}"#)?);
/// assert!([2, 3].iter().all(|&level| progress.has_beaten(BoardSize::STANDARD, level)));
/// # Ok::<(), xreversi_session::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u64,
    /// The boards and the levels.
    beaten: Vec<(BoardSize, u32)>,
    lessons: Vec<String>,
    /// The days, from 1970, whose endgame was solved, the latest first.
    daily: Vec<u32>,
    names: Vec<String>,
    /// How often the names have been given. Of two copies, that with more has the later ones.
    names_given: u32,
    /// The latest first.
    games: Vec<GameLoss>,
    /// The most urgent first.
    cards: Vec<Flashcard>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: VERSION,
            beaten: Vec::new(),
            lessons: Vec::new(),
            daily: Vec::new(),
            names: Vec::new(),
            names_given: 0,
            games: Vec::new(),
            cards: Vec::new(),
        }
    }
}

impl Progress {
    /// The longest text that is read. What is written stays under it.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads stored progress.
    ///
    /// # Errors
    ///
    /// If it is damaged, longer than [`MAX_BYTES`](Self::MAX_BYTES), or from a later release.
    pub fn from_json(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut progress = Self::default();
        progress.merge(&read_versioned(bytes, VERSION, Self::MAX_BYTES)?);
        Ok(progress)
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Adds all that the other copy has.
    pub fn merge(&mut self, other: &Self) {
        other.beaten.iter().for_each(|&(size, level)| self.beat(size, level));
        for name in other.lessons.iter().filter(|name| name.len() <= 64) {
            add(&mut self.lessons, name.clone(), MOST_OTHERS, |a, b| a < b);
        }
        other.daily.iter().for_each(|&day| add(&mut self.daily, day, MOST_OTHERS, |a, b| a > b));
        if (other.names_given, &other.names) > (self.names_given, &self.names) {
            let names = other.names.iter().filter(|name| crate::action::is_short_name(name));
            (self.names, self.names_given) =
                (names.take(MOST_NAMES).cloned().collect(), other.names_given);
        }
        other.games.iter().cloned().for_each(|game| self.add_game(game));
        other.cards.iter().cloned().for_each(|card| self.add_card(card));
    }

    /// Whether the person has won a whole game against this level, on this board, with no handicap.
    pub fn has_beaten(&self, size: BoardSize, level: u32) -> bool {
        self.beaten.contains(&(size, level))
    }

    /// Whether they have been through this lesson.
    pub fn has_finished(&self, lesson: Lesson) -> bool {
        self.lessons.iter().any(|name| name == lesson.name())
    }

    /// Whether they have solved the daily endgame of a date such as `2026-12-30`.
    pub fn has_solved(&self, date: &str) -> bool {
        day_of(date).is_some_and(|day| self.daily.contains(&day))
    }

    /// The names that are theirs in a record, once they have said which.
    pub fn names(&self) -> Option<&[String]> {
        (self.names_given > 0).then_some(&self.names)
    }

    /// How many of their mistakes a [drill](crate::PracticeAction::DrillDue) would set on that date.
    pub fn due(&self, date: &str) -> usize {
        self.due_cards(date).count()
    }

    pub(crate) fn due_cards(&self, date: &str) -> impl Iterator<Item = &Flashcard> + use<'_> {
        let today = day_of(date);
        self.cards.iter().filter(move |card| Some(card.due) <= today).take(CARDS_AT_ONCE)
    }

    /// What a try may lose and be right: about what the person's moves lose on this board, or else
    /// `usual`. It is never as much as a mistake.
    pub(crate) fn tolerance(&self, size: BoardSize, usual: Option<f64>) -> f64 {
        let recent = self.games.iter().filter(|game| game.size() == size).take(RECENT_GAMES);
        let mean = GameLoss::mean(recent, None).or(usual);
        mean.unwrap_or_default().min(size.squares() as f64 / 16.0)
    }

    pub(crate) fn beat(&mut self, size: BoardSize, level: u32) {
        add(&mut self.beaten, (size, level), MOST_OTHERS, |a, b| a < b);
    }

    pub(crate) fn finish(&mut self, lesson: Lesson) {
        add(&mut self.lessons, lesson.name().into(), MOST_OTHERS, |a, b| a < b);
    }

    pub(crate) fn solve_daily(&mut self, date: &str) {
        day_of(date).into_iter().for_each(|it| add(&mut self.daily, it, MOST_OTHERS, |a, b| a > b));
    }

    pub(crate) fn set_names(&mut self, names: Vec<String>) {
        (self.names, self.names_given) = (names, self.names_given.saturating_add(1));
    }

    pub(crate) fn grade(&mut self, position: Position, grade: Grade, date: &str) {
        let card = self.cards.iter().find(|card| card.position == position).cloned();
        if let Some((mut card, today)) = card.zip(day_of(date)) {
            card.grade(grade, today);
            self.add_card(card);
        }
    }

    fn add_game(&mut self, game: GameLoss) {
        if game.is_sound() && !self.games.iter().any(|known| known.key() == game.key()) {
            add(&mut self.games, game, MOST_GAMES, |a, b| a.time() > b.time());
        }
    }

    fn add_card(&mut self, card: Flashcard) {
        self.cards.retain(|known| known.position != card.position || known.tries >= card.tries);
        let is_new = self.cards.iter().all(|known| known.position != card.position);
        if is_new && card.played.square().is_some() && card.position.after(card.played).is_ok() {
            add(&mut self.cards, card, MOST_CARDS, |a, b| a.urgency() >= b.urgency());
        }
    }

    /// Takes the progress out of a game of a backup.
    pub(crate) fn take_from(record: &mut Record) -> Option<Result<Self, LoadError>> {
        let progress = Self::from_json(record.property(PROPERTY)?.as_bytes());
        record.set_property(PROPERTY, None);
        Some(progress)
    }

    pub(crate) fn is_on(record: &Record) -> bool {
        record.property(PROPERTY).is_some()
    }

    pub(crate) fn put_on(&self, record: &mut Record) {
        record.set_property(PROPERTY, Some(&self.to_json()));
    }
}

/// Puts a new item in its place in a list that is in order, and keeps the first `most`.
fn add<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize, is_before: fn(&T, &T) -> bool) {
    if !list.contains(&item) {
        list.insert(list.partition_point(|known| is_before(known, &item)), item);
        list.truncate(most);
    }
}

/// Discs are stored as whole tenths, which every reader of JSON gives back unchanged.
fn tenths(discs: f64) -> u32 {
    (10.0 * discs).round() as u32
}

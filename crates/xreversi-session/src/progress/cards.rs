//! A mistake that comes back as a drill, and when it does.
//!
//! The intervals are those of SM-2 (P. A. Wozniak, *Optimization of learning*, 1990).

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use xreversi_core::{Move, Position};

/// What an interval is multiplied by, in hundredths: at first, and at the least.
const FIRST_EASE: u32 = 250;
const LEAST_EASE: u32 = 130;

/// How the first try at a problem went. These are SM-2's qualities 5, 3 and 2.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Grade {
    Best,
    GoodEnough,
    /// The try was wrong, or the answer was asked for.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flashcard {
    pub(crate) position: Position,
    pub(crate) played: Move,
    /// What the mistake lost, in tenths of a disc.
    loss: u32,
    /// How often it has been graded. Of two copies, that with more is the later.
    pub(super) tries: u32,
    /// How many of the last tries in a row were right.
    streak: u32,
    /// The days between the last drill and the next.
    interval: u32,
    ease: u32,
    /// The day on which it comes back, from 1970.
    pub(super) due: u32,
}

impl Flashcard {
    /// A card that is due at once.
    pub(super) fn new(position: Position, played: Move, loss: f64) -> Self {
        let loss = super::tenths(loss);
        Self { position, played, loss, tries: 0, streak: 0, interval: 0, ease: FIRST_EASE, due: 0 }
    }

    pub(crate) fn loss(&self) -> f64 {
        f64::from(self.loss) / 10.0
    }

    /// Those that are being learned come first, and then the worst for their boards.
    pub(super) fn urgency(&self) -> (bool, u64) {
        (self.tries > 0, 1000 * u64::from(self.loss) / self.position.size().squares() as u64)
    }

    pub(super) fn grade(&mut self, grade: Grade, today: u32) {
        self.interval = match (grade, self.streak) {
            (Grade::Failed, _) | (_, 0) => 1,
            (_, 1) => 6,
            _ => self.interval.saturating_mul(self.ease).div_ceil(100),
        };
        (self.streak, self.ease) = match grade {
            Grade::Best => (self.streak.saturating_add(1), self.ease.saturating_add(10)),
            Grade::GoodEnough => {
                (self.streak.saturating_add(1), self.ease.saturating_sub(14).max(LEAST_EASE))
            }
            Grade::Failed => (0, self.ease),
        };
        (self.tries, self.due) =
            (self.tries.saturating_add(1), today.saturating_add(self.interval));
    }
}

/// The days from 1970 to a date such as `2026-12-30`. Chrono's own parser would add 10 KB to the page.
pub(crate) fn day_of(date: &str) -> Option<u32> {
    let mut parts = date.split('-').map(|part| part.parse::<u32>().ok());
    let [year, month, day] = [parts.next()??, parts.next()??, parts.next()??];
    let date = NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?;
    date.signed_duration_since(NaiveDate::default()).num_days().try_into().ok()
}

#[cfg(test)]
#[test]
fn the_intervals_are_those_of_sm_2() {
    use Grade::*;
    let mut card = Flashcard::new(xreversi_core::Game::default().position(), Move::Pass, 8.0);
    let intervals = [Best, Best, GoodEnough, Best, Failed, Best, Best].map(|grade| {
        card.grade(grade, 100);
        card.due - 100
    });
    assert_eq!(intervals, [1, 6, 17, 44, 1, 1, 6]);
    assert_eq!([day_of("1970-01-02"), day_of("2026-02-30")], [Some(1), None]);
}

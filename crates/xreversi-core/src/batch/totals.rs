//! The results of playouts, added up.

use core::ops::{Add, AddAssign};

use crate::board::color::Color;
use crate::board::size::Size;
use crate::rules::handicap::Handicap;
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;

/// What some [`Playouts`](crate::Playouts) came to.
///
/// ```
/// use xreversi_core::{Color, Playouts, Position, S10};
///
/// let run = |seed| Playouts::new(500).seed(seed).run(&[Position::new(S10)]);
/// let totals = run(1) + run(2);
/// assert_eq!(totals.games(), 1000);
/// println!("black won {}", totals.wins(Color::Black));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Totals {
    wins: [u64; 2],
    draws: u64,
    placements: u64,
}

impl Totals {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The games that `color` won.
    pub fn wins(&self, color: Color) -> u64 {
        self.wins[color as usize]
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The discs placed in all the games.
    pub fn placements(&self) -> u64 {
        self.placements
    }

    #[inline(always)]
    pub(super) fn add_game<S: Size>(
        &mut self,
        start: &Position<S>,
        end: &Position<S>,
        handicap: Option<Handicap>,
    ) {
        self.add_outcome(start, Outcome::new(end, handicap));
    }

    /// Adds a game of so many placements, which black ended with this lead on the board.
    pub(super) fn add_kept(
        &mut self,
        start: &Position,
        (placements, lead): (i32, i32),
        handicap: Option<Handicap>,
    ) {
        let discs = start.occupied().len() as i32 + placements;
        let [black, white] = [discs + lead, discs - lead].map(|twice| twice as u32 / 2);
        self.add_outcome(start, Outcome { size: start.size(), black, white, handicap });
    }

    #[inline(always)]
    fn add_outcome<S: Size>(&mut self, start: &Position<S>, outcome: Outcome) {
        let winner = outcome.winner();
        self.wins[0] += u64::from(winner == Some(Color::Black));
        self.wins[1] += u64::from(winner == Some(Color::White));
        self.draws += u64::from(winner.is_none());
        self.placements += u64::from(outcome.black + outcome.white) - start.occupied().len() as u64;
    }
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: [0, 1].map(|color| self.wins[color] + other.wins[color]),
            draws: self.draws + other.draws,
            placements: self.placements + other.placements,
        }
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

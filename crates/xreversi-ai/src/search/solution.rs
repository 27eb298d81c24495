//! What the solver is asked, and what it finds.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use xreversi_core::Move;
use xreversi_core::hot::Par;

use super::window::Bounds;
use crate::eval::score::Lead;
use crate::player::choice::Choice;

/// How much [`Search::solve`](crate::Search::solve) is to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The final lead under best play.
    Score,
    /// Only whether the game is won, drawn or lost, which is quicker.
    Winner,
}

/// What the solver proved about a position, for the side to move.
///
/// A final lead gives the empty squares to the winner. Under a handicap, that is whoever the
/// handicap makes the winner, by the discs on the board.
///
/// ```
/// use std::cmp::Ordering;
/// use xreversi_ai::{Goal, Limits, Search};
/// use xreversi_core::{Game, Opening, S4};
///
/// let game = Game::new(S4, Opening::Modern);
/// let solution = Search::new().solve(&game, Goal::Winner, &Limits::none());
/// assert_eq!(solution.result(), Some(Ordering::Less)); // black loses
/// assert!(solution.bounds().contains(&-10));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub(super) choice: Option<Choice>,
    pub(super) bounds: Bounds<Lead>,
    pub(super) par: Par,
}

impl Solution {
    /// The final lead under best play, if it was proven.
    pub fn score(&self) -> Option<i32> {
        self.bounds.exact()
    }

    /// Whether the side to move wins (`Greater`), draws or loses, if that was proven.
    pub fn result(&self) -> Option<Ordering> {
        let [worst, best] =
            [self.bounds.lower, self.bounds.upper].map(|lead| self.par.result(lead.into()));
        (worst == best).then_some(worst)
    }

    /// The final leads that have not been ruled out.
    pub fn bounds(&self) -> RangeInclusive<i32> {
        self.bounds.lower..=self.bounds.upper
    }

    /// A move that reaches at least the lowest of the [`bounds`](Self::bounds), or `None` if the
    /// game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.choice.as_ref().map(Choice::best_move)
    }

    /// That move with its line, and with an estimate if the score was not proven.
    pub fn choice(&self) -> Option<&Choice> {
        self.choice.as_ref()
    }

    /// How many positions the solver visited.
    pub fn nodes(&self) -> u64 {
        self.choice.as_ref().map_or(0, Choice::nodes)
    }
}

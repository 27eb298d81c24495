//! Going over a game, move by move.

mod backward;
pub(crate) mod graph;
pub(crate) mod move_review;
mod parallel;
mod ranking;
pub(crate) mod summary;
mod turn;

use std::ops::ControlFlow;

use xreversi_core::{Color, Game};

use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use move_review::MoveReview;
use turn::{Halt, Turn};

/// A player's opinion of each disc that was placed in a game.
///
/// The discs that were [dealt](Game::dealt) are scored too, but were nobody's choice, and lose
/// nothing.
///
/// A player whose scores are [in discs](crate::Measure::Discs) goes backwards: a played move scores
/// what the position after it turned out to be worth, and the player chooses among the other moves.
/// Any other player ranks the moves of each position in turn.
///
/// With no limits the engine, `Search`, is exact from 20 empty squares on 8x8, and from 16 on larger
/// boards. Unless it is timed, it gives the same numbers on every run, on any number of threads, and
/// through any wrapper that passes its [`Limits`] on.
///
/// ```
/// use xreversi_ai::{Greedy, Limits, Review};
///
/// let review = Review::new(&"f5d6c3d3c4".parse()?, &mut Greedy::new(0), &Limits::none())?;
/// for m in review.moves() {
///     println!("{}. {} loses {} against {}", m.ply(), m.played(), m.loss(), m.best().best_move());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    moves: Vec<MoveReview>,
}

impl Review {
    /// Has `player` judge every move, within `limits` for each position.
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new(game: &Game, player: &mut dyn Player, limits: &Limits) -> Result<Self, PlayerError> {
        Self::new_watching(game, player, limits, |_| ControlFlow::Continue(()))
            .map(Option::unwrap_or_default)
    }

    /// As [`new`](Self::new), and tells `watcher` the fraction done, from 0 to 1, between positions.
    /// The watcher may stop the review, and then there is none. To cut the search of a position
    /// short too, use a [`Stop`](crate::Stop).
    ///
    /// # Errors
    ///
    /// If the player fails, or gives no scores.
    pub fn new_watching(
        game: &Game,
        player: &mut dyn Player,
        limits: &Limits,
        mut watcher: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<Self>, PlayerError> {
        let (turns, limits) = (Turn::all(game)?, limits.clone().for_analysis());
        // A player may show only partway that it has to start again, by ranking.
        let mut most_done = 0.0;
        let mut tell = |done: f64| {
            most_done = done.max(most_done);
            if watcher(most_done).is_break() { Err(Halt::Stopped) } else { Ok(()) }
        };
        let moves = backward::review(&turns, player, &limits, &mut tell).and_then(|moves| {
            moves.map_or_else(|| ranking::review(&turns, player, &limits, &mut tell), Ok)
        });
        match moves.and_then(|moves| tell(1.0).map(|()| moves)) {
            Ok(moves) => Ok(Some(Self { moves })),
            Err(Halt::Stopped) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// The moves in order, without the passes.
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    /// What all the moves of one side lost.
    pub fn total_loss_of(&self, color: Color) -> f64 {
        self.moves.iter().filter(|m| m.color() == color).map(MoveReview::loss).sum()
    }

    /// The move that lost the most, the earliest of equals, or `None` if none lost anything.
    pub fn worst_move(&self) -> Option<&MoveReview> {
        worst(self.moves.iter())
    }

    /// As [`worst_move`](Self::worst_move), among the moves of one side.
    pub fn worst_move_of(&self, color: Color) -> Option<&MoveReview> {
        worst(self.moves.iter().filter(|m| m.color() == color))
    }
}

fn worst<'a>(moves: impl Iterator<Item = &'a MoveReview>) -> Option<&'a MoveReview> {
    moves.filter(|m| m.loss() > 0.0).min_by(|a, b| b.loss().total_cmp(&a.loss()))
}

//! A question for the search, with the mirror images taken out of it.

use xreversi_core::hot::Par;
use xreversi_core::{Game, Move, Position, Symmetry};

use super::window::Window;
use crate::eval::score::{Lead, ScaledScore};
use crate::player::PlayerError;
use crate::player::choice::Choice;
use crate::player::limits::Limits;

/// What a search is to find out.
///
/// Pruning depends on the order of the squares. So that mirror images get one score, the same
/// image of a position is always searched, and one of each set of moves that mirror each other.
#[derive(Clone, Debug)]
pub(super) struct Task {
    /// The image that is searched.
    pub(super) position: Position,
    /// The moves of the root that are searched.
    pub(super) moves: Vec<Move>,
    /// For each move that was asked about, the one that stands in for it, and the way back.
    pub(super) asked: Vec<(Move, Symmetry)>,
    /// For each move, how much better it is made to look while its score is only an estimate.
    pub(super) root_noise: Vec<ScaledScore>,
    /// Whether every move gets its score, rather than only the best.
    pub(super) scores_all: bool,
    /// Whether a search short of the end may pass over moves on the word of the evaluation.
    pub(super) prunes: bool,
    /// The final leads that must be told apart.
    pub(super) window: Window<Lead>,
    pub(super) par: Par,
    pub(super) empties: i32,
    pub(super) squares: i32,
}

impl Task {
    /// To find the best of these legal moves, and its score. Of mirror images, the first is chosen.
    pub(super) fn new(game: &Game, moves: &[Move], limits: &Limits) -> Result<Self, PlayerError> {
        let given = game.position();
        // A timed search uses the table of the move before, which a turn of the board would lose.
        let position = if limits.is_timed() { given } else { given.canonical().0 };
        let ways: Vec<_> =
            Symmetry::ALL.into_iter().filter(|&way| given.transformed(way) == position).collect();
        Self::of_image(game, moves, position, &ways)
    }

    /// The same for an evaluation that may tell mirror images apart, so that all are searched.
    pub(super) fn unturned(game: &Game, moves: &[Move]) -> Result<Self, PlayerError> {
        Self::of_image(game, moves, game.position(), &[Symmetry::Identity])
    }

    /// Each of the `ways` turns the game's position into this one.
    fn of_image(
        game: &Game,
        moves: &[Move],
        position: Position,
        ways: &[Symmetry],
    ) -> Result<Self, PlayerError> {
        if moves.is_empty() {
            return Err(PlayerError::GameOver);
        }
        let size = game.size();
        let stand_in = |m: &Move| {
            let images = ways.iter().map(|&way| (m.transformed(way, size), way.inverse()));
            images.min_by_key(|(image, _)| image.index(size))
        };
        let asked: Vec<_> = moves.iter().filter_map(stand_in).collect();
        let mut moves: Vec<_> = asked.iter().map(|&(image, _)| image).collect();
        moves.sort_by_key(|m| m.index(size));
        moves.dedup();

        let squares = size.squares() as i32;
        Ok(Self {
            position,
            root_noise: vec![ScaledScore::ZERO; moves.len()],
            moves,
            asked,
            scores_all: false,
            prunes: true,
            window: Window { alpha: -squares, beta: squares },
            par: Par::of(game),
            empties: position.empty_squares().len() as i32,
            squares,
        })
    }

    /// What a choice on the searched image says of the moves that were asked about. The first gets
    /// its nodes.
    pub(super) fn answers(&self, found: &Choice) -> impl Iterator<Item = Choice> {
        let (size, most) = (self.position.size(), if self.scores_all { usize::MAX } else { 1 });
        let images = self.asked.iter().filter(|(image, _)| *image == found.best_move());
        images.take(most).enumerate().map(move |(nth, &(_, back))| {
            let nodes = if nth == 0 { found.nodes() } else { 0 };
            found.clone().with_nodes(nodes).map_line(|m| m.transformed(back, size))
        })
    }
}

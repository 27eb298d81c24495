//! The games that a match goes on from, and the random moves that vary them.

use xreversi_core::Game;

use crate::rng::Rng;

#[derive(Clone, Debug)]
pub(super) struct Starts {
    /// Never empty.
    pub(super) games: Vec<Game>,
    /// The length of the random openings, if the user set one.
    pub(super) random_moves: Option<usize>,
}

impl Starts {
    /// Several starts are a set of openings already, and are played as they are.
    pub(super) fn random_moves(&self) -> usize {
        self.random_moves.unwrap_or(match &self.games[..] {
            [only] => (2 * only.size().side() - 6).min(8),
            _ => 0,
        })
    }

    /// The start whose turn it is, after this many random moves. All its discs count as dealt,
    /// since the players chose none of them.
    pub(super) fn varied(&self, turn: u64, moves: usize, rng: &mut Rng) -> Game {
        let mut game = self.games[(turn % self.games.len() as u64) as usize].clone();
        for _ in 0..moves {
            // Leave the players something to decide.
            let goes_on = |&m: &_| !game.position().after_unchecked(m).is_over();
            let m = rng.any_move(&game.position()).filter(goes_on);
            if m.is_none_or(|m| game.play(m).is_err()) {
                break;
            }
        }
        game.set_dealt(game.placements());
        game
    }
}

//! The search, the solver, the levels and reviews.

mod levels;
mod playing;
mod solving;

use xreversi_ai::{Limits, Player, Random, Search};
use xreversi_core::{BoardSize, Game, Opening};

/// Without optimisation the search is many times slower, so those runs do less.
const IS_QUICK: bool = cfg!(debug_assertions);

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn size(side: usize) -> BoardSize {
    BoardSize::new(side).unwrap()
}

fn engine() -> Search {
    Search::new().threads(1).table_megabytes(4)
}

/// A random game, played until this many squares are empty or it is over.
fn random_game(size: BoardSize, empties: usize, seed: u64) -> Game {
    let (mut game, mut player) = (Game::new(size, Opening::Original), Random::new(seed));
    while game.to_move().is_some() && game.position().empty_squares().len() > empties {
        game.play(player.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
    }
    game
}

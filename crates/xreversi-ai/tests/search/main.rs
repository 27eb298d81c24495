//! The search, the solver, the levels and reviews.

mod budgets;
mod coach;
mod handicaps;
mod instruction_sets;
mod labels;
mod levels;
mod own;
mod playing;
mod proofs;
mod reference;
mod reviews;
mod solving;
mod threads;

use std::time::Duration;

use xreversi_ai::{Goal, Limits, Player, Random, Search, Solution};
use xreversi_core::{BoardSize, Game, Opening};

/// Without optimisation the search is many times slower, so those runs do less.
const IS_QUICK: bool = cfg!(debug_assertions);

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn size(side: usize) -> BoardSize {
    BoardSize::new(side).unwrap()
}

/// Every size, or in a quick run only the small ones. Those still have all three kinds of layout.
fn sizes() -> impl Iterator<Item = BoardSize> {
    BoardSize::all().filter(|size| !IS_QUICK || size.side() <= 12)
}

fn engine() -> Search {
    Search::new().threads(1).table_megabytes(4)
}

fn solve(search: &mut Search, game: &Game) -> Solution {
    search.solve(game, Goal::Score, &Limits::none())
}

/// A time limit makes a search keep its table for the next. This one is never reached.
fn keeping_the_table() -> Limits {
    Limits::none().with_time(Duration::MAX)
}

/// Positions with twelve empty squares, on every size, each with its known score.
fn endgames() -> impl Iterator<Item = (Game, i32)> {
    include_str!("endgames.tsv").lines().skip(1).map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        (game(fields[3]), fields[2].parse().unwrap())
    })
}

fn middle_game(size: BoardSize) -> Game {
    random_game(size, size.squares() * 5 / 8, 1)
}

/// A random game, played until this many squares are empty or it is over.
fn random_game(size: BoardSize, empties: usize, seed: u64) -> Game {
    let (mut game, mut player) = (Game::new(size, Opening::Original), Random::new(seed));
    while game.to_move().is_some() && game.position().empty_squares().len() > empties {
        game.play(player.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
    }
    game
}

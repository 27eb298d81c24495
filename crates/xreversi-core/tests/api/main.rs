//! The public API, used as a dependent crate would use it.

mod arrays;
mod batches;
mod cases;
mod environment;
mod features;
mod games;
mod keys;
mod openings;
mod positions;
#[cfg(feature = "serde")]
mod stored;
mod transcripts;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use xreversi_core::{Bitboard, BoardSize, Color, Game, Move, Opening, Position};

fn size(side: usize) -> BoardSize {
    BoardSize::new(side).unwrap()
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn position(line: &str) -> Position {
    line.parse().unwrap()
}

fn mv(name: &str) -> Move {
    name.parse().unwrap()
}

fn names(squares: Bitboard) -> String {
    squares.iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

fn discs(game: &Game) -> (u32, u32) {
    (game.position().count(Color::Black), game.position().count(Color::White))
}

fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1995),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Games of any size, opening and length. Small boards come most often, as they pass the most.
fn games() -> impl Strategy<Value = Game> {
    let side = prop_oneof![2..4usize, 2..14usize].prop_map(|half| size(2 * half));
    let opening = prop_oneof![
        Just(Opening::Modern),
        Just(Opening::Original),
        any::<u64>().prop_map(|seed| Opening::OriginalRandom { seed }),
    ];
    let picks = prop_oneof![0..40usize, 0..700usize]
        .prop_flat_map(|len| proptest::collection::vec(any::<u8>(), len));
    (side, opening, picks).prop_map(|(size, opening, picks)| {
        let mut game = Game::new(size, opening);
        for pick in picks {
            let Some(m) = game.position().legal_moves().iter().cycle().nth(pick.into()) else {
                break;
            };
            game.play(m).unwrap();
        }
        game
    })
}

//! Self-play, with the search's score for every position.

use std::sync::Arc;

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use xreversi_ai::training::{Weights, search_with};
use xreversi_ai::{Choice, Greedy, Limits, Player, Rated, Search};
use xreversi_core::{BoardSize, Game, Opening};

use super::games::{Games, Ply};
use super::schedule::Round;

/// The same seed gives the same games on any number of cores.
pub fn play(size: BoardSize, weights: &Arc<Weights>, round: &Round, seed: u64) -> Result<Games> {
    let engine = || search_with(size, weights.clone()).table_megabytes(4);
    let numbers = (0..round.games).into_par_iter().with_min_len(64);
    let games = numbers.map_init(engine, |engine, number| {
        play_one(size, engine, round, Xoshiro256PlusPlus::seed_from_u64(seed ^ number as u64))
    });
    Ok(Games(games.collect::<Result<Vec<_>>>()?.concat()))
}

fn play_one(
    size: BoardSize,
    engine: &mut Search,
    round: &Round,
    mut rng: Xoshiro256PlusPlus,
) -> Result<Vec<u8>> {
    let mut game = Game::new(size, Opening::Original);
    // Random placements end in a parallel start two times in three, and few games are played so.
    if rng.random_bool(0.85) {
        let [top_left, top_right, bottom_left, bottom_right] = size.center();
        for square in [top_right, top_left, bottom_left, bottom_right] {
            game.play(square.into())?;
        }
    }
    let unscored = |&played| Ply { played, score: None, is_chosen: false };
    let mut plies: Vec<_> = game.moves().iter().map(unscored).collect();
    let random_plies = 4 + rng.random_range(2..=2 * size.side());
    // Self-play alone never meets the reckless play that wipes out a timid player. So in some games
    // a classic player takes one side for a while.
    let mut guest: Box<dyn Player> = match rng.random_bool(0.3) {
        true => Box::new(Rated::new(rng.random())),
        false => Box::new(Greedy::new(rng.random())),
    };
    let has_guest = rng.random_bool(if size > BoardSize::STANDARD { 0.15 } else { 0.04 });
    let guest_plies = if has_guest { rng.random_range(0..size.squares()) } else { 0 };
    let mut solved: Option<Choice> = None;
    while game.to_move().is_some() {
        let position = game.position();
        let empties = position.empty_squares().len();
        let depth = if empties <= round.solved { empties as u32 } else { round.depth };
        let choice = match solved {
            Some(choice) => choice,
            None => engine.choose(&game, &Limits::none().with_depth(depth))?,
        };
        let score = choice.score().unwrap_or(0.0);
        // A search meets the positions after bad moves, so the games must have them too. The side
        // that leads makes most of them, which keeps the games close.
        let slips = if score > 0.0 { 9.0 } else { 2.0 } / size.squares() as f64;
        let legal = position.legal_moves();
        let any = legal.iter().nth(rng.random_range(0..legal.len()));
        let is_random = plies.len() < random_plies || rng.random_bool(slips);
        let played = match any.filter(|_| is_random) {
            Some(m) => m,
            None if plies.len() < guest_plies && plies.len() % 2 == guest_plies % 2 => {
                guest.choose(&game, &Limits::none())?.best_move()
            }
            None => choice.best_move(),
        };
        let is_chosen = played == choice.best_move();
        plies.push(Ply { played, score: Some(score as f32), is_chosen });
        game.play(played)?;

        // A solved line needs no more searching, for as long as it is followed.
        solved = match choice.line() {
            [_, next, rest @ ..] if is_chosen && choice.is_exact() => {
                Some(Choice::new(*next).with_replies(rest.to_vec()).with_exact_score(-score as i32))
            }
            _ => None,
        };
    }
    Ok(plies.iter().flat_map(|ply| ply.to_bytes(size)).collect())
}

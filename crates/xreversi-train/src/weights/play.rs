//! Self-play, with a label for every position.

use std::sync::Arc;

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use xreversi_ai::training::{WHOLE_BOARD, Weights, search_with};
use xreversi_ai::{Greedy, Limits, Player, Rated, Search};
use xreversi_core::{BoardSize, Game, Move, Opening, Position, Size};

use super::schedule::Round;

/// Games from the empty board, one after another. Each ply is four bytes: the index of its move,
/// and the label of the position before it, in the weights' units.
pub struct Games(pub Vec<u8>);

impl Games {
    /// The same seed gives the same games on any number of cores.
    pub fn play(size: BoardSize, weights: &Arc<Weights>, round: &Round, seed: u64) -> Result<Self> {
        let engine = || search_with(size, weights.clone()).table_megabytes(4);
        let games = (0..round.games as u64).into_par_iter().map_init(engine, |engine, number| {
            play_one(size, engine, round, Xoshiro256PlusPlus::seed_from_u64(seed ^ number))
        });
        Ok(Self(games.collect::<Result<Vec<_>>>()?.concat()))
    }

    /// Each position with the number of its game and its label.
    pub fn positions<S: Size>(&self, size: S) -> impl Iterator<Item = (usize, Position<S>, i16)> {
        let (mut number, mut position) = (0, Position::empty(size));
        self.0.as_chunks().0.iter().map(move |&[a, b, c, d]| {
            let sample = (number, position, i16::from_le_bytes([c, d]));
            let m = Move::from_index(u16::from_le_bytes([a, b]).into(), size);
            position = position.after_unchecked(m.unwrap_or(Move::Pass));
            if position.is_over() {
                (number, position) = (number + 1, Position::empty(size));
            }
            sample
        })
    }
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
    // The move, the score of the search, and whether the move was the search's own.
    let mut plies: Vec<_> = game.moves().iter().map(|&m| (m, 0.0, true)).collect();
    let random_plies = 4 + rng.random_range(2..=size.side() + 2);
    // On a large board, self-play alone never meets the reckless play that wipes out a timid
    // player. So in some games a classic player takes one side for a while.
    let mut guest: Box<dyn Player> = match rng.random() {
        true => Box::new(Rated::new(rng.random())),
        false => Box::new(Greedy::new(rng.random())),
    };
    let has_guest = size > BoardSize::STANDARD && rng.random_bool(0.25);
    let guest_plies = if has_guest { rng.random_range(0..size.squares()) } else { 0 };
    while game.to_move().is_some() {
        let position = game.position();
        let empties = position.empty_squares().len();
        let depth = if empties <= round.solved { empties as u32 } else { round.depth };
        let choice = engine.choose(&game, &Limits::none().with_depth(depth))?;
        let score = choice.score().unwrap_or(0.0) as f32;
        // A search meets the positions after bad moves, so the games must have them too. The side
        // that leads makes most of them, which keeps the games close.
        let slips = if score > 0.0 { 7.0 } else { 1.5 } / size.squares() as f64;
        let legal = position.legal_moves();
        let any = legal.iter().nth(rng.random_range(0..legal.len()));
        let is_random = plies.len() < random_plies || rng.random_bool(slips);
        let m = match any.filter(|_| is_random) {
            Some(m) => m,
            None if plies.len() < guest_plies && plies.len() % 2 == guest_plies % 2 => {
                guest.choose(&game, &Limits::none())?.best_move()
            }
            None => choice.best_move(),
        };
        plies.push((m, score, m == choice.best_move()));
        game.play(m)?;
    }

    // A label blends the search's score with the label of the next position (TD-lambda), unless
    // a move of another's came between.
    let (mut bytes, mut next) = (Vec::new(), None);
    for (m, score, is_chosen) in plies.into_iter().rev() {
        let later = next.filter(|_| is_chosen).map_or(score, |next: f32| -next);
        let label = later + (score - later) / round.horizon;
        next = Some(label);
        let label = (label * WHOLE_BOARD as f32 / size.squares() as f32).round() as i16;
        let index = m.index(size).unwrap_or_default() as u16;
        bytes.push([index.to_le_bytes(), label.to_le_bytes()]);
    }
    Ok(bytes.into_iter().rev().flatten().flatten().collect())
}

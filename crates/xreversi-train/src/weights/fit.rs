//! Fitting the weights to the labels, by least squares.

use std::sync::Arc;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use xreversi_ai::training::{
    Features, SLOTS, STAGES, Weights, search_with, stage_of, unlearned_share,
};
use xreversi_ai::{Limits, Player};
use xreversi_core::{BoardSize, Game, Size};

use super::games::{Games, Sample};
use super::model::{Input, Model};
use super::schedule::Round;

/// One game in this many is held out.
const HELD_OUT: usize = 32;
/// A row that counts in more than this share of the positions moves the less for it.
const COMMON: f32 = 1.0 / 7000.0;
/// How many samples have their terms found at once.
const CHUNK: usize = 512;
/// How many positions of each stage are searched, to measure its error.
const PROBES: usize = 400;

pub struct Fitted {
    pub weights: Weights,
    /// The mean error on the held-out games, in discs, before and after. Squares would be ruled by
    /// the few wipe-outs.
    pub errors: [f64; 2],
}

/// Goes on from the `old` weights, on one thread, so that a seed fixes the result.
pub fn fit<S: Size>(
    size: S,
    games: &[Games],
    old: &Weights,
    round: &Round,
    seed: u64,
) -> Result<Fitted> {
    let (board, mut rng) = (size.board_size(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for games in games {
        for (number, samples) in games.samples(size, round.horizon).enumerate() {
            if number % HELD_OUT == 0 { &mut held_out } else { &mut training }.extend(samples);
        }
    }
    training.shuffle(&mut rng);
    held_out.shuffle(&mut rng);

    let (features, mut model) = (Features::new(board), Model::new(old));
    let error = |model: &Model| {
        let mut sum = 0.0;
        for_each(&features, &held_out, |input, label, _| {
            sum += f64::from(model.estimate(input) - label).abs();
        });
        sum / held_out.len().max(1) as f64 * board.squares() as f64
    };
    let (before, pace) = (error(&model), paces(&features, &training));

    // The rate falls in a straight line to nothing.
    let (steps, mut done) = (round.passes * training.len(), 0);
    for pass in 0..round.passes {
        if pass > 0 {
            training.shuffle(&mut rng);
        }
        for_each(&features, &training, |input, label, next| {
            model.prefetch(next.terms);
            model.descend(input, label, round.rate * (1.0 - done as f32 / steps as f32), &pace);
            done += 1;
        });
    }
    let errors = stage_errors(board, model.to_weights(board, [0; STAGES]).into(), &held_out)?;
    Ok(Fitted { weights: model.to_weights(board, errors), errors: [before, error(&model)] })
}

/// Visits each sample's input and label, with the input after it.
fn for_each<S: Size>(
    features: &Features,
    samples: &[Sample<S>],
    mut visit: impl FnMut(Input, f32, Input),
) {
    for chunk in samples.chunks(CHUNK) {
        let terms = features.terms(&mut chunk.iter().map(|(position, _)| position.to_runtime()));
        let inputs = terms.iter().map(Vec::as_slice).zip(chunk);
        let input = |(terms, (position, _)): (_, &Sample<S>)| {
            let stage = stage_of(position.size().board_size(), position.empty_squares().len());
            Input { terms, stage }
        };
        let inputs: Vec<_> = inputs.map(input).collect();
        for (i, (position, label)) in chunk.iter().enumerate() {
            // The search adds this part by itself, so the weights must not learn it too.
            let label = label - unlearned_share(&position.to_runtime());
            visit(inputs[i], label, inputs[(i + 1) % inputs.len()]);
        }
    }
}

/// For each row, the share of a step that it takes.
fn paces<S: Size>(features: &Features, shuffled: &[Sample<S>]) -> Vec<f32> {
    let (mut seen, some) = (vec![0.0; SLOTS], &shuffled[..shuffled.len().min(300_000)]);
    for_each(features, some, |input, _, _| {
        input.terms.iter().for_each(|term| seen[term.slot()] += term.share());
    });
    let common = COMMON * some.len().max(1) as f32;
    seen.into_iter().map(|seen: f32| 1.0 / (1.0 + seen / common).sqrt()).collect()
}

/// For each stage, how far two plies of search move the estimate: the mean, in 32,768ths of the
/// board. A stage that no position reaches takes that of the nearest.
fn stage_errors<S: Size>(
    size: BoardSize,
    weights: Arc<Weights>,
    shuffled: &[Sample<S>],
) -> Result<[i16; STAGES]> {
    let (mut engine, mut sums) = (search_with(size, weights).pruning(false), [(0.0, 0); STAGES]);
    for (position, _) in shuffled {
        let (first, share) = stage_of(size, position.empty_squares().len());
        let (sum, count) = &mut sums[first + share.round() as usize];
        if *count < PROBES {
            let game = Game::from_position(position.to_runtime());
            let searched = engine.choose(&game, &Limits::none().with_depth(2))?.score();
            *sum += (searched.unwrap_or(0.0) - engine.evaluate(&game)).abs();
            *count += 1;
        }
    }
    Ok(std::array::from_fn(|stage| {
        let nearest = (0..STAGES).filter(|&i| sums[i].1 > 0).min_by_key(|i| i.abs_diff(stage));
        let mean = nearest.map_or(1.0, |i| sums[i].0 / sums[i].1 as f64);
        (mean * 32_768.0 / size.squares() as f64).round() as i16
    }))
}

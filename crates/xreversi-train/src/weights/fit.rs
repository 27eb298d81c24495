//! Fitting the weights to the labels, by least squares.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use xreversi_ai::training::{Term, Weights, terms};
use xreversi_core::{BoardSize, Position, Size};

use super::play::Games;

/// One game in this many is held out.
const HELD_OUT: usize = 16;
/// The learning rate on 8x8. A longer game has more positions that are much alike, and gets less.
const RATE: f32 = 0.008;
/// How many times a weight is seen before its steps begin to shrink.
const PATIENCE: f32 = 300.0;
/// What is kept of the old weights, so that noise in those that are seldom seen dies away.
const KEPT: f32 = 0.92;
/// An error counts as no more than this, in the weights' units, or wipe-outs would rule the fit.
const LARGEST_ERROR: f32 = 400.0;

pub struct Fitted {
    pub weights: Weights,
    /// The root-mean-square error on the held-out games, of the old weights and of the new.
    pub errors: [f64; 2],
}

type Sample<S> = (Position<S>, i16);

/// Goes on from the `old` weights. Each stage is fitted by one thread, so that the result does
/// not depend on how many there are.
pub fn fit<S: Size>(size: S, games: &[Games], old: &Weights, seed: u64) -> Fitted {
    let board = size.board_size();
    let stages = Weights::stages(board);
    let (mut training, mut held_out) = (vec![Vec::new(); stages], vec![Vec::new(); stages]);
    for (number, position, label) in games.iter().flat_map(|games| games.positions(size)) {
        let set = if number % HELD_OUT == 0 { &mut held_out } else { &mut training };
        set[Weights::stage_of(board, position.empty_squares().len())].push((position, label));
    }
    training.par_iter_mut().enumerate().for_each(|(stage, samples)| {
        samples.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed ^ stage as u64));
    });

    let fit_stage = |stage: usize| {
        let rows = |samples: &mut dyn Iterator<Item = &Sample<S>>| Rows::new(board, samples);
        let mut model = Model::new(old.slots(stage));
        // The stages on either side teach the arrangements that this one seldom sees.
        let (before, after) = (training.get(stage.wrapping_sub(1)), training.get(stage + 1));
        let [before, after] = [before.or(after), after.or(before)]
            .map(|samples| samples.map_or(&[][..], Vec::as_slice));
        let mut neighbours = before.iter().zip(after).flat_map(|(a, b)| [a, b]);
        let rate = RATE * (64.0 / board.squares() as f32).min(1.0);
        model.descend(&rows(&mut neighbours), rate, rate);
        let own = rows(&mut training[stage].iter());
        model.descend(&own, rate, rate / 2.0);
        model.descend(&own, rate / 2.0, 0.0);
        let (new, test) = (model.rounded(), rows(&mut held_out[stage].iter()));
        let squares = [test.squared_error(old.slots(stage)), test.squared_error(&new)];
        let error = (squares[1] / test.labels.len().max(1) as f64).sqrt();
        ((error.round() as u32, new), squares)
    };
    let (stages, squares): (Vec<_>, Vec<_>) =
        (0..stages).into_par_iter().with_max_len(1).map(fit_stage).unzip();
    let count = held_out.iter().map(Vec::len).sum::<usize>().max(1) as f64;
    let errors = [0, 1].map(|i| (squares.iter().map(|sums| sums[i]).sum::<f64>() / count).sqrt());
    Fitted { weights: Weights::from_stages(board, &stages), errors }
}

/// Samples, as the terms of their evaluations.
struct Rows {
    terms: Vec<Term>,
    labels: Vec<i16>,
}

impl Rows {
    fn new<S: Size>(size: BoardSize, samples: &mut dyn Iterator<Item = &Sample<S>>) -> Self {
        let mut labels = Vec::new();
        let mut positions = samples.map(|(position, label)| {
            labels.push(*label);
            position.to_runtime()
        });
        Self { terms: terms(size, &mut positions), labels }
    }

    fn iter(&self) -> impl Iterator<Item = (&[Term], i16)> {
        let width = self.terms.len().checked_div(self.labels.len()).unwrap_or(1);
        self.terms.chunks(width).zip(self.labels.iter().copied())
    }

    fn squared_error(&self, weights: &[i16]) -> f64 {
        let error = |(terms, label)| add_up(terms, |slot| weights[slot].into()) - f32::from(label);
        self.iter().map(error).map(|error| f64::from(error * error)).sum()
    }
}

fn add_up(terms: &[Term], weight: impl Fn(usize) -> f32) -> f32 {
    terms.iter().map(|term| weight(term.slot()) * term.share()).sum()
}

/// For each slot, its weight and how often it has been seen.
struct Model(Vec<[f32; 2]>);

impl Model {
    fn new(weights: &[i16]) -> Self {
        Self(weights.iter().map(|&weight| [KEPT * f32::from(weight), 0.0]).collect())
    }

    /// One pass of stochastic gradient descent, at a rate that goes from `first` to `last`. A
    /// weight moves the less, the more often it has been seen.
    fn descend(&mut self, rows: &Rows, first: f32, last: f32) {
        let slope = (last - first) / rows.labels.len() as f32;
        for (i, (terms, label)) in rows.iter().enumerate() {
            let sum = add_up(terms, |slot| self.0[slot][0]);
            let step = (f32::from(label) - sum).clamp(-LARGEST_ERROR, LARGEST_ERROR)
                * (first + slope * i as f32);
            for term in terms {
                let [weight, seen] = &mut self.0[term.slot()];
                *seen += 1.0 / PATIENCE;
                *weight += step * term.share() / (1.0 + *seen).sqrt();
            }
        }
    }

    fn rounded(&self) -> Vec<i16> {
        self.0.iter().map(|[weight, _]| weight.round() as i16).collect()
    }
}

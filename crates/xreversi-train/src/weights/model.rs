//! The evaluation in floating point, which gradient descent can move.

use std::array;
use std::f32::consts::PI;

use xreversi_ai::training::{CHANNELS, SLOTS, STAGES, StageWeights, Term, WHOLE_BOARD, Weights};
use xreversi_core::BoardSize;
use xreversi_core::hot::prefetch;

/// The stored value of a weight of 1, in a row or a bias. A channel overflows at 16.
const ROW_UNIT: f32 = 2048.0;
/// A channel of 1 times a slope of 1 is this share of the board.
const OUTPUT: f32 = 0.25;
/// The stored value of a slope of 1.
const SLOPE_UNIT: f32 = WHOLE_BOARD as f32 * OUTPUT / ROW_UNIT;
/// An error counts as no more than this share of the board, or wipe-outs would rule the fit.
const LARGEST_ERROR: f32 = 0.2;
/// The rate of the stages' weights, which every position moves, as a share of the rows' rate.
const STAGE_RATE: f32 = 0.005;

type Channels = [f32; CHANNELS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Channels);

#[derive(Clone, Copy)]
struct Stage {
    bias: Channels,
    above: Channels,
    below: Channels,
}

/// What the model sees of a position.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub terms: &'a [Term],
    /// The first of the stages that it lies between, and the share of the second.
    pub stage: (usize, f32),
}

pub struct Model {
    rows: Vec<Row>,
    stages: [Stage; STAGES],
}

impl Model {
    pub fn new(weights: &Weights) -> Self {
        let scaled = |values: [i16; CHANNELS], unit| values.map(|value| f32::from(value) / unit);
        let stage = |stage: StageWeights| Stage {
            bias: scaled(stage.bias, ROW_UNIT),
            above: scaled(stage.above, SLOPE_UNIT),
            below: scaled(stage.below, SLOPE_UNIT),
        };
        let rows = (0..SLOTS).map(|slot| Row(scaled(weights.row(slot), ROW_UNIT))).collect();
        Self { rows, stages: weights.stages().map(stage) }
    }

    /// A model that knows nothing. Its channels must differ, or they would all learn the same: the
    /// first four rise and fall with the stage, and each bends at a place of its own.
    pub fn blank() -> Self {
        let stage = |stage: usize| {
            let wave = |i: usize| (PI * (i * stage) as f32 / (STAGES - 1) as f32).cos();
            let below: Channels =
                array::from_fn(|i| [0.7, 0.3, 0.3, 0.3].get(i).unwrap_or(&0.0) * wave(i));
            Stage {
                bias: array::from_fn(|i| 0.04 * (i * 7 % CHANNELS) as f32 - 0.3),
                above: array::from_fn(|i| below[i] + if i % 2 == 0 { 0.5 } else { -0.5 }),
                below,
            }
        };
        Self { rows: vec![Row([0.0; CHANNELS]); SLOTS], stages: array::from_fn(stage) }
    }

    /// Rounds it. `errors` are those of the [`StageWeights`].
    pub fn to_weights(&self, size: BoardSize, errors: [i16; STAGES]) -> Weights {
        let rounded =
            |values: Channels, unit: f32| values.map(|value| (value * unit).round() as i16);
        let stage = |i: usize| StageWeights {
            bias: rounded(self.stages[i].bias, ROW_UNIT),
            above: rounded(self.stages[i].above, SLOPE_UNIT),
            below: rounded(self.stages[i].below, SLOPE_UNIT),
            error: errors[i],
        };
        Weights::new(size, array::from_fn(stage), |slot| rounded(self.rows[slot].0, ROW_UNIT))
    }

    /// Starts to fetch the rows of a position.
    pub fn prefetch(&self, terms: &[Term]) {
        terms.iter().take(36).for_each(|term| prefetch(&self.rows[term.slot()]));
    }

    /// The lead, as a share of the board.
    pub fn estimate(&self, input: Input) -> f32 {
        let (channels, slopes) = self.forward(input);
        output(&channels, &slopes)
    }

    /// One step of gradient descent towards `label`. Each row has a `pace` of its own.
    pub fn descend(&mut self, input: Input, label: f32, rate: f32, pace: &[f32]) {
        let (channels, slopes) = self.forward(input);
        let error = (label - output(&channels, &slopes)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let (step, (first, share)) = (rate * error / OUTPUT, input.stage);
        for term in input.terms {
            add(&mut self.rows[term.slot()].0, step * term.share() * pace[term.slot()], &slopes);
        }
        for (stage, share) in self.stages[first..].iter_mut().zip([1.0 - share, share]) {
            let step = step * share * STAGE_RATE;
            add(&mut stage.bias, step, &slopes);
            add(&mut stage.above, step, &channels.map(|channel| channel.max(0.0)));
            add(&mut stage.below, step, &channels.map(|channel| channel.min(0.0)));
        }
    }

    /// The sum of the rows, and the slope that each of its channels is on.
    fn forward(&self, Input { terms, stage: (first, share) }: Input) -> (Channels, Channels) {
        let (a, b) = (&self.stages[first], &self.stages[first + 1]);
        let blend = |a: &Channels, b: &Channels| array::from_fn(|i| a[i] + (b[i] - a[i]) * share);
        let mut channels: Channels = blend(&a.bias, &b.bias);
        for term in terms {
            add(&mut channels, term.share(), &self.rows[term.slot()].0);
        }
        let (above, below): (Channels, Channels) =
            (blend(&a.above, &b.above), blend(&a.below, &b.below));
        (channels, array::from_fn(|i| if channels[i] > 0.0 { above[i] } else { below[i] }))
    }
}

fn output(channels: &Channels, slopes: &Channels) -> f32 {
    OUTPUT * channels.iter().zip(slopes).map(|(channel, slope)| channel * slope).sum::<f32>()
}

fn add(sum: &mut Channels, times: f32, values: &Channels) {
    *sum = array::from_fn(|i| sum[i] + times * values[i]);
}

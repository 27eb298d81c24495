//! The numbers that are learned, and the source file that holds them.

use std::array::from_fn;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xreversi_ai::{RatingArray, Ratings, Stage};
use xreversi_core::BoardSize;

const STAGES: usize = 4;
/// Squares this far from an edge or further are alike.
const REACH: usize = 5;
/// A corner is symmetric in its diagonal, so only a triangle of it is learned.
const CLASSES: usize = REACH * (REACH + 1) / 2;
/// A move flips many discs, so their ratings are learned on a finer scale.
const SCALES: [f64; 3] = [4.0, 4.0, 1.0];

type Corner = [[i16; REACH]; REACH];

/// For each stage, its three arrays: corner open, corner taken and flips.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Parameters([[[f64; CLASSES]; 3]; STAGES]);

impl Parameters {
    /// A random direction, mostly the same in every stage: what holds for the whole game is then
    /// learned from all of it.
    pub fn nudge(mut sign: impl FnMut() -> f64) -> Self {
        let shared: [[f64; CLASSES]; 3] = from_fn(|_| from_fn(|_| sign()));
        Self(from_fn(|_| from_fn(|a| from_fn(|c| 0.8 * shared[a][c] + 0.6 * sign()))))
    }

    /// Draws each number towards its mean over the stages, and more gently towards 0. A rating
    /// that seldom decides a game would otherwise drift with the noise.
    pub fn decayed(&self, rate: f64) -> Self {
        let mean = |a: usize, c: usize| {
            self.0.iter().map(|stage| stage[a][c]).sum::<f64>() / STAGES as f64
        };
        let pull = |value: f64, mean: f64| value - rate * (value - mean) - rate / 2.0 * value;
        Self(from_fn(|s| from_fn(|a| from_fn(|c| pull(self.0[s][a][c], mean(a, c))))))
    }

    pub fn plus(&self, other: &Self, times: f64) -> Self {
        Self(from_fn(|s| from_fn(|a| from_fn(|c| self.0[s][a][c] + times * other.0[s][a][c]))))
    }

    /// The corners of a stage's arrays, with zeros for the squares that the board lacks.
    fn corners(&self, stage: usize, side: usize) -> [Corner; 3] {
        let rating = |array: usize, near: usize, far: usize| {
            let value = self.0[stage][array][far * (far + 1) / 2 + near] * SCALES[array];
            if far < side / 2 { value.round() as i16 } else { 0 }
        };
        from_fn(|array| {
            from_fn(|row| from_fn(|column| rating(array, row.min(column), row.max(column))))
        })
    }

    pub fn ratings(&self, size: BoardSize) -> Result<Ratings> {
        let stage = |stage| {
            let corners = self.corners(stage, size.side());
            let [open, taken, flips] =
                corners.map(|corner| RatingArray::from_corner(size, &corner));
            Stage::new(open).with_corner_taken(taken).with_flips(flips)
        };
        Ok(Ratings::new((0..STAGES).map(stage))?)
    }
}

/// The Rust source of the arrays that were learned, each set with the side of its board.
pub fn source(learned: &[(usize, Parameters)], seed: u64, generations: u64) -> String {
    let mut lines = vec![
        format!(
            "//! Written by `xreversi-train ratings --seed {seed} --generations {generations}`. Do not edit."
        ),
        String::new(),
        "/// The top left corner of an array, row by row.".into(),
        format!("type Corner = [[i16; {REACH}]; {REACH}];"),
        String::new(),
        "/// By side and stage: the arrays for an open corner, a taken corner, and flips.".into(),
        "#[rustfmt::skip]".into(),
        format!(
            "pub(super) static TRAINED: [(usize, [[Corner; 3]; {STAGES}]); {}] = [",
            learned.len()
        ),
    ];
    for (side, parameters) in learned {
        lines.push(format!("    ({side}, ["));
        for stage in 0..STAGES {
            let [open, taken, flips] = parameters.corners(stage, *side);
            lines.push(format!("        [{open:?},\n         {taken:?},\n         {flips:?}],"));
        }
        lines.push("    ]),".into());
    }
    lines.join("\n") + "\n];\n"
}

//! What `xreversi-train` needs to learn new weights.
//!
//! This is not public API: it may change in any release.

use std::fmt;
use std::sync::Arc;

use xreversi_core::hot::{HotLoop, Par, Rules};
use xreversi_core::{BoardSize, Cpu, Position};

pub use crate::eval::weights::{
    CHANNELS, SLOTS, STAGES, StageWeights, WHOLE_BOARD, Weights, WeightsError,
};

use super::Search;
use crate::eval::counts::{WHOLE, between_knots};
use crate::eval::danger::wipe_out_danger;
use crate::eval::learned::{AnyLearned, with_learned};
use crate::eval::node::Node;
use crate::eval::{Evaluation, Mobility};

/// A search on one thread that plays boards of `size` by these weights.
pub fn search_with(size: BoardSize, weights: Arc<Weights>) -> Search {
    let evaluation = Arc::new(AnyLearned::new(size, weights));
    Search { evaluation: Some((size, evaluation)), ..Search::new().threads(1) }
}

/// One row's part in an evaluation.
#[derive(Clone, Copy, Debug)]
pub struct Term(u32);

impl Term {
    /// The row of the weights, below [`SLOTS`].
    #[inline]
    pub fn slot(self) -> usize {
        (self.0 >> 9) as usize
    }

    /// How much of it counts, from 0 to 1.
    #[inline]
    pub fn share(self) -> f32 {
        (self.0 & 511) as f32 / WHOLE as f32
    }
}

/// The first of the two stages that a position lies between, and the share of the second.
pub fn stage_of(size: BoardSize, empties: usize) -> (usize, f32) {
    let (stage, share) = between_knots(empties, size.squares(), STAGES);
    (stage, share as f32 / WHOLE as f32)
}

/// The part of an estimate that is not learned, as a share of the board.
pub fn unlearned_share(position: &Position) -> f32 {
    let size = position.size();
    let discs = [position.mover_discs(), position.opponent_discs()].map(|it| it.len() as i32);
    wipe_out_danger(size.side() as i32, discs).discs() as f32 / size.squares() as f32
}

/// Finds the rows that count in positions of one size.
pub struct Features {
    evaluation: AnyLearned,
    twins: Vec<u32>,
}

impl Features {
    /// The features of boards of `size`.
    pub fn new(size: BoardSize) -> Self {
        let blank = Weights::new(size, Default::default(), |_| [0; CHANNELS]);
        Self { evaluation: AnyLearned::new(size, blank.into()), twins: Weights::twins(size) }
    }

    /// The terms of each position. Of two slots that share a row, the first is named.
    pub fn terms(&self, positions: &mut dyn Iterator<Item = Position>) -> Vec<Vec<Term>> {
        ListTerms { evaluation: &self.evaluation, positions, twins: &self.twins }.on(Cpu::detect())
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Features").finish_non_exhaustive()
    }
}

struct ListTerms<'a> {
    evaluation: &'a AnyLearned,
    positions: &'a mut dyn Iterator<Item = Position>,
    twins: &'a [u32],
}

impl HotLoop for ListTerms<'_> {
    type Output = Vec<Vec<Term>>;

    fn with_rules(self, rules: impl Rules) -> Self::Output {
        let (Self { evaluation, positions, twins }, mut all) = (self, Vec::new());
        with_learned!(evaluation, |evaluation| rules.run(
            #[inline(always)]
            || for position in positions {
                let node = Node::new(&position, Par::EVEN);
                let mobility = Mobility::of(rules, evaluation.geometry(), &node);
                let mut terms = Vec::with_capacity(256);
                evaluation.features(&node, &mobility, |slot, share| {
                    terms.push(Term(twins[slot] << 9 | share as u32));
                });
                all.push(terms);
            }
        ));
        all
    }
}

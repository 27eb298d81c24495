//! What `xreversi-train` needs to learn new weights.
//!
//! This is not public API: it may change in any release.

use std::sync::Arc;

use xreversi_core::hot::{HotLoop, Par, Rules};
use xreversi_core::{BoardSize, Cpu, Position};

pub use crate::eval::weights::{SLOTS, WHOLE_BOARD, Weights};

use super::Search;
use crate::eval::learned::{AnyLearned, WHOLE, with_learned};
use crate::eval::node::Node;
use crate::eval::{Evaluation, Mobility};

/// A search on one thread that plays boards of `size` by these weights.
pub fn search_with(size: BoardSize, weights: Arc<Weights>) -> Search {
    let mut search = Search::new().threads(1);
    search.evaluation = Some((size, AnyLearned::new(size, weights)));
    search
}

/// One weight's part in an evaluation.
#[derive(Clone, Copy, Debug)]
pub struct Term(u32);

impl Term {
    /// Which weight, below [`SLOTS`].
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

/// The terms that add up to the evaluation of each position, all on a board of `size`. Each has
/// as many as the next. Of two slots that share a weight, the first is named.
pub fn terms(size: BoardSize, positions: &mut dyn Iterator<Item = Position>) -> Vec<Term> {
    let evaluation = AnyLearned::new(size, Weights::built_in(size).clone());
    ListTerms { evaluation: &evaluation, positions, twins: &Weights::twins(size) }.on(Cpu::detect())
}

struct ListTerms<'a> {
    evaluation: &'a AnyLearned,
    positions: &'a mut dyn Iterator<Item = Position>,
    twins: &'a [u32],
}

impl HotLoop for ListTerms<'_> {
    type Output = Vec<Term>;

    fn with_rules(self, rules: impl Rules) -> Vec<Term> {
        let (Self { evaluation, positions, twins }, mut terms) = (self, Vec::new());
        with_learned!(evaluation, |evaluation| rules.run(
            #[inline(always)]
            || for position in positions {
                let node = Node::new(&position, Par::LEVEL);
                let codes = evaluation.state(&node);
                let mobility = Mobility::of(rules, evaluation.geometry(), &node);
                evaluation.sum(&node, &codes, mobility, |slot, share| {
                    terms.push(Term(twins[slot] << 9 | share as u32));
                    0
                });
            }
        ));
        terms
    }
}

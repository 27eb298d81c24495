//! Estimating the final lead: a sum of learned weights, for patterns and for counts.

mod counts;
mod patterns;
mod weights;

use std::hint::black_box;
use std::sync::Arc;

use xreversi_core::BoardSize;
use xreversi_core::hot::Rules;

pub(super) use counts::WHOLE;
pub(super) use patterns::Codes;
pub use weights::{SLOTS, WHOLE_BOARD, Weights};

use super::board::{Board, Node};
use super::score::{DISC, Score};
use patterns::{Coder, LANES, TABLE, table_of};
use weights::FIRST_COUNT;

/// Everything about one size that stays the same from search to search.
pub(super) struct Evaluator<const W: usize> {
    pub(super) board: Board<W>,
    pub(super) coder: Coder<W>,
    weights: Arc<Weights>,
    /// By the number of empty squares.
    stages: Vec<u8>,
    scale: Vec<u16>,
}

impl<const W: usize> Evaluator<W> {
    pub(super) fn new(size: BoardSize, weights: Arc<Weights>) -> Self {
        let stages = (0..=size.squares()).map(|n| Weights::stage_of(size, n) as u8).collect();
        let scale = counts::scale(size.squares());
        Self { board: Board::new(size), coder: Coder::new(size), weights, stages, scale }
    }

    /// The mover's expected lead, and how many squares it can play. Only a finished game scores
    /// as much as a wipe-out.
    #[inline(always)]
    pub(super) fn evaluate(
        &self,
        rules: impl Rules,
        node: &Node<W>,
        codes: &Codes,
    ) -> (Score, i32) {
        let moves = self.moves(rules, node);
        if moves == [0, 0] {
            return (node.final_lead() * DISC, 0);
        }
        let weights = self.weights.slots(self.stage(node));
        let sum = self.sum(
            node,
            codes,
            moves,
            #[inline(always)]
            |slot, _| weights[slot].into(),
        );
        let most = (self.board.squares - 1) * DISC;
        (self.to_score(sum).clamp(-most, most), moves[0])
    }

    /// How far off an estimate of this position tends to be.
    #[inline(always)]
    pub(super) fn error(&self, node: &Node<W>) -> Score {
        self.to_score(self.weights.stage(self.stage(node)).error)
    }

    #[inline(always)]
    pub(super) fn moves(&self, rules: impl Rules, node: &Node<W>) -> [i32; 2] {
        [self.board.legal(rules, node).len(), self.board.legal(rules, &node.passed()).len()]
    }

    /// Adds up the weights of this position. `weight` is asked for each by its slot, and told what
    /// share of it counts.
    #[inline(always)]
    pub(super) fn sum(
        &self,
        node: &Node<W>,
        codes: &Codes,
        moves: [i32; 2],
        mut weight: impl FnMut(usize, i32) -> i32,
    ) -> i32 {
        // Left to itself, the compiler pulls the lanes out of vector registers one by one, and
        // loads every weight before it adds any, for which there are too few registers.
        let (codes, mut sum) = (black_box(codes), 0);
        macro_rules! add {
            ($($lanes:expr),*) => {$(
                let mut part = 0;
                for lane in $lanes {
                    part += weight(const { table_of($lanes.start) * TABLE } + usize::from(codes.0[lane]), WHOLE);
                }
                sum += black_box(part);
            )*};
        }
        add!(0..8, 8..12, 12..16, 16..20, 20..28, 28..36, 36..43, 43..LANES);
        let mut shares = 0;
        counts::visit(
            &self.board,
            &self.scale,
            node,
            moves,
            #[inline(always)]
            |slot, share| shares += weight(FIRST_COUNT + slot, share) * share,
        );
        sum + shares / WHOLE
    }

    #[inline(always)]
    fn stage(&self, node: &Node<W>) -> usize {
        self.stages[node.empties as usize].into()
    }

    #[inline(always)]
    fn to_score(&self, weight: i32) -> Score {
        weight * self.board.squares / (WHOLE_BOARD / DISC)
    }
}

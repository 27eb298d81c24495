//! Searching less, on the word of the evaluation.
//!
//! Each margin is in sixteenths of the evaluation's error, which is measured for each size and each
//! stage. The sixteenths were tuned by matches.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::ScaledScore;
use crate::search::selectivity::Selectivity;
use crate::search::window::Window;

/// The margin of futility pruning, and what each ply left adds to it.
const FUTILITY: (i32, i32) = (12, 11);
/// How far a move may gain more than it did before: in the last ply, and that much more above it.
const GAIN: (i32, i32) = (22, 14);
/// How far below the window a late move must look, to be reduced.
const POOR: i32 = 16;
/// How near to the window its reduced search must come, to earn the whole depth.
const PROMISING: i32 = 2;
/// The plies that a reduction takes off. An even number keeps the same side to move at the leaves.
const REDUCTION: i32 = 2;
/// ProbCut's margin in the midgame, and what every two plies add to it.
const PROBCUT: (i32, i32) = (14, 3);
/// ProbCut is tried only where the evaluation is this far from the window.
const PROBCUT_GATE: i32 = 12;
/// A side is near a wipe-out with this many discs fewer than its opponent, and than a row has.
const SHORT: i32 = 4;

/// The side of a null window on which a search ends.
#[derive(Clone, Copy)]
pub(super) enum Fails {
    High,
    Low,
}

#[inline(always)]
fn futility(depth: i32) -> i32 {
    FUTILITY.0 + FUTILITY.1 * depth
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// Whether a test against `alpha` may prune. One that asks about a wipe-out may not, so that a
    /// wipe-out that is found is proven.
    #[inline(always)]
    fn may_prune(&self, node: &Node<W>, alpha: ScaledScore) -> bool {
        self.shared.prunes
            && alpha.abs() < self.geometry().highest_estimate()
            && !self.is_near_wipe_out(node)
    }

    /// Whether a side is behind, with fewer discs than a move or two can take. The evaluation
    /// cannot be trusted there, since few discs are otherwise a good sign.
    #[inline(always)]
    fn is_near_wipe_out(&self, node: &Node<W>) -> bool {
        let (geometry, mover) = (self.geometry(), node.sides.mover.len());
        let opponent = geometry.squares - node.empties - mover;
        mover.min(opponent) + SHORT <= mover.max(opponent).min(geometry.side as i32)
    }

    #[inline(always)]
    fn margin(&self, node: &Node<W>, sixteenths: i32) -> ScaledScore {
        ScaledScore::from_units((self.evaluation.error(node).units() * sixteenths) >> 4)
    }

    /// Off the principal variation, gives up on a node whose evaluation is far from the window.
    #[inline(always)]
    pub(super) fn futility_prune(
        &self,
        node: &Node<W>,
        static_eval: ScaledScore,
        depth: i32,
        window: Window,
    ) -> Option<ScaledScore> {
        let margin = self.margin(node, futility(depth)).max(ScaledScore::UNIT);
        match window.is_null() && self.may_prune(node, window.alpha) {
            true if static_eval - margin >= window.beta => Some(static_eval - margin),
            true if static_eval + margin <= window.alpha => Some(static_eval + margin),
            _ => None,
        }
    }

    /// The least that a move must have gained before, to be worth evaluating against `alpha`.
    #[inline(always)]
    pub(super) fn least_gain(
        &self,
        node: &Node<W>,
        static_eval: ScaledScore,
        depth: i32,
        alpha: ScaledScore,
    ) -> Option<ScaledScore> {
        let sixteenths = GAIN.0 + if depth > 1 { futility(depth - 1) + GAIN.1 } else { 0 };
        self.may_prune(node, alpha).then(|| alpha - static_eval - self.margin(node, sixteenths))
    }

    /// The `legal` moves but those that are known to gain less than `least`.
    #[inline(always)]
    pub(super) fn hopeful_moves(
        &self,
        node: &Node<W>,
        legal: Words<W>,
        least: ScaledScore,
    ) -> Words<W> {
        let (mut hopeful, mut left) = (legal, legal);
        while let Some(bit) = left.pop() {
            let is_below = self.gains.is_below(node, bit, self.changes(node, bit), least);
            hopeful.0[bit / 64 % W] ^= u64::from(is_below) << (bit % 64);
        }
        hopeful
    }

    /// Tests against `alpha` a move that is not expected to be the best, and has led to `next`. If
    /// it looks poor, it gets its whole `depth` only once it has passed a shallower test.
    #[inline(always)]
    pub(super) fn late_move(
        &mut self,
        next: &Node<W>,
        state: &E::State,
        static_eval: ScaledScore,
        depth: i32,
        alpha: ScaledScore,
    ) -> ScaledScore {
        let window = -Window::null(alpha);
        let looks_poor = -static_eval + self.margin(next, POOR) <= alpha;
        if depth >= REDUCTION && looks_poor && self.may_prune(next, alpha) {
            let lowered = alpha - self.margin(next, PROMISING);
            let score =
                -self.midgame(next, state, static_eval, depth - REDUCTION, -Window::null(lowered));
            if score <= lowered {
                return (score + alpha - lowered).max(-self.geometry().highest_estimate());
            }
        }
        -self.midgame(next, state, static_eval, depth, window)
    }

    /// Predicts how a search of `depth` would leave the null window at `alpha`, if one of half
    /// that depth ends far enough away from it.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        static_eval: ScaledScore,
        depth: i32,
        alpha: ScaledScore,
        selectivity: Selectivity,
    ) -> Option<Fails> {
        let sixteenths = match selectivity {
            Selectivity::Midgame => PROBCUT.0 + PROBCUT.1 * depth / 2,
            Selectivity::Aggressive => 22,
            Selectivity::Moderate => 38,
            Selectivity::Cautious => 60,
            Selectivity::Exact => return None,
        };
        let (margin, looks_high) = (self.margin(node, sixteenths), static_eval > alpha);
        let bound = if looks_high { alpha + margin } else { alpha - margin };
        let is_far = (static_eval - alpha).abs() >= self.margin(node, PROBCUT_GATE);
        if !is_far || !self.may_prune(node, bound) {
            return None;
        }
        // Keeping the parity keeps the same side to move at the leaves.
        let shallow = (depth / 4 * 2 + depth % 2).min(depth - 2);
        let is_high = self.midgame(node, state, static_eval, shallow, Window::null(bound)) > bound;
        (is_high == looks_high).then_some(if is_high { Fails::High } else { Fails::Low })
    }
}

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
use crate::search::table::Entry;
use crate::search::window::{Bounds, Window};

/// The margin of futility pruning, what each of the last three plies adds to it, and what each ply
/// before those does.
const FUTILITY: (i32, i32, i32) = (11, 9, 17);
/// That margin is so much less above the window, where one good move is enough.
const ABOVE: i32 = 6;
/// It is less again for each move that came before, up to the second number of them.
const LATENESS: (i32, i32) = (3, 6);
/// The margin by which a shallower search in the table decides, and what each ply short adds to it.
const SHALLOWER: (i32, i32) = (7, 6);
/// How far below the window a late move must look, to lose two plies. An even number keeps the same
/// side to move at the leaves.
const POOR: i32 = 16;
/// How far below it must look to lose four, if it has the second number.
const VERY_POOR: (i32, i32) = (34, 6);
/// How near to the window its reduced search must come, to earn the whole depth.
const PROMISING: i32 = 3;
/// ProbCut's margin in the midgame, and what every two plies add to it.
const PROBCUT: (i32, i32) = (13, 3);
/// ProbCut is tried only where the evaluation is this far from the window.
const PROBCUT_GATE: i32 = 24;
/// The evaluation errs more in a lopsided game, so margins grow by this for a lead of the whole
/// board, but by no more than the second number.
const LOPSIDED: (i32, i32) = (56, 24);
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
    FUTILITY.0 + FUTILITY.1 * depth.min(3) + FUTILITY.2 * (depth - 3).max(0)
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// How far a move may gain more than it did before: in the last ply, and that much more above it.
    /// The larger the board, the less one move changes another.
    const GAIN: (i32, i32) = match W {
        1 => (29, 14),
        2 => (22, 12),
        _ => (16, 9),
    };

    /// Sets the margins for a search in which one side is about this far ahead.
    pub(super) fn widen_margins(&mut self, lead: ScaledScore) {
        let whole_board = ScaledScore::from_discs(self.geometry().squares);
        self.widening = 16 + (lead.units() * LOPSIDED.0 / whole_board.units()).min(LOPSIDED.1);
    }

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
        ScaledScore::from_units(
            (self.evaluation.error(node).units() * sixteenths * self.widening) >> 8,
        )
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
        let below = self.margin(node, futility(depth)).max(ScaledScore::UNIT);
        let above = self.margin(node, futility(depth) - ABOVE).max(ScaledScore::UNIT);
        match window.is_null() && self.may_prune(node, window.alpha) {
            true if static_eval - above >= window.beta => Some(static_eval - above),
            true if static_eval + below <= window.alpha => Some(static_eval + below),
            _ => None,
        }
    }

    /// Whether to give up on a move that led to `next`, after so many `earlier` ones were no better
    /// than `alpha`.
    #[inline(always)]
    pub(super) fn is_late_and_futile(
        &self,
        next: &Node<W>,
        static_eval: ScaledScore,
        depth: i32,
        alpha: ScaledScore,
        earlier: usize,
    ) -> bool {
        let sixteenths = futility(depth) - ABOVE - LATENESS.0 * (earlier as i32).min(LATENESS.1);
        earlier > 0
            && -static_eval + self.margin(next, sixteenths) <= alpha
            && self.may_prune(next, alpha)
    }

    /// Off the principal variation, takes the word of a shallower search that ended far from the
    /// window.
    #[inline(always)]
    pub(super) fn table_prune(
        &self,
        node: &Node<W>,
        entry: Entry,
        depth: i32,
        window: Window,
    ) -> Option<ScaledScore> {
        let margin = self.margin(node, SHALLOWER.0 + SHALLOWER.1 * (depth - entry.depth));
        let Bounds { lower, upper } = entry.bounds;
        match self.may_prune(node, window.alpha) {
            true if lower - margin >= window.beta => Some(lower - margin),
            true if upper + margin <= window.alpha => Some(upper + margin),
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
        let sixteenths =
            Self::GAIN.0 + if depth > 1 { futility(depth - 1) + Self::GAIN.1 } else { 0 };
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
        let looks_below = |sixteenths| -static_eval + self.margin(next, sixteenths) <= alpha;
        if depth >= 2 && looks_below(POOR) && self.may_prune(next, alpha) {
            let reduction = if depth >= VERY_POOR.1 && looks_below(VERY_POOR.0) { 4 } else { 2 };
            let lowered = alpha - self.margin(next, PROMISING);
            let score =
                -self.midgame(next, state, static_eval, depth - reduction, -Window::null(lowered));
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
            Selectivity::Aggressive => 24,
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

//! Principal-variation search to a fixed depth, with selective pruning.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use crate::eval::node::Node;
use crate::eval::score::ScaledScore;
use crate::eval::{self, Evaluation};
use crate::search::selectivity::Selectivity;
use crate::search::table::{Entry, Key};
use crate::search::window::{Bounds, Window};

/// From this depth, threads share out the moves of a node.
const SHARED_DEPTH: i32 = 5;
/// From this depth, ProbCut may let a shallow search stand in for the deep one.
const PROBCUT_DEPTH: i32 = 3;
/// Beyond this depth, moves are sorted by a search rather than by their evaluation.
const SORTING_DEPTH: i32 = 7;

/// The least margin for futility pruning, in 64ths of the evaluation's error.
const FUTILITY_MARGIN: i32 = 40;
/// What each ply of depth adds to [`FUTILITY_MARGIN`].
const FUTILITY_MARGIN_PER_PLY: i32 = 11;

/// The side of a null window on which a search ends.
#[derive(Clone, Copy)]
pub(super) enum Fails {
    High,
    Low,
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// The score after `depth` plies, which are fewer than the empty squares, or a bound outside
    /// the window. A pass takes no depth.
    #[inline(always)]
    pub(super) fn midgame(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        static_eval: ScaledScore,
        depth: i32,
        window: Window,
    ) -> ScaledScore {
        // Step 1. At a leaf, the evaluation is the score.
        if depth <= 0 {
            return static_eval;
        }
        self.rules.run_with(
            (self, (node, state), (static_eval, depth, window)),
            #[inline(always)]
            |this, (node, state), (static_eval, depth, window)| {
                // Step 2. Pass, or end the game.
                let legal = this.legal(node);
                if legal.is_empty() {
                    return this.midgame_pass(node, state, depth, window);
                }

                // Step 3. Futility pruning.
                if let Some(bound) = this.futility_prune(node, static_eval, depth, window) {
                    return bound;
                }

                // Step 4. The last ply is too cheap for the table, or for sorting.
                if depth == 1 {
                    return this.last_ply(node, state, legal, window.beta);
                }
                this.midgame_with_table(node, state, legal, static_eval, depth, window)
            },
        )
    }

    /// The rest of [`midgame`](Self::midgame), for two plies or more.
    #[inline(always)]
    fn midgame_with_table(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        mut legal: Words<W>,
        static_eval: ScaledScore,
        depth: i32,
        window: Window,
    ) -> ScaledScore {
        // Step 5. Stop if the budget is spent.
        let Window { alpha, beta } = window;
        if self.must_stop() {
            return alpha;
        }

        // Step 6. Look in the table. Off the principal variation, a bound there may be enough.
        let (key, is_pv) = (Key::of(node), !window.is_null());
        let mut entry = self.shared.table.get(key);
        if !is_pv && let Some(Entry { bounds, .. }) = entry.filter(|entry| entry.depth >= depth) {
            if bounds.lower >= beta {
                return bounds.lower;
            } else if bounds.upper <= alpha {
                return bounds.upper;
            }
        }

        // Step 7. ProbCut. Even when it decides nothing, it may leave a move in the table.
        if !is_pv && depth >= PROBCUT_DEPTH {
            match self.probcut(node, state, static_eval, depth, alpha, Selectivity::Midgame) {
                Some(Fails::High) => return beta,
                Some(Fails::Low) => return alpha,
                None => entry = self.shared.table.get(key),
            }
        }

        // Step 8. List the table's move alone, since it often cuts off.
        let first = self.candidates.len();
        if let Some(bit) = Self::table_move(entry, legal) {
            legal = legal - Words::only(bit);
            self.list_by_evaluation(node, state, Words::only(bit), 0, alpha);
        }
        let (mut best, mut best_bit, mut at) = (-ScaledScore::INFINITE, Entry::NO_MOVE, first);
        while best < beta && !self.stopped {
            // Step 9. List the other moves once they are needed, and take the most promising.
            if at == self.candidates.len() {
                if legal.is_empty() {
                    break;
                }
                let sorting_depth = (depth + if is_pv { 2 } else { 0 } - SORTING_DEPTH) / 2;
                self.list_by_evaluation(node, state, legal, sorting_depth, alpha);
                legal = Words::NONE;
            }
            let share = depth >= SHARED_DEPTH && at > first;
            let candidate = self.pick(node, at, share);

            // Step 10. Make the move.
            let next = node.after(candidate.changes);
            if depth > 2 {
                self.shared.table.prefetch(Key::of(&next));
            }
            let state = self.evaluation.after(state, candidate.bit(), candidate.changes);
            if share {
                self.shared.set_busy(Key::of(&next), true);
            }

            // Step 11. Search it. A later move gets a null window, and the whole one only if that
            // shows it to be better.
            let (whole, static_eval) =
                (Window { alpha: alpha.max(best), beta }, candidate.static_eval());
            let tried = if at == first { whole } else { Window::null(whole.alpha) };
            let mut score = -self.midgame(&next, &state, static_eval, depth - 1, -tried);
            if score >= tried.beta && score < beta {
                score = -self.midgame(&next, &state, static_eval, depth - 1, -whole);
            }
            if share {
                self.shared.set_busy(Key::of(&next), false);
            }
            best_bit = if score > whole.alpha { candidate.bit() } else { best_bit };
            (best, at) = (best.max(score), at + 1);
        }
        self.candidates.truncate(first);

        // Step 12. Store the result.
        if !self.stopped {
            let (bounds, selectivity) = (Bounds::found(best, window), Selectivity::Midgame);
            self.shared.table.put(key, Entry { bounds, best: best_bit, depth, selectivity });
        }
        best
    }

    /// The score of a node whose mover has nowhere to play.
    #[cold]
    #[inline(never)]
    fn midgame_pass(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        depth: i32,
        window: Window,
    ) -> ScaledScore {
        let (next, state) = (node.passed(), self.evaluation.passed(state));
        let (static_eval, moves) = self.evaluate(&next, &state);
        self.nodes += 1;
        -self.midgame(&next, &state, static_eval, if moves == 0 { 0 } else { depth }, -window)
    }

    /// Off the principal variation, gives up on a node whose evaluation is far from the window.
    #[inline(always)]
    fn futility_prune(
        &self,
        node: &Node<W>,
        static_eval: ScaledScore,
        depth: i32,
        window: Window,
    ) -> Option<ScaledScore> {
        let sixty_fourths = FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * depth;
        let margin = self.evaluation.error(node) * sixty_fourths / 64;
        match window.is_null() {
            true if static_eval - margin >= window.beta => Some(static_eval - margin),
            true if static_eval + margin <= window.alpha => Some(static_eval + margin),
            _ => None,
        }
    }

    /// Evaluates each move. Sorting would cost as much as that, so the order is a plain guess: the
    /// killer move and the corners first, and the squares beside the corners last.
    #[inline(always)]
    fn last_ply(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        legal: Words<W>,
        beta: ScaledScore,
    ) -> ScaledScore {
        let (evaluation, ply) = (self.evaluation, node.empties as usize % self.killers.len());
        let killer = legal & Words::only(self.killers[ply].into());
        let poor = (legal & self.geometry().by_corners) - killer;
        let (mut squares, mut later) = (killer | (legal & self.geometry().corners), legal);
        let mut best = -ScaledScore::INFINITE;
        loop {
            later = later - squares;
            while let Some(bit) = squares.pop() {
                let changes = self.changes(node, bit);
                let state = evaluation.after(state, bit, changes);
                self.nodes += 1;
                let (score, _) =
                    eval::static_eval(evaluation, self.rules, &node.after(changes), &state);
                best = best.max(-score);
                if best >= beta {
                    self.killers[ply] = bit as u16;
                    return best;
                }
            }
            if later.is_empty() {
                return best;
            }
            squares = if later == poor { poor } else { later - poor };
        }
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
        let margin = selectivity.probcut_margin(self.evaluation.error(node))?;
        let looks_high = static_eval > alpha;
        let bound = if looks_high { alpha + margin } else { alpha - margin };
        if bound.abs() >= self.geometry().highest_estimate() {
            return None;
        }
        // Keeping the parity keeps the same side to move at the leaves.
        let shallow = (depth / 4 * 2 + depth % 2).min(depth - 2);
        let is_high = self.midgame(node, state, static_eval, shallow, Window::null(bound)) > bound;
        (is_high == looks_high).then_some(if is_high { Fails::High } else { Fails::Low })
    }
}

//! Principal-variation search to a fixed depth, with selective pruning.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use super::open::OpenNode;
use super::pruning::Fails;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::ScaledScore;
use crate::search::selectivity::Selectivity;
use crate::search::table::{Entry, Key};
use crate::search::window::{Bounds, Window};

/// From this depth, threads share out the moves of a node.
const SHARED_DEPTH: i32 = 5;
/// From this depth, ProbCut may let a shallow search stand in for the deep one.
const PROBCUT_DEPTH: i32 = 3;
/// Moves are sorted by a search that is a ply deep for every two plies beyond these.
const UNSORTED_DEPTH: i32 = 16;
/// So many moves of a node come before the late ones, which may be reduced.
const EARLY_MOVES: usize = 2;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// Up to this depth, the move that has gained most is tried before the others are evaluated. That
    /// saves the more, the more moves there are.
    const GUESSING_DEPTH: i32 = match W {
        1 => 0,
        2 => 3,
        _ => 5,
    };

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

        // Step 2. Futility pruning.
        if let Some(bound) = self.futility_prune(node, static_eval, depth, window) {
            return bound;
        }
        self.rules.run_with(
            (self, (node, state), (static_eval, depth, window)),
            #[inline(always)]
            |this, (node, state), (static_eval, depth, window)| {
                // Step 3. Pass, or end the game.
                let legal = this.legal(node);
                if legal.is_empty() {
                    return this.midgame_pass(node, state, depth, window);
                }

                // Step 4. The last ply is too cheap for the table, or for sorting.
                if depth == 1 {
                    return this.last_ply(node, state, legal, static_eval, window);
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
        if !is_pv && let Some(entry @ Entry { bounds, .. }) = entry {
            if entry.depth < depth {
                if let Some(bound) = self.table_prune(node, entry, depth, window) {
                    return bound;
                }
            } else if bounds.lower >= beta {
                return bounds.lower;
            } else if bounds.upper <= alpha {
                return bounds.upper;
            }
        }

        // Step 7. ProbCut. Even when it decides nothing, it may leave a move in the table.
        if !is_pv && depth >= PROBCUT_DEPTH && self.shared.prunes {
            match self.probcut(node, state, static_eval, depth, alpha, Selectivity::Midgame) {
                Some(Fails::High) => return beta,
                Some(Fails::Low) => return alpha,
                None => entry = self.shared.table.get(key),
            }
        }

        // Step 8. List the table's move alone, or else a guess, since it often cuts off.
        let is_shared = !is_pv && depth >= SHARED_DEPTH && self.shared.in_progress.is_some();
        if is_shared {
            self.open(OpenNode { key, alpha, depth, selectivity: Selectivity::Midgame });
        }
        let first = self.candidates.len();
        let guess = || (depth <= Self::GUESSING_DEPTH).then(|| self.gains.best(node, legal));
        if let Some(bit) = Self::table_move(entry, legal).or_else(guess) {
            legal = legal - Words::only(bit);
            self.list_by_evaluation(node, state, Words::only(bit), static_eval, 0, alpha);
        }
        let (mut best, mut best_bit, mut at) = (-ScaledScore::INFINITE, Entry::NO_MOVE, first);
        while best < beta && !self.stopped {
            // Step 9. List the other moves once they are needed, and take the most promising.
            if at == self.candidates.len() {
                let alpha = alpha.max(best);
                if at > first
                    && let Some(least) = self.least_gain(node, static_eval, depth, alpha)
                {
                    let hopeful = self.hopeful_moves(node, legal, least);
                    best = if hopeful == legal { best } else { best.max(alpha) };
                    legal = hopeful;
                }
                if legal.is_empty() {
                    break;
                }
                let sorting_depth = (depth + if is_pv { 2 } else { 0 } - UNSORTED_DEPTH) / 2;
                self.list_by_evaluation(node, state, legal, static_eval, sorting_depth, alpha);
                legal = Words::NONE;
            }
            let may_defer = depth >= SHARED_DEPTH && at > first;
            let candidate = self.pick(node, at, may_defer);

            // Step 10. Make the move, unless it is futile.
            let (next, static_eval) = (node.after(candidate.changes), candidate.static_eval());
            let (whole, is_first) = (Window { alpha: alpha.max(best), beta }, at == first);
            let tried = if is_first { whole } else { Window::null(whole.alpha) };
            if let Some(bound) = self.futility_prune(&next, static_eval, depth - 1, -tried)
                && (-bound < tried.beta || -bound >= beta)
            {
                best_bit = if -bound > whole.alpha { candidate.bit() } else { best_bit };
                (best, at) = (best.max(-bound), at + 1);
                continue;
            }
            if self.is_late_and_futile(&next, static_eval, depth - 1, whole.alpha, at - first) {
                (best, at) = (best.max(whole.alpha), at + 1);
                continue;
            }
            if depth > 2 {
                self.shared.table.prefetch(Key::of(&next));
            }
            let state = self.evaluation.after(node, state, candidate.bit(), candidate.changes);
            if may_defer {
                self.shared.set_in_progress(Key::of(&next), true);
            }

            // Step 11. Search it. A later move gets a null window, and the whole one only if that
            // shows it to be better.
            let mut score = match at - first >= EARLY_MOVES {
                true => self.late_move(&next, &state, static_eval, depth - 1, whole.alpha),
                false => -self.midgame(&next, &state, static_eval, depth - 1, -tried),
            };
            if score >= tried.beta && score < beta {
                score = -self.midgame(&next, &state, static_eval, depth - 1, -whole);
            }
            if may_defer {
                self.shared.set_in_progress(Key::of(&next), false);
            }
            best_bit = if score > whole.alpha { candidate.bit() } else { best_bit };
            (best, at) = (best.max(score), at + 1);
        }
        self.candidates.truncate(first);

        // Step 12. Store the result, unless another thread has.
        if is_shared && let Some(bound) = self.close() {
            return bound;
        } else if !self.stopped {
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

    /// Evaluates the moves, first the one that has gained most, and then those that may yet do.
    #[inline(always)]
    fn last_ply(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        mut legal: Words<W>,
        static_eval: ScaledScore,
        window: Window,
    ) -> ScaledScore {
        let mut best = -ScaledScore::INFINITE;
        let (mut bit, mut least) = (self.gains.best(node, legal), None);
        legal = legal - Words::only(bit);
        loop {
            let changes = self.changes(node, bit);
            if least.is_some_and(|least| self.gains.is_below(node, bit, changes, least)) {
                best = best.max(window.alpha);
            } else {
                self.nodes += 1;
                let (score, _) = self.evaluate_move(node, state, bit, changes);
                self.gains.note(node, bit, changes, -score - static_eval);
                best = best.max(-score);
                if best >= window.beta {
                    return best;
                }
                least = self.least_gain(node, static_eval, 1, best.max(window.alpha));
            }
            let Some(next) = legal.pop() else { return best };
            bit = next;
        }
    }
}

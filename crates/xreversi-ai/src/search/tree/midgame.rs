//! Principal-variation search to a fixed depth, with selective pruning.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use super::moves::Candidate;
use crate::search::board::Node;
use crate::search::eval::Codes;
use crate::search::score::{DISC, INFINITE, Score};
use crate::search::table::Entry;

/// From this depth, threads share out the moves of a node.
const SHARED_DEPTH: i32 = 5;
/// From this depth, a shallow search may stand in for the deep one.
const FORECAST_DEPTH: i32 = 3;
/// Beyond this depth, moves are sorted by a search rather than by their evaluation.
const SORTING_DEPTH: i32 = 7;

/// Margins for pruning, in 64ths of the evaluation's error. One at sight grows with each ply.
const MARGIN: i32 = 40;
const MARGIN_PER_PLY: i32 = 11;

impl<R: Rules, const W: usize> Worker<'_, R, W> {
    /// The score after `depth` plies, which are fewer than the empty squares, or a bound outside
    /// the window. `estimate` is the evaluation of `node`. A pass takes no depth.
    #[inline(always)]
    pub(super) fn midgame(
        &mut self,
        node: &Node<W>,
        codes: &Codes,
        estimate: Score,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        if depth <= 0 {
            return estimate;
        }
        self.rules.run_with(
            (self, (node, codes), [estimate, depth, alpha, beta]),
            #[inline(always)]
            |this, (node, codes), [estimate, depth, alpha, beta]| {
                let legal = this.legal(node);
                if legal.is_empty() {
                    this.midgame_pass(node, codes, depth, alpha, beta)
                } else if let Some(bound) = this.prune_at_sight(node, estimate, depth, alpha, beta)
                {
                    bound
                } else if depth == 1 {
                    this.last_ply(node, codes, legal, beta)
                } else {
                    this.try_moves(node, codes, legal, [estimate, depth, alpha, beta])
                }
            },
        )
    }

    #[cold]
    #[inline(never)]
    fn midgame_pass(
        &mut self,
        node: &Node<W>,
        codes: &Codes,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        let (next, codes) = (node.passed(), self.evaluator.coder.passed(codes));
        let (estimate, moves) = self.evaluate(&next, &codes);
        self.nodes += 1;
        -self.midgame(&next, &codes, estimate, if moves == 0 { 0 } else { depth }, -beta, -alpha)
    }

    /// Off the principal variation, gives up on a node whose evaluation is far from the window.
    #[inline(always)]
    fn prune_at_sight(
        &self,
        node: &Node<W>,
        estimate: Score,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        let margin = self.evaluator.error(node) * (MARGIN + MARGIN_PER_PLY * depth) / 64;
        match beta - alpha {
            1 if estimate - margin >= beta => Some(beta.max(estimate - margin)),
            1 if estimate + margin <= alpha => Some(alpha.min(estimate + margin)),
            _ => None,
        }
    }

    /// Evaluates each move. Sorting would cost as much as that, so the order is a plain guess.
    #[inline(always)]
    fn last_ply(&mut self, node: &Node<W>, codes: &Codes, legal: Words<W>, beta: Score) -> Score {
        let (evaluator, ply) = (self.evaluator, node.empties as usize % self.killers.len());
        let killer = legal & Words::only(self.killers[ply].into());
        let poor = (legal & evaluator.board.by_corners) - killer;
        let (mut squares, mut later) = (killer | (legal & evaluator.board.corners), legal);
        let mut best = -INFINITE;
        loop {
            later = later - squares;
            while let Some(bit) = squares.pop() {
                let changes = self.changes(node, bit);
                let codes = evaluator.coder.after(codes, bit, changes);
                self.nodes += 1;
                best = best.max(-evaluator.evaluate(self.rules, &node.after(changes), &codes).0);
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

    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<W>,
        codes: &Codes,
        mut legal: Words<W>,
        [estimate, depth, alpha, beta]: [i32; 4],
    ) -> Score {
        if self.must_stop() {
            return alpha;
        }
        let (key, is_principal) = (node.key(), beta - alpha > 1);
        let mut entry = self.shared.table.get(key);
        if !is_principal {
            match entry {
                Some(entry) if entry.depth >= depth && entry.lower >= beta => return entry.lower,
                Some(entry) if entry.depth >= depth && entry.upper <= alpha => return entry.upper,
                _ => {}
            }
            if depth >= FORECAST_DEPTH {
                let margin = self.evaluator.error(node) * MARGIN / 64;
                match self.forecast(node, codes, estimate, depth, alpha, margin) {
                    Some(true) => return beta,
                    Some(false) => return alpha,
                    None => entry = self.shared.table.get(key),
                }
            }
        }

        let first = self.candidates.len();
        if let Some(bit) = Self::hint(entry, legal) {
            // The table's move often cuts off alone, so the others wait.
            legal = legal - Words::only(bit);
            self.add_evaluated(node, codes, Words::only(bit), 0, alpha);
        }
        let (mut best, mut best_bit, mut at) = (-INFINITE, Entry::NO_MOVE, first);
        while best < beta && !self.stopped {
            if at == self.candidates.len() {
                if legal.is_empty() {
                    break;
                }
                let look = (depth + if is_principal { 2 } else { 0 } - SORTING_DEPTH) / 2;
                self.add_evaluated(node, codes, legal, look, alpha);
                legal = Words::NONE;
            }
            let share = depth >= SHARED_DEPTH && at > first;
            let Candidate { changes, bit, estimate, .. } = self.pick(node, at, share);
            let next = node.after(changes);
            if depth > 2 {
                self.shared.table.prefetch(next.key());
            }
            let codes = self.evaluator.coder.after(codes, bit.into(), changes);
            let (floor, estimate) = (alpha.max(best), estimate.into());
            if share {
                self.set_busy(next.key(), true);
            }

            // Later moves only have to be shown no better.
            let ceiling = if at == first { beta } else { floor + 1 };
            let mut score = -self.midgame(&next, &codes, estimate, depth - 1, -ceiling, -floor);
            if score >= ceiling && score < beta {
                score = -self.midgame(&next, &codes, estimate, depth - 1, -beta, -floor);
            }
            if share {
                self.set_busy(next.key(), false);
            }
            best_bit = if score > floor { bit.into() } else { best_bit };
            (best, at) = (best.max(score), at + 1);
        }
        self.candidates.truncate(first);
        if !self.stopped {
            let lower = if best > alpha { best } else { -INFINITE };
            let upper = if best < beta { best } else { INFINITE };
            self.shared
                .table
                .put(key, Entry { lower, upper, best: best_bit, depth, confidence: 0 });
        }
        best
    }

    /// ProbCut: whether a search of `depth` would end above `alpha`, if one of half that depth
    /// ends more than `margin` away from it.
    #[inline(always)]
    pub(super) fn forecast(
        &mut self,
        node: &Node<W>,
        codes: &Codes,
        estimate: Score,
        depth: i32,
        alpha: Score,
        margin: Score,
    ) -> Option<bool> {
        // Keeping the parity keeps the same side to move at the leaves.
        let shallow = (depth / 4 * 2 + depth % 2).min(depth - 2);
        let is_above = estimate > alpha;
        let bound = if is_above { alpha + margin } else { alpha - margin };
        if bound.abs() >= (self.evaluator.board.squares - 1) * DISC {
            return None;
        }
        let score = self.midgame(node, codes, estimate, shallow, bound, bound + 1);
        ((score > bound) == is_above).then_some(is_above)
    }

    /// Lists these moves, rated by a search of `look` plies and by how few replies they leave.
    #[inline(always)]
    pub(super) fn add_evaluated(
        &mut self,
        node: &Node<W>,
        codes: &Codes,
        squares: Words<W>,
        look: i32,
        alpha: Score,
    ) {
        self.rules.run_with(
            (self, (node, codes, squares), (look, alpha)),
            #[inline(always)]
            |this, (node, codes, mut squares), (look, alpha)| {
                // A move far below the window needs no exact rating.
                let hopeless = (alpha - 3 * this.evaluator.error(node)).max(-INFINITE);
                while let Some(bit) = squares.pop() {
                    let changes = this.changes(node, bit);
                    let (next, codes) =
                        (node.after(changes), this.evaluator.coder.after(codes, bit, changes));
                    this.nodes += 1;
                    let (estimate, replies) = this.evaluate(&next, &codes);
                    let score = -this.midgame(&next, &codes, estimate, look, -INFINITE, -hopeless);
                    this.candidates.push(Candidate::new(
                        bit,
                        changes,
                        score - replies * DISC * 3 / 8,
                        estimate,
                    ));
                }
            },
        );
    }
}

//! The solver: searching to the end of the game, with null windows only.
//!
//! Final leads are even, so each search asks whether the lead is above an odd `alpha`. The answer
//! is a bound: a lower one if it is above, and an upper one if not.
//!
//! The more empty squares a node has, the more it is worth spending on.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use super::open::OpenNode;
use super::ordering::Candidate;
use super::pruning::Fails;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::{Lead, ScaledScore};
use crate::search::selectivity::Selectivity;
use crate::search::table::{Entry, Key};
use crate::search::window::{Bounds, Window};

/// From this many empty squares, moves are sorted by their replies.
const SORTING_EMPTIES: i32 = 6;
/// From this many empty squares, a node is large: it is kept in the shared table, and its moves are
/// shared out among the threads.
const LARGE_EMPTIES: i32 = 11;
/// From this many empty squares, moves are sorted by the evaluation too.
const EVALUATING_EMPTIES: i32 = 12;
/// From this many empty squares, a selective pass tries ProbCut.
const PROBCUT_EMPTIES: i32 = 13;
/// From this many empty squares, moves are sorted by a search, a ply deeper for every three more.
const SORTING_SEARCH_EMPTIES: i32 = 19;
/// ProbCut takes a solve to be as good as a search that stops this many plies short of the end.
const PROBCUT_SHORTFALL: i32 = 6;

/// Below any final lead: the best so far, before a move has been tried.
pub(super) const NO_LEAD: Lead = -30_000;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// A bound on the final lead, on the same side of `alpha` as the lead itself.
    #[inline(always)]
    pub(super) fn endgame(&mut self, node: &Node<W>, alpha: Lead) -> Lead {
        let legal = self.rules.run_with(
            (&*self, node, ()),
            #[inline(always)]
            |this, node, ()| this.legal(node),
        );
        self.endgame_among(node, legal, alpha)
    }

    /// As [`endgame`](Self::endgame), where the `legal` squares are known.
    #[inline(always)]
    pub(super) fn endgame_among(&mut self, node: &Node<W>, legal: Words<W>, alpha: Lead) -> Lead {
        // Step 1. The last plies have code of their own.
        if node.empties < SORTING_EMPTIES {
            return self.last_plies(node, legal, alpha);
        }
        self.rules.run_with(
            ((self, node), legal, alpha),
            #[inline(always)]
            |(this, node), legal, alpha| {
                // Step 2. Stability cutoff.
                if let Some(bound) = this.stability_bound(node, alpha) {
                    return bound;
                }

                // Step 3. Pass, or end the game.
                if legal.is_empty() {
                    let replies = this.legal(&node.passed());
                    if replies.is_empty() {
                        return node.final_lead();
                    }
                    this.nodes += 1;
                    return -this.endgame_among(&node.passed(), replies, -alpha);
                }

                // Step 4. A small node is too cheap for the shared table.
                if node.empties < LARGE_EMPTIES {
                    return this.small_node(node, legal, alpha);
                }
                this.endgame_with_table(node, legal, alpha)
            },
        )
    }

    /// The middle of [`endgame`](Self::endgame): the cheap ways to answer a node.
    #[inline(always)]
    fn endgame_with_table(&mut self, node: &Node<W>, legal: Words<W>, alpha: Lead) -> Lead {
        self.rules.run_with(
            (self, (node, legal), alpha),
            #[inline(always)]
            |this, (node, legal), alpha| {
                // Step 5. Stop if the budget is spent.
                if this.must_stop() {
                    return alpha - 1;
                }

                // Step 6. Look in the table.
                let key = Key::of(node);
                let entry = this.shared.table.get(key);
                if let Some(bound) = this.table_cutoff(entry, alpha) {
                    return bound;
                }

                // Step 7. Enhanced transposition cutoff.
                if node.empties > LARGE_EMPTIES
                    && let Some((bit, bound)) = this.child_cutoff(node, legal, alpha)
                {
                    this.store(node, key, bit, bound, alpha);
                    return bound;
                }

                // Step 8. ProbCut.
                if node.empties >= PROBCUT_EMPTIES && this.selectivity != Selectivity::Exact {
                    match this.endgame_probcut(node, alpha) {
                        Some(Fails::High) => return alpha + 1,
                        Some(Fails::Low) => return alpha - 1,
                        None => {}
                    }
                }

                // Step 9. Try the moves, unless another thread answers first.
                let is_shared = this.shared.in_progress.is_some();
                if is_shared {
                    let (alpha, selectivity) = (ScaledScore::from_discs(alpha), this.selectivity);
                    this.open(OpenNode { key, alpha, depth: 0, selectivity });
                }
                let lead =
                    this.solve_moves(node, key, legal, Self::table_move(entry, legal), alpha);
                match is_shared {
                    true => this.close().map_or(lead, ScaledScore::whole_discs),
                    false => lead,
                }
            },
        )
    }

    /// The end of [`endgame`](Self::endgame): trying the moves.
    #[inline(always)]
    fn solve_moves(
        &mut self,
        node: &Node<W>,
        key: Key,
        mut legal: Words<W>,
        table_move: Option<usize>,
        alpha: Lead,
    ) -> Lead {
        // Step 10. List the table's move alone, since it often cuts off.
        let first = self.candidates.len();
        if let Some(bit) = table_move {
            legal = legal - Words::only(bit);
            self.nodes += 1;
            self.candidates.push(Candidate::new(bit, self.changes(node, bit), 0));
        }
        let (mut best, mut best_bit, mut at) = (NO_LEAD, Entry::NO_MOVE, first);
        while best < alpha && !self.stopped {
            // Step 11. List the other moves once they are needed.
            if at == self.candidates.len() {
                if legal.is_empty() {
                    break;
                }
                self.list_for_solving(node, legal, alpha);
                legal = Words::NONE;
            }

            // Step 12. Search the most promising move.
            let may_defer = at > first && self.shared.in_progress.is_some();
            let candidate = self.pick(node, at, may_defer);
            let next = node.after(candidate.changes);
            if may_defer {
                self.shared.set_in_progress(Key::of(&next), true);
            }
            let lead = -self.endgame(&next, -alpha);
            if may_defer {
                self.shared.set_in_progress(Key::of(&next), false);
            }
            best_bit = if lead > alpha { candidate.bit() } else { best_bit };
            (best, at) = (best.max(lead), at + 1);
        }
        self.candidates.truncate(first);

        // Step 13. Store the result.
        self.store(node, key, best_bit, best, alpha);
        best
    }

    /// The answer, if the table has it from a pass at least as sure as this one.
    #[inline(always)]
    fn table_cutoff(&self, entry: Option<Entry>, alpha: Lead) -> Option<Lead> {
        let Entry { bounds, .. } = entry.filter(|entry| entry.selectivity >= self.selectivity)?;
        let alpha = ScaledScore::from_discs(alpha);
        if bounds.lower > alpha {
            Some(bounds.lower.whole_discs())
        } else {
            (bounds.upper < alpha).then_some(bounds.upper.whole_discs())
        }
    }

    /// The bit of a move that the table knows to be above `alpha`, and the least that it scores.
    #[inline(always)]
    fn child_cutoff(
        &mut self,
        node: &Node<W>,
        mut legal: Words<W>,
        alpha: Lead,
    ) -> Option<(usize, Lead)> {
        // Asking for every entry first lets the waits for memory overlap.
        while let Some(bit) = legal.pop() {
            let key = Key::of(&node.after(self.changes(node, bit)));
            self.shared.table.prefetch(key);
            self.children_keys.push((bit, key));
        }
        let found = self.children_keys.iter().find_map(|&(bit, key)| {
            let bound = -self.table_cutoff(self.shared.table.get(key), -alpha)?;
            (bound > alpha).then_some((bit, bound))
        });
        self.children_keys.clear();
        self.nodes += u64::from(found.is_some());
        found
    }

    /// [`probcut`](Self::probcut), in place of a solve.
    #[inline(always)]
    fn endgame_probcut(&mut self, node: &Node<W>, alpha: Lead) -> Option<Fails> {
        let (state, alpha) = (self.evaluation.state(node), ScaledScore::from_discs(alpha));
        let (static_eval, _) = self.evaluate(node, &state);
        self.probcut(
            node,
            &state,
            static_eval,
            node.empties - PROBCUT_SHORTFALL,
            alpha,
            self.selectivity,
        )
    }

    /// Puts in the table the `bound` that a search at `alpha` has found.
    #[inline(always)]
    fn store(&self, node: &Node<W>, key: Key, best: usize, bound: Lead, alpha: Lead) {
        if !self.stopped {
            let window = Window::null(ScaledScore::from_discs(alpha));
            let bounds = Bounds::found(ScaledScore::from_discs(bound), window);
            // Nothing below such a node is pruned, whatever the pass.
            let is_unpruned = node.empties < PROBCUT_EMPTIES;
            let selectivity = if is_unpruned { Selectivity::Exact } else { self.selectivity };
            self.shared.table.put(key, Entry { bounds, best, depth: node.empties, selectivity });
        }
    }

    /// Lists the moves of a node that is kept in the table, with the more care the larger it is.
    #[inline(always)]
    fn list_for_solving(&mut self, node: &Node<W>, squares: Words<W>, alpha: Lead) {
        let first = self.candidates.len();
        self.list_by_replies(node, squares);
        let listed = self.candidates.len();
        if node.empties > LARGE_EMPTIES {
            for candidate in &self.candidates[first..] {
                self.shared.table.prefetch(Key::of(&node.after(candidate.changes)));
            }
        }
        if node.empties >= EVALUATING_EMPTIES && listed - first > 1 {
            let state = self.evaluation.state(node);
            let depth = (node.empties + 3 - SORTING_SEARCH_EMPTIES) / 3;
            let alpha = ScaledScore::from_discs(alpha);
            self.list_by_evaluation(node, &state, squares, alpha, depth, alpha);
            // Both ways list the moves in the same order, and each move is one node.
            self.nodes -= (listed - first) as u64;
            let (by_replies, evaluated) = self.candidates[first..].split_at_mut(listed - first);
            for (candidate, evaluated) in by_replies.iter_mut().zip(evaluated) {
                // Once a move looks good enough, it matters more that it is quick to prove.
                let above = evaluated.priority - alpha.units();
                candidate.priority += above.min(above / 4);
            }
            self.candidates.truncate(listed);
        }
    }
}

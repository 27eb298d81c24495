//! The solver: searching to the end of the game, with null windows only.
//!
//! Final leads are even, so each search asks whether the lead is above an odd `alpha`. The answer
//! is a bound: a lower one if it is above, and an upper one if not.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use super::moves::Candidate;
use crate::search::board::Node;
use crate::search::score::{DISC, INFINITE};
use crate::search::table::{Entry, Key};

// The more empty squares a node has, the more it is worth spending on. From each of these on, it:
/// sorts its moves by their replies,
const SORTED: i32 = 6;
/// is kept in the table,
const REMEMBERED: i32 = 9;
/// sorts by the evaluation too, looks its moves up first, and is shared among threads,
const LARGE: i32 = 12;
/// may be answered by a forecast,
const FORECAST: i32 = 13;
/// and sorts by a search, which goes a ply deeper for every three squares more.
const SORTED_BY_SEARCH: i32 = 19;

/// How sure a pass of the solver is. Below [`CERTAIN`](Self::CERTAIN) it prunes by forecasts,
/// and serves to find good moves for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Confidence(u8);

impl Confidence {
    pub(in crate::search) const CERTAIN: Self = Self(4);

    /// The passes that are worth making with this many empty squares.
    pub(in crate::search) fn passes(empties: i32) -> impl Iterator<Item = Self> {
        let from = [18, 22, 26, 0];
        (1..).zip(from).filter(move |&(_, from)| empties >= from).map(|(level, _)| Self(level))
    }

    /// The margin of its forecasts, in 64ths of the evaluation's error, if it makes any.
    fn margin(self) -> Option<i32> {
        [56, 96, 150].get(usize::from(self.0) - 1).copied()
    }
}

impl<R: Rules, const W: usize> Worker<'_, R, W> {
    #[inline(always)]
    pub(super) fn endgame(&mut self, node: &Node<W>, alpha: i32) -> i32 {
        if node.empties < SORTED {
            return self.last_plies(node, alpha);
        }
        self.rules.run_with(
            (self, node, alpha),
            #[inline(always)]
            |this, node, alpha| {
                if let Some(bound) = this.stability_bound(node, alpha) {
                    return bound;
                }
                let legal = this.legal(node);
                if legal.is_empty() {
                    if this.legal(&node.passed()).is_empty() {
                        return node.final_lead();
                    }
                    this.nodes += 1;
                    -this.endgame(&node.passed(), -alpha)
                } else if node.empties < REMEMBERED {
                    this.fastest_first(node, legal, alpha)
                } else {
                    this.endgame_with_table(node, legal, alpha)
                }
            },
        )
    }

    #[inline(always)]
    fn fastest_first(&mut self, node: &Node<W>, legal: Words<W>, alpha: i32) -> i32 {
        let first = self.candidates.len();
        self.add_by_replies(node, legal);
        let mut best = -INFINITE;
        for at in first..self.candidates.len() {
            let changes = self.pick(node, at, false).changes;
            best = best.max(-self.endgame(&node.after(changes), -alpha));
            if best > alpha {
                break;
            }
        }
        self.candidates.truncate(first);
        best
    }

    #[inline(always)]
    fn endgame_with_table(&mut self, node: &Node<W>, legal: Words<W>, alpha: i32) -> i32 {
        self.rules.run_with(
            (self, (node, legal), alpha),
            #[inline(always)]
            |this, (node, legal), alpha| {
                if this.must_stop() {
                    return alpha - 1;
                }
                let key = node.key();
                let entry = this.shared.table.get(key);
                if let Some(bound) = this.known(entry, alpha) {
                    return bound;
                }
                if node.empties >= LARGE
                    && let Some(bound) = this.look_before_solving(node, key, legal, alpha)
                {
                    return bound;
                }
                this.solve_moves(node, key, legal, Self::hint(entry, legal), alpha)
            },
        )
    }

    #[inline(always)]
    fn solve_moves(
        &mut self,
        node: &Node<W>,
        key: Key,
        mut legal: Words<W>,
        hint: Option<usize>,
        alpha: i32,
    ) -> i32 {
        let first = self.candidates.len();
        if let Some(bit) = hint {
            legal = legal - Words::only(bit);
            self.nodes += 1;
            self.candidates.push(Candidate::new(bit, self.changes(node, bit), 0, 0));
        }
        let (mut best, mut best_bit, mut at) = (-INFINITE, Entry::NO_MOVE, first);
        while best < alpha && !self.stopped {
            if at == self.candidates.len() {
                if legal.is_empty() {
                    break;
                }
                self.add_for_solving(node, legal, alpha);
                legal = Words::NONE;
            }
            let share = node.empties >= LARGE && at > first && self.shared.busy.is_some();
            // Another thread may have finished this node meanwhile.
            if share && let Some(bound) = self.known(self.shared.table.get(key), alpha) {
                self.candidates.truncate(first);
                return bound;
            }
            let Candidate { changes, bit, .. } = self.pick(node, at, share);
            let next = node.after(changes);
            if share {
                self.set_busy(next.key(), true);
            }
            let lead = -self.endgame(&next, -alpha);
            if share {
                self.set_busy(next.key(), false);
            }
            best_bit = if lead > alpha { bit.into() } else { best_bit };
            (best, at) = (best.max(lead), at + 1);
        }
        self.candidates.truncate(first);
        self.remember(node, key, best_bit, best, alpha)
    }

    /// The answer, if the table has it from a pass at least as sure as this one.
    #[inline(always)]
    fn known(&self, entry: Option<Entry>, alpha: i32) -> Option<i32> {
        let entry = entry.filter(|entry| entry.confidence >= self.confidence.0)?;
        if entry.lower > alpha * DISC {
            Some(entry.lower / DISC)
        } else {
            (entry.upper < alpha * DISC).then_some(entry.upper / DISC)
        }
    }

    #[inline(always)]
    fn remember(&self, node: &Node<W>, key: Key, best: usize, bound: i32, alpha: i32) -> i32 {
        if !self.stopped {
            let (lower, upper) =
                if bound > alpha { (bound * DISC, INFINITE) } else { (-INFINITE, bound * DISC) };
            let prunes = node.empties >= FORECAST;
            let Confidence(confidence) = if prunes { self.confidence } else { Confidence::CERTAIN };
            self.shared
                .table
                .put(key, Entry { lower, upper, best, depth: node.empties, confidence });
        }
        bound
    }

    /// Cheap ways to answer a large node: a move that the table knows to be enough, or a forecast.
    #[inline(always)]
    fn look_before_solving(
        &mut self,
        node: &Node<W>,
        key: Key,
        mut legal: Words<W>,
        alpha: i32,
    ) -> Option<i32> {
        while let Some(bit) = legal.pop() {
            let next = node.after(self.changes(node, bit));
            if let Some(bound) = self.known(self.shared.table.get(next.key()), -alpha)
                && -bound > alpha
            {
                self.nodes += 1;
                return Some(self.remember(node, key, bit, -bound, alpha));
            }
        }
        let margin = self.confidence.margin().filter(|_| node.empties >= FORECAST)?;
        let codes = self.evaluator.coder.codes(node.mover, node.opponent);
        let estimate = self.evaluate(node, &codes).0;
        let margin = self.evaluator.error(node) * margin / 64;
        let depth = node.empties - 10;
        let is_above = self.forecast(node, &codes, estimate, depth, alpha * DISC, margin)?;
        Some(if is_above { alpha + 1 } else { alpha - 1 })
    }

    /// Lists the moves of a large node, with the more care the larger it is.
    #[inline(always)]
    fn add_for_solving(&mut self, node: &Node<W>, squares: Words<W>, alpha: i32) {
        let first = self.candidates.len();
        self.add_by_replies(node, squares);
        let listed = self.candidates.len();
        if node.empties > REMEMBERED {
            for candidate in &self.candidates[first..] {
                self.shared.table.prefetch(node.after(candidate.changes).key());
            }
        }
        if node.empties >= LARGE && listed - first > 1 {
            let codes = self.evaluator.coder.codes(node.mover, node.opponent);
            let look = (node.empties + 3 - SORTED_BY_SEARCH) / 3;
            self.add_evaluated(node, &codes, squares, look, alpha * DISC);
            // Both ways list the moves in the same order, and each move is one node.
            self.nodes -= (listed - first) as u64;
            let (by_replies, evaluated) = self.candidates[first..].split_at_mut(listed - first);
            for (candidate, evaluated) in by_replies.iter_mut().zip(evaluated) {
                candidate.promise += evaluated.promise / 2;
            }
            self.candidates.truncate(listed);
        }
    }

    /// Lists these moves so that those with the fewest replies come first, since a narrow tree
    /// is quickly searched even when the move is wrong.
    #[inline(always)]
    fn add_by_replies(&mut self, node: &Node<W>, mut squares: Words<W>) {
        let board = &self.evaluator.board;
        let empty = board.empty_squares(node);
        let odd = board.odd_quadrants(empty);
        while let Some(bit) = squares.pop() {
            let changes = self.changes(node, bit);
            let next = node.after(changes);
            let replies = self.rules.flipping_squares(&next.mover, &next.opponent) & empty;
            let openings = board.around(next.opponent) & (empty - changes);
            let promise = 8 * i32::from(odd.has(bit)) + 8 * i32::from(board.corners.has(bit))
                - 8 * i32::from(board.by_corners.has(bit))
                - 32 * (replies.len() + (replies & board.corners).len())
                - 4 * openings.len();
            self.nodes += 1;
            self.candidates.push(Candidate::new(bit, changes, promise, 0));
        }
    }
}

//! The solver's small nodes, which have a table of their own that stays in the cache.

use xreversi_core::hot::{Rules, Words, prefetch};

use super::Worker;
use super::endgame::NO_LEAD;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::Lead;
use crate::search::table::Key;

/// A small node has fewer empty squares than this, and so fewer moves.
const MOST_MOVES: usize = 16;
/// From this many empty squares, a node is kept in the table.
const TABLE_EMPTIES: i32 = 6;
/// From this many empty squares, a node looks in the table for a move that is known to be enough.
const CHILD_CUTOFF_EMPTIES: i32 = 8;
/// From this many empty squares, a node asks whether the budget is spent.
const BUDGET_EMPTIES: i32 = 7;
/// The table has at most two to this power entries.
const MOST_BITS: i32 = 15;

/// What one thread keeps for its small nodes.
#[derive(Default)]
pub(super) struct SmallNodes<const W: usize> {
    /// Nothing is pruned here, so the bounds are proven. The first 96 bits are those of a [`Key`].
    ///
    /// ```text
    /// check 64 | top of the place 32 | lower 16 | upper 16
    /// ```
    table: Vec<[u64; 2]>,
    /// By the number of empty squares: the changes of each move, and the replies that it leaves.
    moves: Vec<[[Words<W>; 2]; MOST_MOVES]>,
}

impl<const W: usize> SmallNodes<W> {
    /// Takes its memory once the solver is used, and no more than a solve of `empties` can fill.
    pub(super) fn prepare(&mut self, empties: i32) {
        if self.table.is_empty() {
            self.table = vec![[0; 2]; 1 << (empties - 3).clamp(0, MOST_BITS)];
            self.moves = vec![[[Words::NONE; 2]; MOST_MOVES]; MOST_MOVES];
        }
    }

    #[inline(always)]
    fn index(&self, key: Key) -> usize {
        key.place as usize & (self.table.len() - 1)
    }

    /// The least and the most that the final lead can be.
    #[inline(always)]
    fn bounds(&self, key: Key) -> (Lead, Lead) {
        let [check, data] = self.table[self.index(key)];
        let is_known = (check ^ key.check) | (data ^ key.place) >> 32 == 0;
        if is_known {
            (((data >> 16) as i16).into(), (data as i16).into())
        } else {
            (NO_LEAD, -NO_LEAD)
        }
    }

    #[inline(always)]
    fn put(&mut self, key: Key, lower: Lead, upper: Lead) {
        let (index, bounds) =
            (self.index(key), u64::from(lower as u16) << 16 | u64::from(upper as u16));
        self.table[index] = [key.check, key.place >> 32 << 32 | bounds];
    }
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// As [`endgame`](Self::endgame), for a node that has some `legal` moves.
    #[inline(always)]
    pub(super) fn small_node(&mut self, node: &Node<W>, legal: Words<W>, alpha: Lead) -> Lead {
        let key = (node.empties >= TABLE_EMPTIES).then(|| Key::of(node));
        let (lower, upper) = key.map_or((NO_LEAD, -NO_LEAD), |key| self.small.bounds(key));
        if lower > alpha {
            return lower;
        } else if upper < alpha {
            return upper;
        } else if node.empties >= BUDGET_EMPTIES && self.must_stop() {
            return alpha - 1;
        }
        let lead = self.fastest_first(node, legal, alpha);
        if let Some(key) = key.filter(|_| !self.stopped) {
            let (lower, upper) = if lead > alpha { (lead, upper) } else { (lower, lead) };
            self.small.put(key, lower, upper);
        }
        lead
    }

    /// Tries the moves from the one that leaves the fewest replies.
    #[inline(always)]
    fn fastest_first(&mut self, node: &Node<W>, mut legal: Words<W>, alpha: Lead) -> Lead {
        let odd = self.geometry().odd_quadrants(self.geometry().empty_squares(node));
        // A priority has the move's place in its low bits, so that one vector finds the next move.
        let (level, mut priorities, mut count) = (node.empties as usize, [i16::MIN; MOST_MOVES], 0);
        let mut best = NO_LEAD;
        while let Some(bit) = legal.pop() {
            let changes = self.changes(node, bit);
            let (priority, replies) = self.speed(node, odd, bit, changes);
            self.nodes += 1;
            // Hardly a move would come before such a one, so the rest may never need listing.
            if replies.len() < 2 {
                best = best.max(-self.endgame_among(&node.after(changes), replies, -alpha));
                if best > alpha {
                    return best;
                }
                continue;
            }
            if node.empties > TABLE_EMPTIES {
                let key = Key::of(&node.after(changes));
                if node.empties < CHILD_CUTOFF_EMPTIES {
                    prefetch(&self.small.table[self.small.index(key)]);
                } else if -self.small.bounds(key).1 > alpha {
                    return -self.small.bounds(key).1;
                }
            }
            self.small.moves[level][count % MOST_MOVES] = [changes, replies];
            priorities[count % MOST_MOVES] =
                (priority * MOST_MOVES as i32) as i16 + 15 - count as i16;
            count += 1;
        }
        let mut tried = i16::MAX;
        for _ in 0..count {
            let mut next = i16::MIN;
            for priority in priorities {
                next = next.max(if priority < tried { priority } else { i16::MIN });
            }
            let [changes, replies] = self.small.moves[level][!next as usize % MOST_MOVES];
            (best, tried) =
                (best.max(-self.endgame_among(&node.after(changes), replies, -alpha)), next);
            if best > alpha {
                break;
            }
        }
        best
    }
}

//! The last few plies of the solver, where sorting and the table cost more than they save.

use std::hint::select_unpredictable;

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use super::endgame::NO_LEAD;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::Lead;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// Bounds the final lead of a node with few empty squares, as [`endgame`](Self::endgame) does.
    #[inline(always)]
    pub(super) fn last_plies(&mut self, node: &Node<W>, legal: Words<W>, alpha: Lead) -> Lead {
        let odd = self.geometry().odd_quadrants(self.geometry().empty_squares(node));
        self.by_parity(node, legal, odd, alpha)
    }

    /// Tries the `legal` moves, those in the `odd` quadrants first.
    #[inline(always)]
    fn by_parity(&mut self, node: &Node<W>, legal: Words<W>, odd: Words<W>, alpha: Lead) -> Lead {
        self.rules.run_with(
            ((self, node), (legal, odd), alpha),
            #[inline(always)]
            |(this, node), (mut left, odd), alpha| {
                let geometry = this.geometry();
                let empty = geometry.empty_squares(node);
                if left.is_empty() {
                    let replies = this.rules.flipping_squares(&node.sides.passed()) & empty;
                    if replies.is_empty() {
                        return node.final_lead();
                    }
                    this.nodes += 1;
                    return -this.by_parity(&node.passed(), replies, odd, -alpha);
                }
                let mut best = NO_LEAD;
                loop {
                    let preferred = left.prefer(odd).prefer(empty - geometry.by_corners);
                    let Some(bit) = { preferred }.pop() else { return best };
                    left = left - Words::only(bit);
                    let (next, empty) =
                        (node.after(this.changes(node, bit)), empty - Words::only(bit));
                    this.nodes += 1;
                    let odd = odd ^ geometry.quadrant_of(bit);
                    best = best.max(-match next.empties {
                        2 => this.last_two(&next, empty, -alpha),
                        3 => this.last_few::<3>(&next, odd, -alpha),
                        4 => this.last_few::<4>(&next, odd, -alpha),
                        _ => {
                            let replies = this.rules.flipping_squares(&next.sides) & empty;
                            this.by_parity(&next, replies, odd, -alpha)
                        }
                    });
                    if best > alpha {
                        return best;
                    }
                }
            },
        )
    }

    /// [`by_parity`](Self::by_parity) with `N` empty squares, three or four. Their flips are found
    /// side by side, in less time than the legal squares and then the flips of one.
    #[inline(always)]
    fn last_few<const N: usize>(&mut self, node: &Node<W>, odd: Words<W>, alpha: Lead) -> Lead {
        self.rules.run_with(
            ((self, node), odd, alpha),
            #[inline(always)]
            |(this, node), odd, alpha| {
                let geometry = this.geometry();
                let empty = geometry.empty_squares(node);
                // A bit for each legal move, the lower the sooner it is tried. Bit `n` is move `n % 4`.
                let (mut moves, mut order, mut left) = ([(0, Words::NONE); 4], 0u32, empty);
                #[expect(clippy::needless_range_loop, reason = "it must be unrolled")]
                for n in 0..N {
                    let bit = left.pop().unwrap_or(0);
                    moves[n] = (bit, this.changes(node, bit));
                    let rank =
                        8 * u32::from(!odd.has(bit)) + 4 * u32::from(geometry.by_corners.has(bit));
                    order |= u32::from(moves[n].1 != Words::only(bit)) << (rank + n as u32);
                }
                if order == 0 {
                    return this.by_parity(node, Words::NONE, odd, alpha);
                }
                let mut best = NO_LEAD;
                loop {
                    let (bit, changes) = moves[order.trailing_zeros() as usize % 4];
                    let next = node.after(changes);
                    (order, this.nodes) = (order & (order - 1), this.nodes + 1);
                    best = best.max(-match N {
                        3 => this.last_two(&next, empty - changes, -alpha),
                        _ => this.last_few::<3>(&next, odd ^ geometry.quadrant_of(bit), -alpha),
                    });
                    if (best > alpha) | (order == 0) {
                        return best;
                    }
                }
            },
        )
    }

    /// Solves a position that has two empty squares.
    #[inline(always)]
    fn last_two(&mut self, node: &Node<W>, mut empty: Words<W>, alpha: Lead) -> Lead {
        let (a, b) = (empty.pop().unwrap_or(0), empty.pop().unwrap_or(0));
        let (mut node, mut sign) = (*node, 1);
        loop {
            let mut best = self.then_last(&node, a, b);
            if best < sign * alpha {
                best = best.max(self.then_last(&node, b, a));
            }
            if best > NO_LEAD {
                return sign * best;
            } else if sign < 0 {
                return -node.final_lead();
            }
            (node, sign) = (node.passed(), -1);
            self.nodes += 1;
        }
    }

    /// The final lead after a move on `bit` that leaves only `last`, if it is legal.
    #[inline(always)]
    fn then_last(&mut self, node: &Node<W>, bit: usize, last: usize) -> Lead {
        let changes = self.changes(node, bit);
        let (next, is_legal) = (node.after(changes), changes != Words::only(bit));
        let theirs = self.rules.last_flips(&next.sides, last);
        let ours = self.rules.last_flips(&next.sides.passed(), last);
        // Our lead if the last square stayed empty.
        let lead = 2 * next.sides.opponent.len() + 1 - self.geometry().squares;
        let unplayed =
            select_unpredictable(ours > 0, lead + 2 * ours + 1, node.par.final_lead(lead, 1));
        self.nodes += 2 * u64::from(is_legal);
        select_unpredictable(
            is_legal,
            select_unpredictable(theirs > 0, lead - 2 * theirs - 1, unplayed),
            NO_LEAD,
        )
    }
}

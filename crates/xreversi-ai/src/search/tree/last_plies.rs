//! The last few plies of the solver, where sorting and the table cost more than they save.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use super::endgame::NO_LEAD;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::Lead;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// Bounds the final lead of a node with few empty squares, as [`endgame`](Self::endgame) does.
    #[inline(always)]
    pub(super) fn last_plies(&mut self, node: &Node<W>, alpha: Lead) -> Lead {
        let odd = self.geometry().odd_quadrants(self.geometry().empty_squares(node));
        self.by_parity(node, odd, alpha)
    }

    /// Tries the moves in the `odd` quadrants first.
    #[inline(always)]
    fn by_parity(&mut self, node: &Node<W>, odd: Words<W>, alpha: Lead) -> Lead {
        self.rules.run_with(
            (self, node, (odd, alpha)),
            #[inline(always)]
            |this, node, (odd, alpha)| {
                let geometry = this.geometry();
                let empty = geometry.empty_squares(node);
                let legal = this.rules.flipping_squares(&node.sides) & empty;
                if legal.is_empty() {
                    let replies = this.rules.flipping_squares(&node.sides.passed());
                    if (replies & empty).is_empty() {
                        return node.final_lead();
                    }
                    this.nodes += 1;
                    return -this.by_parity(&node.passed(), odd, -alpha);
                }
                let (mut left, mut best) = (legal, NO_LEAD);
                loop {
                    let preferred = left.prefer(odd).prefer(empty - geometry.by_corners);
                    let Some(bit) = { preferred }.pop() else { return best };
                    left = left - Words::only(bit);
                    let next = node.after(this.changes(node, bit));
                    this.nodes += 1;
                    best = best.max(-match next.empties {
                        2 => this.last_two(&next, empty - Words::only(bit), -alpha),
                        _ => this.by_parity(&next, odd ^ geometry.quadrant_of(bit), -alpha),
                    });
                    if best > alpha {
                        return best;
                    }
                }
            },
        )
    }

    /// Trying both squares is quicker than finding the legal ones.
    #[inline(always)]
    fn last_two(&mut self, node: &Node<W>, mut empty: Words<W>, alpha: Lead) -> Lead {
        let (a, b) = (empty.pop().unwrap_or(0), empty.pop().unwrap_or(0));
        let (mut node, mut alpha, mut sign) = (*node, alpha, 1);
        loop {
            let mut best = NO_LEAD;
            for (bit, last) in [(a, b), (b, a)] {
                let changes = self.changes(&node, bit);
                if changes != Words::only(bit) {
                    self.nodes += 1;
                    best = best.max(-self.last_one(&node.after(changes), last, -alpha));
                    if best > alpha {
                        break;
                    }
                }
            }
            if best > NO_LEAD {
                return sign * best;
            } else if sign < 0 {
                return -node.final_lead();
            }
            (node, alpha, sign) = (node.passed(), -alpha, -1);
            self.nodes += 1;
        }
    }

    /// Only `bit` is empty, so counting the flips gives the lead.
    #[inline(always)]
    fn last_one(&mut self, node: &Node<W>, bit: usize, alpha: Lead) -> Lead {
        // The mover's lead if the opponent had the last square.
        let lead = 2 * node.sides.mover.len() - self.geometry().squares;
        let placed = self.changes(node, bit).len();
        if placed > 1 {
            self.nodes += 1;
            return lead + 2 * placed;
        }
        if lead + 2 < alpha {
            return lead + 2;
        }
        match self.changes(&node.passed(), bit).len() - 1 {
            0 => node.final_lead(),
            flipped => {
                self.nodes += 1;
                lead - 2 * flipped
            }
        }
    }
}

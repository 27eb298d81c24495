//! Discs that can never flip, which bound the final lead.

use xreversi_core::hot::Rules;

use super::Worker;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::Lead;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// An upper bound below `alpha`, if the opponent has enough stable discs. Only boards of one
    /// word are counted; on the others it costs more than it saves.
    #[inline(always)]
    pub(super) fn stability_bound(&self, node: &Node<W>, alpha: Lead) -> Option<Lead> {
        let (geometry, opponent) = (self.geometry(), node.sides.opponent);
        // Counting seldom pays with many empty squares, or few corners to count from.
        let unstable = 2 * node.empties + 3 * (geometry.corners - opponent).len();
        if W > 1 || geometry.squares - 2 * opponent.len() + unstable > alpha {
            return None;
        }
        let stable = opponent.stable(geometry.empty_squares(node), geometry.area.squares());
        Some(geometry.squares - 2 * stable.len()).filter(|&most| most < alpha)
    }
}

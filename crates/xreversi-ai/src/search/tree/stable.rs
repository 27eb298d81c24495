//! Discs that can never flip, which bound the final lead.

use xreversi_core::hot::Rules;

use super::Worker;
use crate::search::board::Node;

impl<R: Rules, const W: usize> Worker<'_, R, W> {
    /// An upper bound below `alpha`, if the opponent has enough stable discs. Only boards of one
    /// word are counted; on the others it costs more than it saves.
    #[inline(always)]
    pub(super) fn stability_bound(&self, node: &Node<W>, alpha: i32) -> Option<i32> {
        let board = &self.evaluator.board;
        // With many empty squares, few discs are stable yet.
        if W > 1 || board.squares - 2 * node.opponent.len() + node.empties > alpha {
            return None;
        }
        let stable =
            stable_discs(node.opponent.0[0], board.empty_squares(node).0[0], board.all.0[0]);
        Some(board.squares - 2 * stable.count_ones() as i32).filter(|&most| most < alpha)
    }
}

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Each axis as its shift, and the squares that a step up, and a step down, can land on.
const AXES: [(u32, u64, u64); 4] = [
    (1, !FIRST_COLUMN, !(FIRST_COLUMN << 7)),
    (8, !0, !0),
    (9, !FIRST_COLUMN, !(FIRST_COLUMN << 7)),
    (7, !(FIRST_COLUMN << 7), !FIRST_COLUMN),
];

/// Some of the stable `discs`. A disc is safe along an axis if that line is full, or if beside it
/// lies the rim or a stable disc of its own colour. It is stable if it is safe along all four.
///
/// ```text
/// S S S x -     S stable, from the corner outwards
/// S S x o -     x could still flip, along a diagonal or its row
/// S o - - -
/// ```
#[inline(always)]
fn stable_discs(discs: u64, empty: u64, board: u64) -> u64 {
    let mut safe = [0; 4];
    for (safe, (shift, up, down)) in safe.iter_mut().zip(AXES) {
        // Spread the empty squares along their lines, in steps that double.
        let (mut open, mut up_to, mut down_to) = (empty, up, down);
        for step in [shift, 2 * shift, 4 * shift] {
            open |= (open << step & up_to) | (open >> step & down_to);
            (up_to, down_to) = (up_to & up_to << step, down_to & down_to >> step);
        }
        *safe = !open | !(board << shift & up) | !(board >> shift & down);
    }
    let mut stable = 0;
    loop {
        let mut more = discs;
        for (safe, (shift, ..)) in safe.into_iter().zip(AXES) {
            // A step that wraps lands on the rim, which is safe anyway.
            more &= safe | stable << shift | stable >> shift;
        }
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

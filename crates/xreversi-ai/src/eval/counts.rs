//! Things counted over the whole board, each value with a learned weight.

use xreversi_core::hot::{Sides, Words};

use super::Mobility;
use super::geometry::Geometry;
use super::node::Node;

/// How many slots the counts take.
pub(super) const SLOTS: usize = 1152 + 10 * (KNOTS + 1);
/// The share that stands for the whole of a weight.
pub(crate) const WHOLE: i32 = 256;
/// A large count has a weight at this many points, and a straight line between each two.
const KNOTS: usize = 12;

/// For each count up to the number of squares, where it lies along the knots, in [`WHOLE`]ths of
/// the way from one to the next. It goes by the count's share of the board, so it means much the
/// same on any size. The knots are closest at the low end, where one more matters most.
pub(super) fn scale(squares: usize) -> Vec<u16> {
    let end = (KNOTS - 1) as u64 * WHOLE as u64;
    (0..=squares as u64).map(|count| (end * end * count / squares as u64).isqrt() as u16).collect()
}

/// Hands out slots, a block for each count.
struct Blocks<'a, F> {
    next: usize,
    scale: &'a [u16],
    visit: F,
}

impl<F: FnMut(usize, i32)> Blocks<'_, F> {
    /// A weight for each value below `values`. The last serves all the larger ones.
    #[inline(always)]
    fn one_of(&mut self, values: usize, value: i32) {
        (self.visit)(self.next + (value as usize).min(values - 1), WHOLE);
        self.next += values;
    }

    #[inline(always)]
    fn amount(&mut self, count: i32) {
        let along = i32::from(self.scale[count as usize]);
        let knot = self.next + ((along / WHOLE) as usize).min(KNOTS - 1);
        (self.visit)(knot, WHOLE - along % WHOLE);
        (self.visit)(knot + 1, along % WHOLE);
        self.next += KNOTS + 1;
    }
}

/// Visits the slot of each count, with the share of its weight that counts.
#[inline(always)]
pub(super) fn visit<const W: usize>(
    geometry: &Geometry<W>,
    scale: &[u16],
    node: &Node<W>,
    mobility: Mobility,
    visit: impl FnMut(usize, i32),
) {
    let Sides { mover, opponent } = node.sides;
    let mut blocks = Blocks { next: 0, scale, visit };
    // Together, and with the parity, since whoever runs out of moves first hands over the last.
    blocks.one_of(
        1024,
        (node.empties & 3) * 256 + mobility.mover.min(15) * 16 + mobility.opponent.min(15),
    );
    // Few discs are the danger of a wipe-out.
    blocks.one_of(64, mover.len());
    blocks.one_of(64, opponent.len());
    if W == 1 {
        // The patterns cover the whole of so small a board, and speed counts for more.
        return;
    }
    let empty = geometry.empty_squares(node);
    let frontier = geometry.around(empty);
    for (discs, moves) in [(mover, mobility.mover), (opponent, mobility.opponent)] {
        blocks.amount(moves);
        blocks.amount(discs.len());
        blocks.amount((discs & frontier).len());
        blocks.amount((empty & geometry.around(discs)).len());
        blocks.amount(corner_stable(geometry, &discs));
    }
}

/// The discs in staircases from the corners, which can never flip. Going by rows, it misses a few
/// that going by columns would find. They count a half each, since one may be reached from both the
/// top and the bottom.
///
/// ```text
/// X X X X -    4
/// X X X X O    3: a row stays one short of the row before, unless that is full
/// X - X X X    1
/// ```
#[inline(always)]
fn corner_stable<const W: usize>(geometry: &Geometry<W>, discs: &Words<W>) -> i32 {
    if (*discs & geometry.corners).is_empty() {
        return 0;
    }
    let (side, mut total) = (geometry.side as u32, 0);
    let next = |run: u32| if run == side { side } else { run.saturating_sub(1).max(run.min(1)) };
    for from_bottom in [0, geometry.side - 1] {
        let (mut left, mut right) = (side, side);
        for step in 0..geometry.side {
            let row = discs.row(from_bottom.abs_diff(step));
            left = next(left).min(row.trailing_ones());
            right = next(right).min((row << (32 - side)).leading_ones());
            total += (left + right).min(side);
            if left + right == 0 {
                break;
            }
        }
    }
    total as i32 / 2
}

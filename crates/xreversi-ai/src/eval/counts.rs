//! Things counted over the board, each value with a learned row of weights.

use xreversi_core::hot::{Sides, Words};

use super::Mobility;
use super::geometry::Geometry;
use super::node::Node;

/// How many slots the counts that have a row for each value take.
pub(super) const TALLY_SLOTS: usize = 1024 + 256 + 256 + 384;
/// How many counts may be large: thirteen for each side.
pub(super) const AMOUNTS: usize = 26;
/// A large count has a row at this many points, and a straight line between each two.
pub(super) const KNOTS: usize = 25;
/// How many slots the counts take.
pub(super) const SLOTS: usize = TALLY_SLOTS + AMOUNTS * KNOTS;
/// The share that stands for the whole of a row.
pub(crate) const WHOLE: i32 = 256;

/// The first of the two `knots` that `count` lies between, and the share of the second.
///
/// It goes by the count's share of the board, so it means much the same on any size. The knots are
/// closest at the low end, where one more matters most.
pub(crate) fn between_knots(count: usize, squares: usize, knots: usize) -> (usize, i32) {
    let end = (knots - 1) as u64 * WHOLE as u64;
    let along = (end * end * count as u64 / squares as u64).isqrt() as i32;
    let first = ((along / WHOLE) as usize).min(knots - 2);
    (first, along - first as i32 * WHOLE)
}

/// Visits the slot, below [`TALLY_SLOTS`], of each small count.
#[inline(always)]
pub(super) fn tallies<const W: usize>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    mobility: &Mobility<W>,
    mut visit: impl FnMut(usize),
) {
    let (Mobility { mover, opponent }, empty) = (*mobility, geometry.empty_squares(node));
    // Together, and with the parity, since whoever runs out of moves first hands over the last.
    visit((node.empties as usize & 3) * 256 + both(mover, opponent));
    // Few discs are the danger of a wipe-out.
    visit(1024 + both(node.sides.mover, node.sides.opponent));
    // A move beside an empty corner is hardly a move.
    let open_corners = empty & geometry.corners;
    let risky = open_corners.around() - open_corners;
    visit(1280 + both(mover - risky, opponent - risky));
    // In each quadrant: how many squares are left, or only the parity of that, who can play there,
    // and who can take its corner.
    for quadrant in &geometry.quadrants {
        let (left, mover, opponent) =
            ((empty & *quadrant).len(), mover & *quadrant, opponent & *quadrant);
        let moves = left.min(4 + (left & 1)) * 16 + mover.len().min(3) * 4 + opponent.len().min(3);
        let corner = 2 * usize::from(!(mover & geometry.corners).is_empty())
            + usize::from(!(opponent & geometry.corners).is_empty());
        visit(1536 + moves as usize * 4 + corner);
    }
}

/// Two counts in one, each up to 15.
#[inline(always)]
fn both<const W: usize>(a: Words<W>, b: Words<W>) -> usize {
    (a.len().min(15) * 16 + b.len().min(15)) as usize
}

/// The counts that may be large, for the middle of a board that the patterns do not cover.
#[inline(always)]
pub(super) fn amounts<const W: usize>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    mobility: &Mobility<W>,
    mut visit: impl FnMut(usize, i32),
) {
    // The patterns cover the whole of so small a board, and speed counts for more.
    if W == 1 {
        return;
    }
    let (Sides { mover, opponent }, [edge, inner_ring]) = (node.sides, geometry.rings);
    let empty = geometry.empty_squares(node);
    let (frontier, exposed) = (empty.around(), geometry.beside_two(empty));
    let by_open_edge = geometry.beside(empty & edge);
    for side in 0..2 {
        let (discs, moves, replies) = match side {
            0 => (mover, mobility.mover, mobility.opponent),
            _ => (opponent, mobility.opponent, mobility.mover),
        };
        let first = side * AMOUNTS / 2;
        visit(first, moves.len());
        // Moves that can wait, and moves that open little.
        visit(first + 1, (moves - replies).len());
        visit(first + 2, (moves - exposed).len());
        visit(first + 3, (moves & edge).len());
        visit(first + 4, (moves & inner_ring).len());
        visit(first + 5, discs.len());
        visit(first + 6, (discs & frontier).len());
        visit(first + 7, (discs & exposed).len());
        visit(first + 8, (empty & discs.around()).len());
        visit(first + 9, (discs & edge).len());
        visit(first + 10, (discs & by_open_edge & edge).len());
        visit(first + 11, (discs & by_open_edge & inner_ring).len());
        visit(first + 12, corner_stable(geometry, &discs));
    }
}

/// The discs that fill the rectangle between themselves and a corner. All but the tips of such a
/// staircase can never flip. Rows and columns give the same count.
///
/// ```text
/// X X X X -    4
/// X X X X X    4: a row reaches no further than the row before
/// X - X X X    1
/// ```
#[inline(always)]
fn corner_stable<const W: usize>(geometry: &Geometry<W>, discs: &Words<W>) -> i32 {
    if (*discs & geometry.corners).is_empty() {
        return 0;
    }
    let (side, mut stable, mut total) = (geometry.side, [0u32; 32], 0);
    for from_bottom in [0, side - 1] {
        let (mut left, mut right) = (side as u32, side as u32);
        for step in 0..side {
            let at = from_bottom.abs_diff(step);
            let row = discs.row(at);
            left = left.min(row.trailing_ones());
            right = right.min((row << (32 - side)).leading_ones());
            if left + right == 0 {
                break;
            }
            let both = ((1 << left) - 1) | ((1 << right) - 1) << (side as u32 - right);
            total += (both & !stable[at % 32]).count_ones();
            stable[at % 32] = both;
        }
    }
    total as i32
}

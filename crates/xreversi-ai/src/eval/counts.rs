//! Things counted over the board, each value with a learned row of weights.

use std::hint::black_box;

use xreversi_core::hot::Words;

use super::Mobility;
use super::geometry::Geometry;
use super::node::Node;

/// How many slots the counts that have a row for each value take.
pub(super) const TALLY_SLOTS: usize = 1024 + 256 + 256 + 384;
/// How many counts may be large: six for each side.
pub(super) const AMOUNTS: usize = 12;
/// A large count has a row at this many points, and a straight line between each two.
pub(super) const KNOTS: usize = 25;
/// How many slots the counts take.
pub(super) const SLOTS: usize = TALLY_SLOTS + AMOUNTS * KNOTS;
/// On a board of more than two words, the quadrants are counted from this many empty squares.
const LATE_EMPTIES: i32 = 48;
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

/// What is counted in one position.
#[derive(Clone, Copy)]
pub(super) struct Counts<'a, const W: usize> {
    geometry: &'a Geometry<W>,
    node: &'a Node<W>,
    mobility: &'a Mobility<W>,
    /// The mover's and the opponent's.
    moves: [i32; 2],
    /// The mover's and the opponent's.
    pub(super) discs: [i32; 2],
}

impl<'a, const W: usize> Counts<'a, W> {
    #[inline(always)]
    pub(super) fn of(
        geometry: &'a Geometry<W>,
        node: &'a Node<W>,
        mobility: &'a Mobility<W>,
    ) -> Self {
        // Through memory, or the compiler shuffles the words of a large board between vectors.
        let (node, mobility) =
            if W > 4 { (black_box(node), black_box(mobility)) } else { (node, mobility) };
        let (moves, own) =
            ([mobility.mover.len(), mobility.opponent.len()], node.sides.mover.len());
        Self {
            geometry,
            node,
            mobility,
            moves,
            discs: [own, geometry.squares - node.empties - own],
        }
    }

    /// Visits the slot, below [`TALLY_SLOTS`], of each small count.
    #[inline(always)]
    pub(super) fn tallies(&self, mut visit: impl FnMut(usize)) {
        let Self { geometry, node, mobility: Mobility { mover, opponent }, moves, discs } = *self;
        // Together, and with the parity, since whoever runs out of moves first hands over the last.
        visit((node.empties as usize & 3) * 256 + both(moves));
        // Few discs are the danger of a wipe-out.
        visit(1024 + both(discs));
        // A move beside an empty corner is hardly a move.
        let risky = geometry.by_empty_corners(node);
        visit(1280 + both([(*mover - risky).len(), (*opponent - risky).len()]));
        // In each quadrant: how many squares are left, or only the parity of that, who can play
        // there, and who can take its corner. Far from the end, only the corner counts.
        let is_early = W > 2 && node.empties > LATE_EMPTIES;
        for (quadrant, corner) in geometry.quadrants.iter().zip(geometry.corner_bits) {
            let mut moves = 5 * 16 + 15;
            if !is_early {
                let left = (geometry.empty_squares(node) & *quadrant).len();
                let (mover, opponent) = ((*mover & *quadrant).len(), (*opponent & *quadrant).len());
                moves = left.min(4 + (left & 1)) * 16 + mover.min(3) * 4 + opponent.min(3);
            }
            let takers = 2 * usize::from(mover.has(corner)) + usize::from(opponent.has(corner));
            visit(1536 + moves as usize * 4 + takers);
        }
    }

    /// The counts that may be large, for a board that the patterns do not cover.
    #[inline(always)]
    pub(super) fn amounts(&self, mut visit: impl FnMut(usize, i32)) {
        // The patterns cover the whole of so small a board, and speed counts for more.
        if W == 1 {
            return;
        }
        let (Self { geometry, node, mobility, .. }, [edge, inner_ring]) =
            (*self, self.geometry.rings);
        let shared = (mobility.mover & mobility.opponent).len();
        for side in 0..2 {
            let (discs, moves) = match side {
                0 => (&node.sides.mover, mobility.mover),
                _ => (&node.sides.opponent, mobility.opponent),
            };
            let first = side * AMOUNTS / 2;
            visit(first, self.moves[side]);
            // A move that the other side cannot take can wait.
            visit(first + 1, self.moves[side] - shared);
            visit(first + 2, (moves & edge).len());
            visit(first + 3, (moves & inner_ring).len());
            visit(first + 4, self.discs[side]);
            visit(first + 5, corner_stable(geometry, discs));
        }
    }
}

/// Two counts in one, each up to 15.
#[inline(always)]
fn both([a, b]: [i32; 2]) -> usize {
    (a.min(15) * 16 + b.min(15)) as usize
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

//! The parts of a board that matter to play: its corners, its quadrants and its rim.

use xreversi_core::hot::{Area, Words};
use xreversi_core::{Bitboard, BoardSize, Direction, Square};

use super::node::Node;
use super::score::ScaledScore;

/// The parts of one size of board, which takes `W` words.
pub(crate) struct Geometry<const W: usize> {
    pub(crate) side: usize,
    pub(crate) squares: i32,
    pub(crate) area: Area<W>,
    pub(crate) corners: Words<W>,
    /// The three squares that touch each corner, and tend to give it away.
    pub(crate) by_corners: Words<W>,
    /// The edge, and the squares one step in from it.
    pub(super) rings: [Words<W>; 2],
    pub(super) quadrants: [Words<W>; 4],
}

impl<const W: usize> Geometry<W> {
    pub(crate) fn new(size: BoardSize) -> Self {
        let side = size.side();
        let rectangle = |columns: &[usize], rows: &[usize]| {
            let row = |&row| columns.iter().filter_map(move |&column| Square::new(column, row));
            Words::of(Bitboard::from_squares(size, rows.iter().flat_map(row)))
        };
        let lines: Vec<_> = (0..side).collect();
        let (halves, ends) = (lines.split_at(side / 2), [0, side - 1, 1, side - 2]);
        let (halves, corners) = ([halves.0, halves.1], rectangle(&ends[..2], &ends[..2]));
        let rim = |ends: &[usize]| rectangle(ends, &lines) | rectangle(&lines, ends);
        Self {
            side,
            squares: size.squares() as i32,
            area: Area::new(size),
            corners,
            by_corners: rectangle(&ends, &ends) - corners,
            rings: [rim(&ends[..2]), rim(&ends) - rim(&ends[..2])],
            quadrants: std::array::from_fn(|i| rectangle(halves[i % 2], halves[i / 2])),
        }
    }

    #[inline(always)]
    pub(crate) fn empty_squares(&self, node: &Node<W>) -> Words<W> {
        self.area.squares() - node.sides.occupied()
    }

    /// A disc short of a wipe-out.
    #[inline(always)]
    pub(crate) fn highest_estimate(&self) -> ScaledScore {
        ScaledScore::from_discs(self.squares - 1)
    }

    /// The squares that share a side with one of `set`. Some may be off the board.
    #[inline(always)]
    pub(super) fn beside(&self, set: Words<W>) -> Words<W> {
        let [left, right, up, down] = self.steps(set);
        left | right | up | down
    }

    /// The squares that share a side with two or more of `set`. Some may be off the board.
    #[inline(always)]
    pub(super) fn beside_two(&self, set: Words<W>) -> Words<W> {
        let [left, right, up, down] = self.steps(set);
        (left & right) | (up & down) | ((left | right) & (up | down))
    }

    #[inline(always)]
    fn steps(&self, set: Words<W>) -> [Words<W>; 4] {
        use Direction::{East, North, South, West};
        [set.step(West), set.step(East), set.step(North), set.step(South)]
    }

    #[inline(always)]
    pub(crate) fn quadrant_of(&self, bit: usize) -> Words<W> {
        let (square, half) = (Words::<W>::square(bit), self.side / 2);
        self.quadrants[usize::from(square.column() >= half) + 2 * usize::from(square.row() >= half)]
    }

    /// The quadrants with an odd number of `empty` squares. To move there first tends to be to
    /// move there last.
    #[inline(always)]
    pub(crate) fn odd_quadrants(&self, empty: Words<W>) -> Words<W> {
        let mut odd = Words::NONE;
        for quadrant in self.quadrants {
            let mask = Words([((quadrant & empty).len() as u64 & 1).wrapping_neg(); W]);
            odd = odd | (quadrant & mask);
        }
        odd
    }
}

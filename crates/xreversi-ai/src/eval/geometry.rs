//! The parts of a board that matter to play: its corners, its quadrants and its rim.

use xreversi_core::hot::{Area, Sides, Words};
use xreversi_core::{Bitboard, BoardSize, Square};

use super::node::Node;
use super::score::ScaledScore;

/// The parts of one size of board, which takes `W` words.
pub(crate) struct Geometry<const W: usize> {
    pub(crate) side: usize,
    pub(crate) squares: i32,
    pub(crate) area: Area<W>,
    pub(crate) corners: Words<W>,
    /// The bit of each corner, in the order of the quadrants.
    pub(super) corner_bits: [usize; 4],
    /// The three squares that touch each corner, and tend to give it away.
    pub(crate) by_corners: Words<W>,
    /// Those of them that touch an empty corner, by a bit for each corner that is taken.
    by_untaken_corners: [Words<W>; 16],
    /// The edge, and the squares one step in from it.
    pub(crate) rings: [Words<W>; 2],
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
        let corner_bits = std::array::from_fn(|i| ends[i % 2] + ends[i / 2] * Words::<W>::STRIDE);
        Self {
            side,
            squares: size.squares() as i32,
            area: Area::new(size),
            corners,
            corner_bits,
            by_untaken_corners: std::array::from_fn(|taken| {
                let untaken = (0..4).filter(|i| taken >> i & 1 == 0);
                let untaken = untaken.fold(Words::NONE, |all, i| all | Words::only(corner_bits[i]));
                untaken.around() - untaken
            }),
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

    /// The squares that touch an empty corner.
    #[inline(always)]
    pub(super) fn by_empty_corners(&self, node: &Node<W>) -> Words<W> {
        let Sides { mover, opponent } = &node.sides;
        // On one word, working it out is quicker than looking it up.
        if W == 1 {
            let corners = self.corners - *mover - *opponent;
            return corners.around() - corners;
        }
        let mut taken = 0;
        for (i, bit) in self.corner_bits.into_iter().enumerate() {
            taken |= usize::from(mover.has(bit) | opponent.has(bit)) << i;
        }
        self.by_untaken_corners[taken]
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

//! Positions and boards as the search holds them.

use xreversi_core::hot::{Rules, Words};
use xreversi_core::{Bitboard, BoardSize, Position, Square};

use super::table::{Key, mix};
use crate::par::Par;

/// A position on a board of `W` words.
#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    pub(super) mover: Words<W>,
    pub(super) opponent: Words<W>,
    pub(super) empties: i32,
    pub(super) par: Par,
}

impl<const W: usize> Node<W> {
    pub(super) fn new(position: &Position, par: Par) -> Self {
        let (mover, opponent) =
            (Words::of(position.mover_discs()), Words::of(position.opponent_discs()));
        let empties = position.size().squares() as i32 - (mover | opponent).len();
        Self { mover, opponent, empties, par }
    }

    /// After a move that places and flips these discs.
    #[inline(always)]
    pub(super) fn after(&self, changes: Words<W>) -> Self {
        Self {
            mover: self.opponent - changes,
            opponent: self.mover | changes,
            empties: self.empties - 1,
            par: self.par.for_opponent(),
        }
    }

    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, par: self.par.for_opponent(), ..*self }
    }

    /// The mover's lead, were the game to end here.
    #[inline(always)]
    pub(super) fn final_lead(&self) -> i32 {
        self.par.final_lead(self.mover.len(), self.opponent.len(), self.empties)
    }

    /// A Feistel network, so that on one word no two positions share both halves.
    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        let (mut place, mut check) = (0, (self.par.0 as u64).wrapping_mul(0xd134_2543_de82_ef95));
        for w in 0..W {
            check ^= self.opponent.0[w];
            place ^= self.mover.0[w] ^ mix(check);
            check ^= mix(place);
        }
        Key { place: place ^ mix(check), check }
    }
}

/// The parts of a board.
pub(super) struct Board<const W: usize> {
    pub(super) side: usize,
    pub(super) squares: i32,
    pub(super) all: Words<W>,
    pub(super) corners: Words<W>,
    /// The three squares that touch each corner, and tend to give it away.
    pub(super) by_corners: Words<W>,
    quadrants: [Words<W>; 4],
    pub(super) first_column: Words<W>,
    pub(super) last_column: Words<W>,
    center: Words<W>,
}

impl<const W: usize> Board<W> {
    pub(super) fn new(size: BoardSize) -> Self {
        let side = size.side();
        let rectangle = |columns: &[usize], rows: &[usize]| {
            let row = |&row| columns.iter().filter_map(move |&column| Square::new(column, row));
            Words::of(Bitboard::from_squares(size, rows.iter().flat_map(row)))
        };
        let lines: Vec<_> = (0..side).collect();
        let (halves, ends) = (lines.split_at(side / 2), [0, side - 1, 1, side - 2]);
        let (halves, corners) = ([halves.0, halves.1], rectangle(&ends[..2], &ends[..2]));
        Self {
            side,
            squares: size.squares() as i32,
            all: Words::of(Bitboard::full(size)),
            corners,
            by_corners: rectangle(&ends, &ends) - corners,
            quadrants: std::array::from_fn(|i| rectangle(halves[i % 2], halves[i / 2])),
            first_column: rectangle(&[0], &lines),
            last_column: rectangle(&[side - 1], &lines),
            center: Words::of(Bitboard::from_squares(size, size.center())),
        }
    }

    #[inline(always)]
    pub(super) fn empty_squares(&self, node: &Node<W>) -> Words<W> {
        self.all - (node.mover | node.opponent)
    }

    #[inline(always)]
    pub(super) fn legal(&self, rules: impl Rules, node: &Node<W>) -> Words<W> {
        let is_early = node.empties > self.squares - 4;
        if is_early && ((node.mover | node.opponent) - self.center).is_empty() {
            return self.center & self.empty_squares(node);
        }
        rules.flipping_squares(&node.mover, &node.opponent) & self.all
    }

    /// `set`, and the squares that touch it. Some may be off the board.
    #[inline(always)]
    pub(super) fn around(&self, set: Words<W>) -> Words<W> {
        let row = set | (set - self.last_column).up(1) | (set - self.first_column).down(1);
        row | row.up(Words::<W>::STRIDE) | row.down(Words::<W>::STRIDE)
    }

    #[inline(always)]
    pub(super) fn quadrant_of(&self, bit: usize) -> Words<W> {
        let (square, half) = (Words::<W>::square(bit), self.side / 2);
        self.quadrants[usize::from(square.column() >= half) + 2 * usize::from(square.row() >= half)]
    }

    /// The quadrants with an odd number of `empty` squares. To move there first tends to be to
    /// move there last.
    #[inline(always)]
    pub(super) fn odd_quadrants(&self, empty: Words<W>) -> Words<W> {
        let mut odd = Words::NONE;
        for quadrant in self.quadrants {
            let mask = Words([((quadrant & empty).len() as u64 & 1).wrapping_neg(); W]);
            odd = odd | (quadrant & mask);
        }
        odd
    }
}

//! Patterns: groups of squares whose every arrangement has a learned row of weights.
//!
//! An arrangement is a number in base 3, with a digit for each square: 0 for the opponent, 1 for
//! empty, 2 for the mover. Each copy of a pattern round the board has one lane of [`Codes`].

use std::sync::LazyLock;

use xreversi_core::hot::{Sides, Words};
use xreversi_core::{BoardSize, Square, Symmetry};

/// The lanes that are read on every board.
pub(super) const LANES: usize = 50;
/// The lanes of 8x8. The last twelve are squares within the edge, in place of [blocks](super::blocks).
pub(super) const STANDARD_LANES: usize = 62;
/// The lanes that are stored, which fill whole vectors.
const STORED_LANES: usize = 64;

/// The rows are in tables of 65,536, so that a code needs no bounds check.
pub(super) const TABLE: usize = 1 << 16;
pub(super) const PATTERN_TABLES: usize = 6;

/// How many lanes hold a pattern on this board.
pub(super) fn lanes(size: BoardSize) -> usize {
    if size == BoardSize::STANDARD { STANDARD_LANES } else { LANES }
}

/// The table that a lane reads.
pub(super) const fn table_of(lane: usize) -> usize {
    match lane {
        ..8 => 0,
        8..20 => lane / 4 - 1,
        20..LANES => 4,
        _ => 5,
    }
}

const STANDARD: [&str; 14] = [
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2",
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",
    "c2 d2 e2 c3 d3 e3 c4 d4 e4",
];

/// For every other size, as on 26x26. Columns a to h keep their distance from the first column,
/// i to r from the middle, and s to z from the last. Rows do the same.
const ANY_SIZE: [&str; 9] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 w1 x1 y1 z1",
    "j1 k1 l1 m1 n1 o1 p1 q1",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a2 b2 c2 d2 e2 f2 g2",
    "d1 e1 f1 d2 e2 f2",
    "a1 b2 c3 d4 e5 f6",
    "i9 k11 m13 n14 p16 r18",
];

/// One pattern, and where its weights lie.
pub(super) struct Pattern {
    squares: Vec<Square>,
    /// The board on which `squares` are named.
    drawn_on: BoardSize,
    /// One symmetry for each copy.
    copies: Vec<Symmetry>,
    /// Where each digit goes in the mirror image, which shares the row.
    mirror: Vec<usize>,
    pub(super) first_slot: usize,
}

impl Pattern {
    pub(super) fn all(size: BoardSize) -> &'static [Self] {
        static ALL: LazyLock<[Vec<Pattern>; 2]> = LazyLock::new(|| {
            [
                Pattern::lay_out(&STANDARD, BoardSize::STANDARD),
                Pattern::lay_out(&ANY_SIZE, BoardSize::MAX),
            ]
        });
        &ALL[usize::from(size != BoardSize::STANDARD)]
    }

    fn lay_out(names: &[&str], drawn_on: BoardSize) -> Vec<Self> {
        let (mut lane, mut used) = (0, [0; PATTERN_TABLES]);
        let place = |names: &&str| {
            let mut pattern = Self::new(names, drawn_on);
            let table = table_of(lane);
            pattern.first_slot = table * TABLE + used[table];
            used[table] += pattern.arrangements();
            lane += pattern.copies.len();
            pattern
        };
        names.iter().map(place).collect()
    }

    fn new(names: &str, drawn_on: BoardSize) -> Self {
        let squares: Vec<Square> = names.split(' ').flat_map(str::parse).collect();
        let (mut seen, mut copies) = (Vec::new(), Vec::new());
        let mut mirror: Vec<_> = (0..squares.len()).collect();
        for symmetry in Symmetry::ALL {
            let mut image: Vec<_> =
                squares.iter().map(|s| s.transformed(symmetry, drawn_on)).collect();
            let digits = image.iter().map(|square| squares.iter().position(|s| s == square));
            if image != squares
                && let Some(digits) = digits.collect()
            {
                mirror = digits;
            }
            image.sort();
            if !seen.contains(&image) {
                seen.push(image);
                copies.push(symmetry);
            }
        }
        Self { squares, drawn_on, copies, mirror, first_slot: 0 }
    }

    pub(super) fn arrangements(&self) -> usize {
        3usize.pow(self.squares.len() as u32)
    }

    /// The mirror image of each arrangement, in order.
    pub(super) fn mirror_images(&self) -> impl Iterator<Item = usize> + use<> {
        let images = |digits: &[usize]| {
            digits.iter().fold(vec![0], |lower: Vec<usize>, &digit| {
                let step = 3usize.pow(digit as u32);
                (0..3)
                    .flat_map(|value| lower.iter().map(move |image| image + value * step))
                    .collect()
            })
        };
        let (low, high) = self.mirror.split_at(self.mirror.len() / 2);
        let low = images(low);
        images(high)
            .into_iter()
            .flat_map(move |high| low.clone().into_iter().map(move |low| high + low))
    }

    /// Where `square` is on a board of `size`, if that has room for it.
    fn moved(&self, square: Square, size: BoardSize) -> Option<Square> {
        let shrunk = self.drawn_on.side() - size.side();
        let line = |line: usize| {
            let shift = if line < 8 {
                0
            } else if line < 18 {
                shrunk / 2
            } else {
                shrunk
            };
            line.checked_sub(shift).filter(|&line| line < size.side())
        };
        Square::new(line(square.column())?, line(square.row())?)
    }
}

/// The slot that each lane reads within its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Codes(pub(super) [u16; STORED_LANES]);

impl Codes {
    const ZERO: Self = Self([0; STORED_LANES]);

    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for lane in 0..STORED_LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        for lane in 0..STORED_LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
        self
    }
}

/// Keeps the [`Codes`] of positions on one board.
pub(super) struct Coder<const W: usize> {
    empty_board: Codes,
    /// What a disc of the mover's adds, and one of the opponent's takes away, by its bit.
    steps: Vec<Codes>,
    covered: Words<W>,
}

impl<const W: usize> Coder<W> {
    pub(super) fn new(size: BoardSize) -> Self {
        let (mut empty_board, mut covered) = (Codes::ZERO, Words::NONE);
        let mut steps = vec![Codes::ZERO; 64 * W + 1];
        let copies = |pattern: &'static Pattern| pattern.copies.iter().map(move |&c| (pattern, c));
        for (lane, (pattern, symmetry)) in Pattern::all(size).iter().flat_map(copies).enumerate() {
            empty_board.0[lane] = (pattern.first_slot % TABLE + pattern.arrangements() / 2) as u16;
            for (digit, &square) in pattern.squares.iter().enumerate() {
                if let Some(square) = pattern.moved(square, size) {
                    let bit = Words::<W>::bit(square.transformed(symmetry, size));
                    steps[bit].0[lane] += 3u16.pow(digit as u32);
                    covered = covered | Words::only(bit);
                }
            }
        }
        Self { empty_board, steps, covered }
    }

    #[inline(always)]
    pub(super) fn codes(&self, sides: &Sides<Words<W>>) -> Codes {
        self.empty_board.plus(&self.sum(sides.mover)).minus(&self.sum(sides.opponent))
    }

    /// The same discs as the other side sees them: every digit is reflected about 1.
    #[inline(always)]
    pub(super) fn passed(&self, codes: &Codes) -> Codes {
        self.empty_board.plus(&self.empty_board).minus(codes)
    }

    /// After a move on `bit`. The new disc adds its step once, and each flipped disc twice.
    #[inline(always)]
    pub(super) fn after(&self, codes: &Codes, bit: usize, changes: Words<W>) -> Codes {
        let changed = self.sum(changes);
        self.passed(&codes.plus(&changed).plus(&changed).minus(&self.steps[bit]))
    }

    #[inline(always)]
    fn sum(&self, discs: Words<W>) -> Codes {
        let (mut sum, steps) = (Codes::ZERO, &self.steps[..=64 * W]);
        let mut discs = discs & self.covered;
        if W == 1 {
            // Few moves change more discs, and a loop would mistake their number. Bit 64 has no steps.
            for _ in 0..5 {
                sum = sum.plus(&steps[discs.0[0].trailing_zeros() as usize]);
                discs.0[0] &= discs.0[0].wrapping_sub(1);
            }
        }
        discs.for_each(
            #[inline(always)]
            |bit| sum = sum.plus(&steps[bit]),
        );
        sum
    }
}

#[cfg(test)]
#[test]
fn the_patterns_fill_the_lanes_and_fit_their_tables() {
    for size in [BoardSize::STANDARD, BoardSize::MAX] {
        let mut lane = 0;
        for pattern in Pattern::all(size) {
            let table = table_of(lane);
            lane += pattern.copies.len();
            assert_eq!(table_of(lane - 1), table);
            assert!(pattern.first_slot + pattern.arrangements() <= (table + 1) * TABLE);
        }
        assert_eq!(lane, lanes(size));
    }
}

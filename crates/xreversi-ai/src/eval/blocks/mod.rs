//! Blocks: patterns of three squares by three, which follow the frontier wherever it runs.
//!
//! The fixed patterns cover little of a large board. So each block that has both a disc and an empty
//! square picks a row of weights too, by its discs and its distance from the edge. A move changes few
//! blocks, so their sum is kept up to date. Digits are as in the [patterns](super::patterns):
//!
//! ```text
//! 0 1 2      0 1 2      On the edge, a block is turned to have the edge at the
//! 7 8 3      4 5 3      bottom, and has no third row. The corners have no block.
//! 6 5 4
//! ```

#[cfg(test)]
mod tests;

use xreversi_core::hot::{Sides, Words};
use xreversi_core::{BoardSize, Square};

use super::patterns::TABLE;
use super::weights::row::{self, Row};

/// The steps from the centre to each digit's square, across and down.
const INNER: [(isize, isize); 9] =
    [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (0, 0)];
const ON_EDGE: [(isize, isize); 6] = [(-1, -1), (0, -1), (1, -1), (1, 0), (-1, 0), (0, 0)];
/// So many rings of squares, from the edge, have rows of their own. The last serves all within it.
const RINGS: usize = 4;

/// Codes are added in vectors of this many.
const CHUNK: usize = 16;
type Chunk = [u16; CHUNK];

/// The weights of the blocks, by their codes.
pub(super) type Rows = [Row; TABLE];

fn shape(ring: usize) -> &'static [(isize, isize)] {
    if ring == 0 { &ON_EDGE } else { &INNER }
}

fn arrangements(ring: usize) -> usize {
    3usize.pow(shape(ring).len() as u32)
}

/// Where the rows of a ring begin in the table.
fn first_code(ring: usize) -> usize {
    (0..ring).map(arrangements).sum()
}

/// Visits each code that has a row, in order, with the first code that shares the row.
pub(super) fn for_each_code(mut visit: impl FnMut(usize, usize)) {
    let twins = [0, 1].map(twins);
    for ring in 0..RINGS {
        let first = first_code(ring);
        for (code, twin) in twins[ring.min(1)].iter().enumerate() {
            twin.inspect(|&twin| visit(first + code, first + usize::from(twin)));
        }
    }
}

/// For each arrangement of a ring's blocks, the least of its mirror images, unless it is full or
/// empty. Those have no row.
fn twins(ring: usize) -> Vec<Option<u16>> {
    let (shape, mut least) = (shape(ring), vec![u16::MAX; arrangements(ring)]);
    for symmetry in 0..if ring == 0 { 2 } else { 8 } {
        let mut images = vec![0];
        for &(x, y) in shape {
            let (x, y) = (x * (1 - 2 * (symmetry & 1)), y * (1 - (symmetry & 2)));
            let image = if symmetry < 4 { (x, y) } else { (y, x) };
            let digit = shape.iter().position(|&step| step == image).unwrap_or(0);
            for at in 0..2 * images.len() {
                images.push(images[at] + 3u16.pow(digit as u32));
            }
        }
        least.iter_mut().zip(images).for_each(|(least, image)| *least = image.min(*least));
    }
    let mut is_mixed = shape
        .iter()
        .fold(vec![false], |lower, _| [&lower[..], &vec![true; lower.len()], &lower[..]].concat());
    is_mixed[least.len() / 2] = false;
    is_mixed.into_iter().zip(least).map(|(is_mixed, least)| is_mixed.then_some(least)).collect()
}

/// A number for the block round each square, by the square's bit.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Codes<const W: usize>([[Chunk; 64 / CHUNK]; W]);

impl<const W: usize> Codes<W> {
    const ZERO: Self = Self([[[0; CHUNK]; 64 / CHUNK]; W]);

    #[inline(always)]
    fn get(&self, bit: usize) -> u16 {
        self.0.as_flattened().as_flattened()[bit]
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut().as_flattened_mut()
    }
}

/// The blocks of a position.
#[derive(Clone, Copy)]
pub(super) struct Blocks<const W: usize> {
    codes: Codes<W>,
    /// The centres of those that have an empty square. No move changes the sum by any other.
    open: Words<W>,
    /// The sum of their rows as the mover sees them, and as the opponent does.
    pub(super) sums: [Row; 2],
}

/// Keeps the [`Blocks`] of positions on one board.
pub(super) struct BlockCoder<const W: usize> {
    /// The squares that have a block.
    centers: Words<W>,
    empty_board: Codes<W>,
    /// Twice those codes, which is what the two sides' codes of a block add up to.
    both_sides: Codes<W>,
    /// By its bit, what a disc of the mover's adds to the [`SPAN`](Self::SPAN) chunks round it.
    steps: Vec<Chunk>,
    /// By its bit, the centres of the blocks that have a square.
    neighbors: Vec<Words<W>>,
}

impl<const W: usize> BlockCoder<W> {
    /// So many chunks hold the codes of a square and of all its neighbours.
    const SPAN: usize = if Words::<W>::STRIDE > CHUNK { 6 } else { 3 };

    /// The first of those chunks.
    #[inline(always)]
    fn first_chunk(bit: usize) -> usize {
        let stride = Words::<W>::STRIDE;
        let first = match stride % CHUNK {
            0 => (bit / stride).saturating_sub(1) * (stride / CHUNK),
            _ => bit.saturating_sub(stride + 1) / CHUNK,
        };
        first.min(64 * W / CHUNK - Self::SPAN)
    }

    pub(super) fn new(size: BoardSize) -> Self {
        let mut coder = Self {
            centers: Words::NONE,
            empty_board: Codes::ZERO,
            both_sides: Codes::ZERO,
            steps: vec![[0; CHUNK]; 64 * W * Self::SPAN],
            neighbors: vec![Words::NONE; 64 * W],
        };
        let (side, last) = (size.side(), size.side() - 1);
        for (column, row) in (0..size.squares()).map(|at| (at % side, at / side)) {
            let (across, down) = (column.min(last - column), row.min(last - row));
            if across + down == 0 {
                continue;
            }
            let bit_at = |(x, y): (isize, isize)| {
                // Turns the block of an edge to face the board.
                let (x, y) = match (column, row) {
                    (0, _) => (-y, x),
                    (_, 0) => (x, -y),
                    _ if across == 0 => (y, x),
                    _ => (x, y),
                };
                let square = Square::new(column.wrapping_add_signed(x), row.wrapping_add_signed(y));
                square.map_or(0, Words::<W>::bit)
            };
            let (center, ring) = (bit_at((0, 0)), across.min(down).min(RINGS - 1));
            coder.centers = coder.centers | Words::only(center);
            let code = (first_code(ring) + arrangements(ring) / 2) as u16;
            coder.empty_board.all_mut()[center] = code;
            coder.both_sides.all_mut()[center] = code.wrapping_mul(2);
            for (digit, &step) in shape(ring).iter().enumerate() {
                let bit = bit_at(step);
                let chunk = bit * Self::SPAN + center / CHUNK - Self::first_chunk(bit);
                coder.steps[chunk][center % CHUNK] = 3u16.pow(digit as u32);
                coder.neighbors[bit] = coder.neighbors[bit] | Words::only(center);
            }
        }
        coder
    }

    #[inline(always)]
    fn codes(&self, sides: &Sides<Words<W>>) -> Codes<W> {
        let mut codes = self.empty_board;
        self.add(&mut codes, sides.mover, 1);
        self.add(&mut codes, sides.opponent, -1);
        codes
    }

    /// Visits the code of each block that has a row.
    pub(super) fn features(
        &self,
        sides: &Sides<Words<W>>,
        empty: Words<W>,
        mut visit: impl FnMut(usize),
    ) {
        let (codes, frontier) = (self.codes(sides), sides.occupied().around() & empty.around());
        (frontier & self.centers).for_each(|bit| visit(codes.get(bit).into()));
    }

    #[inline(always)]
    pub(super) fn blocks(
        &self,
        rows: &Rows,
        sides: &Sides<Words<W>>,
        empty: Words<W>,
    ) -> Blocks<W> {
        let (codes, open) = (self.codes(sides), empty.around() & self.centers);
        let [mut mover, mut opponent] = [Row::default(); 2];
        open.for_each(
            #[inline(always)]
            |bit| {
                mover = row::add(mover, &rows[usize::from(codes.get(bit))]);
                opponent = row::add(opponent, &rows[usize::from(self.theirs(&codes, bit))]);
            },
        );
        Blocks { codes, open, sums: [mover, opponent] }
    }

    /// The code of a block as the other side sees it.
    #[inline(always)]
    fn theirs(&self, codes: &Codes<W>, bit: usize) -> u16 {
        self.both_sides.get(bit).wrapping_sub(codes.get(bit))
    }

    /// Turns the same discs into what the other side sees.
    #[inline(always)]
    pub(super) fn pass(&self, blocks: &mut Blocks<W>) {
        for (bit, code) in blocks.codes.all_mut().iter_mut().enumerate() {
            *code = self.both_sides.get(bit).wrapping_sub(*code);
        }
        blocks.sums.swap(0, 1);
    }

    /// Turns `next`, a copy of `blocks`, into what the next mover sees after a move on `bit` that
    /// leaves these squares `empty`.
    #[inline(always)]
    pub(super) fn play(
        &self,
        rows: &Rows,
        blocks: &Blocks<W>,
        next: &mut Blocks<W>,
        empty: Words<W>,
        bit: usize,
        changes: Words<W>,
    ) {
        self.pass(next);
        let changed = self.add_move(&mut next.codes, bit, changes) & blocks.open;
        let (old, new, [mut mover, mut opponent]) = (&blocks.codes, &next.codes, next.sums);
        changed.for_each(
            #[inline(always)]
            |bit| {
                mover = exchange(mover, rows, self.theirs(old, bit), new.get(bit));
                opponent = exchange(opponent, rows, old.get(bit), self.theirs(new, bit));
            },
        );
        (next.open, next.sums) = (empty.around() & self.centers, [mover, opponent]);
    }

    /// The next mover's sum after a move, which takes far less than all of [`play`](Self::play).
    #[inline(always)]
    pub(super) fn sum_after(
        &self,
        rows: &Rows,
        blocks: &Blocks<W>,
        bit: usize,
        changes: Words<W>,
    ) -> Row {
        let (mut steps, mut sum) = (Codes::ZERO, blocks.sums[1]);
        let changed = self.add_move(&mut steps, bit, changes) & blocks.open;
        changed.for_each(
            #[inline(always)]
            |bit| {
                let old = self.theirs(&blocks.codes, bit);
                sum = exchange(sum, rows, old, old.wrapping_add(steps.get(bit)));
            },
        );
        sum
    }

    /// Adds a move of the opponent's to `codes`, and gives the centres of the blocks that it changes.
    /// The new disc lowers its digit by one, and each flipped disc by two.
    #[inline(always)]
    fn add_move(&self, codes: &mut Codes<W>, bit: usize, changes: Words<W>) -> Words<W> {
        self.add_one(codes, bit, 1);
        self.add(codes, changes, -2)
    }

    /// Adds `times` to the digits of these `discs`, and gives the centres of their blocks.
    #[inline(always)]
    fn add(&self, codes: &mut Codes<W>, discs: Words<W>, times: i16) -> Words<W> {
        let (mut centers, neighbors) = (Words::NONE, &self.neighbors[..64 * W]);
        discs.for_each(
            #[inline(always)]
            |bit| {
                self.add_one(codes, bit, times);
                centers = centers | neighbors[bit];
            },
        );
        centers
    }

    #[inline(always)]
    fn add_one(&self, codes: &mut Codes<W>, bit: usize, times: i16) {
        let chunks = &mut codes.0.as_flattened_mut()[Self::first_chunk(bit)..][..Self::SPAN];
        let steps = &self.steps[bit * Self::SPAN..][..Self::SPAN];
        for at in 0..Self::SPAN {
            let (mut chunk, step) = (chunks[at], steps[at]);
            for lane in 0..CHUNK {
                chunk[lane] = chunk[lane].wrapping_add(step[lane].wrapping_mul(times as u16));
            }
            chunks[at] = chunk;
        }
    }
}

/// `sum` with the row of the `new` code in place of that of the `old`.
#[inline(always)]
fn exchange(sum: Row, rows: &Rows, old: u16, new: u16) -> Row {
    row::add(sum, &row::subtract(rows[usize::from(new)], &rows[usize::from(old)]))
}

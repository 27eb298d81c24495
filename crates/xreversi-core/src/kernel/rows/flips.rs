//! The flips of one move.
//!
//! Each of the four lines through the square is gathered into one word of a vector, solved there
//! and spread back. A diagonal has each square in a column of its own, so the OR of its rows is the
//! line, and that line in every row, masked, is the diagonal again.
//!
//! ```text
//! p . . .
//! . q . .    OR of the rows:  p q r s
//! . . r .
//! . . . s
//! ```

use super::{first_column, load, store, stride};
use crate::board::layout::{Layout, MAX_WORDS};
use crate::board::square::Square;
use crate::kernel::vector::{Kernel, Quad, Vector};

#[inline(always)]
pub(super) fn changes<K: Kernel, const ROWS: usize, const W: usize>(
    k: K,
    mover: &[u64; W],
    opponent: &[u64; W],
    square: Square,
) -> [u64; W] {
    let (column, row) = (square.column() % stride(ROWS), square.row() % stride(ROWS));
    let masks = if ROWS == 16 { NARROW.through(column, row) } else { WIDE.through(column, row) };
    let (in_column, in_row) = (&PLACES[column], &PLACES[row]);
    let cross = Cross::<K, ROWS, W> { k, column: k.quad(in_column.number), masks };
    let disc = k.quad(in_row.as_row) | k.quad(in_column.as_column);
    let (mover, opponent) = (cross.gather(mover), cross.gather(opponent));
    cross.spread(line_flips::<K, ROWS>(k, mover, opponent, disc) | disc)
}

/// The vectors for the number of a row or a column. Loading them is quicker than making them.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Place {
    number: [u64; 4],
    /// The square's bit in the lines that go by row.
    as_row: [u64; 4],
    as_column: [u64; 4],
}

const PLACES: &[Place; 32] = &{
    let mut places = [Place { number: [0; 4], as_row: [0; 4], as_column: [0; 4] }; 32];
    let mut at = 0;
    while at < 32 {
        let (number, bit) = ([at as u64; 4], 1 << at);
        places[at] = Place { number, as_row: [bit, 0, 0, 0], as_column: [0, bit, bit, bit] };
        at += 1;
    }
    places
};

/// The lines through a square: its column, a bit for each row, and then its row and its diagonals,
/// a bit for each column.
struct Cross<K: Kernel, const ROWS: usize, const W: usize> {
    k: K,
    column: K::Quad,
    masks: [&'static [u64]; 3],
}

impl<K: Kernel, const ROWS: usize, const W: usize> Cross<K, ROWS, W> {
    const ROWS_IN_WORD: u64 = 64 / stride(ROWS) as u64;

    #[inline(always)]
    fn gather(&self, board: &[u64; W]) -> K::Quad {
        let k = self.k;
        let mut lines = [k.splat(0); 4];
        for quad in 0..W / 4 {
            let rows = load(k, board, quad);
            let column = rows.shr(self.column) & k.splat(first_column(ROWS));
            lines[0] = lines[0] | column.shl(self.top_rows(quad));
            for line in 0..3 {
                lines[line + 1] = lines[line + 1] | (rows & load(k, self.masks[line], quad));
            }
        }
        let mut lines = K::Quad::unions(lines);
        lines = lines | lines.shr(self.rows_apart(Self::ROWS_IN_WORD / 2));
        if ROWS == 16 {
            lines = lines | lines.shr(self.rows_apart(1));
        }
        lines & k.splat((1 << stride(ROWS)) - 1)
    }

    #[inline(always)]
    fn spread(&self, mut lines: K::Quad) -> [u64; W] {
        let (k, mut board) = (self.k, [0; W]);
        if ROWS == 16 {
            lines = lines | lines.shl(self.rows_apart(1));
        }
        lines = lines | lines.shl(self.rows_apart(Self::ROWS_IN_WORD / 2));
        for quad in 0..W / 4 {
            let column = k.splat(lines.words()[0]).shr(self.top_rows(quad));
            let mut rows = (column & k.splat(first_column(ROWS))).shl(self.column);
            for line in 0..3 {
                rows = rows | (k.splat(lines.words()[line + 1]) & load(k, self.masks[line], quad));
            }
            store(rows, &mut board, quad);
        }
        board
    }

    /// The shift that lays one row of a word on another. In the column, each is a bit further on.
    #[inline(always)]
    fn rows_apart(&self, rows: u64) -> K::Quad {
        let bits = rows * stride(ROWS) as u64;
        self.k.quad([bits - rows, bits, bits, bits])
    }

    /// The first row in each word of a vector.
    #[inline(always)]
    fn top_rows(&self, quad: usize) -> K::Quad {
        let (top, step) = (quad as u64 * 4 * Self::ROWS_IN_WORD, Self::ROWS_IN_WORD);
        self.k.quad([top, top + step, top + 2 * step, top + 3 * step])
    }
}

/// What the one bit of `disc` flips in each line. Upwards, a carry runs to the first square without
/// an opponent's disc. Downwards, the run is what a smear of those squares leaves, and it is
/// anchored if the mover's among them make the greater number.
#[inline(always)]
fn line_flips<K: Kernel, const ROWS: usize>(
    k: K,
    mover: K::Quad,
    opponent: K::Quad,
    disc: K::Quad,
) -> K::Quad {
    let carried = opponent.wrapping_add(disc.wrapping_add(disc));
    let up = opponent.without(carried).if_greater(carried & mover, k.splat(0));

    let below = disc.wrapping_add(k.splat(!0));
    let blockers = below.without(opponent);
    let anchored = below.if_greater(blockers & mover, blockers.without(mover));
    up | anchored.without(k.smear_row(blockers, ROWS))
}

/// Every row, diagonal and anti-diagonal of a layout.
#[repr(align(32))]
struct Masks<const W: usize> {
    rows: [[u64; W]; 32],
    /// The mask of each diagonal, by `column + 32 - row`.
    diagonals: [[u64; W]; 64],
    /// The mask of each anti-diagonal, by `column + row`.
    anti_diagonals: [[u64; W]; 64],
}

static NARROW: Masks<4> = Masks::new(16);
static WIDE: Masks<MAX_WORDS> = Masks::new(26);

impl<const W: usize> Masks<W> {
    const fn new(side: usize) -> Self {
        let mut masks =
            Self { rows: [[0; W]; 32], diagonals: [[0; W]; 64], anti_diagonals: [[0; W]; 64] };
        let mut index = 0;
        while index < side * side {
            let (column, row) = (index % side, index / side);
            let bit = Layout::of(side).bit(Square::at(column, row));
            masks.rows[row][bit / 64] |= 1 << (bit % 64);
            masks.diagonals[column + 32 - row][bit / 64] |= 1 << (bit % 64);
            masks.anti_diagonals[column + row][bit / 64] |= 1 << (bit % 64);
            index += 1;
        }
        masks
    }

    /// The column and the row are below 32.
    #[inline(always)]
    fn through(&self, column: usize, row: usize) -> [&[u64]; 3] {
        [&self.rows[row], &self.diagonals[column + 32 - row], &self.anti_diagonals[column + row]]
    }
}

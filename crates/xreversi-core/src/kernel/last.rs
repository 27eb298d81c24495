//! Counting the flips on the last empty square of a board of up to 8x8.
//!
//! Every other square has a disc, so one side's discs say everything. A multiplication gathers a
//! line of them into a byte, and a table has the flips of each byte.
//!
//! ```text
//! a . .
//! . b .   times the first column: every row is added into the top one,   a b c
//! . . c   where no two discs of a diagonal meet
//! ```

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
/// Takes row `n` of the first column to bit `n` of the top byte.
const COLUMN_TO_ROW: u64 = 0x0102_0408_1020_4080;

/// By the place of the new disc in its line, and the mover's discs there. A square beyond the end
/// of a short line passes for the opponent's, which is harmless, since no disc lies behind it.
static FLIPS: [[u8; 256]; 8] = {
    let (mut flips, mut i) = ([[0; 256]; 8], 0);
    while i < 8 * 256 {
        let (place, line) = (i / 256, i as u32 % 256);
        let (above, below) = (line >> (place + 1), line & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        flips[place][line as usize] = (up + down) as u8;
        i += 1;
    }
    flips
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let (mut diagonals, mut i) = ([[0; 2]; 64], 0);
    while i < 64 * 64 {
        let (from, to) = (i / 64, i % 64);
        diagonals[from][0] |= ((from % 8 + to / 8 == to % 8 + from / 8) as u64) << to;
        diagonals[from][1] |= ((from % 8 + from / 8 == to % 8 + to / 8) as u64) << to;
        i += 1;
    }
    diagonals
};

/// How many discs the side with these `discs` flips from `bit`, the only empty square.
#[inline(always)]
pub(crate) fn count_flips(discs: u64, bit: usize) -> i32 {
    let (column, row, [falling, rising]) = (bit % 8, bit / 8 % 8, DIAGONALS[bit % 64]);
    let top_byte = |word: u64| (word >> 56) as usize;
    let in_column = (discs >> column & FIRST_COLUMN).wrapping_mul(COLUMN_TO_ROW);
    let flips = FLIPS[row][top_byte(in_column)]
        + FLIPS[column][(discs >> (8 * row)) as u8 as usize]
        + FLIPS[column][top_byte((discs & falling).wrapping_mul(FIRST_COLUMN))]
        + FLIPS[column][top_byte((discs & rising).wrapping_mul(FIRST_COLUMN))];
    flips.into()
}

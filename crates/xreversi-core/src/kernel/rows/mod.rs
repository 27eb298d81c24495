//! One position on a board from 12x12 up, stored as rows of 16 or 32 bits.
//!
//! `ROWS` is the side of the largest board of a layout, and `W` its words.

mod flips;
mod legal;

use super::vector::{Kernel, Vector};
use crate::board::layout::Layout;
use crate::board::square::Square;

/// The empty squares of `board` from which the mover flips a disc.
#[inline(always)]
pub(super) fn flipping_squares<K: Kernel, const ROWS: usize, const W: usize>(
    k: K,
    [mover, opponent, board]: [&[u64]; 3],
    out: &mut [u64],
) {
    call::<K, W>(
        k,
        (mover, opponent, out),
        #[inline(always)]
        move |mover, opponent| legal::flipping_squares::<K, ROWS, W>(k, mover, opponent, board),
    );
}

/// A new disc on `square`, and those that it flips.
#[inline(always)]
pub(super) fn changes<K: Kernel, const ROWS: usize, const W: usize>(
    k: K,
    mover: &[u64],
    opponent: &[u64],
    square: Square,
    out: &mut [u64],
) {
    call::<K, W>(
        k,
        (mover, opponent, out),
        #[inline(always)]
        move |mover, opponent| flips::changes::<K, ROWS, W>(k, mover, opponent, square),
    );
}

/// Gives the `changes` to the mover, and swaps the sides. Left to itself, the compiler would join
/// these vectors into wider ones, which slow the rest down on some processors.
#[inline(always)]
pub(crate) fn turn<K: Kernel>(k: K, [mover, opponent]: [&mut [u64]; 2], changes: &[u64]) {
    for quad in 0..changes.len() / 4 {
        let (own, other) = (load(k, mover, quad), load(k, opponent, quad));
        store(other.without(load(k, changes, quad)), mover, quad);
        store(own | load(k, changes, quad), opponent, quad);
    }
}

/// Past one vector, or with the checks of a debug build, a kernel is too large to gain from
/// inlining. Enabling the instruction set again makes it one function for its layout.
#[inline(always)]
fn call<K: Kernel, const W: usize>(
    k: K,
    (mover, opponent, out): (&[u64], &[u64], &mut [u64]),
    kernel: impl FnOnce(&[u64; W], &[u64; W]) -> [u64; W],
) {
    let (mover, opponent) = (&mover.as_chunks().0[0], &opponent.as_chunks().0[0]);
    let result = if const { W == 4 && !cfg!(debug_assertions) } {
        kernel(mover, opponent)
    } else {
        k.run_with(
            (mover, opponent, ()),
            #[inline(always)]
            move |mover, opponent, ()| kernel(mover, opponent),
        )
    };
    out[..W].copy_from_slice(&result);
}

#[inline(always)]
const fn stride(rows: usize) -> usize {
    Layout::of(rows).bit(Square::at(0, 1))
}

/// Column `a` of every row of a word.
#[inline(always)]
const fn first_column(rows: usize) -> u64 {
    u64::MAX / ((1 << stride(rows)) - 1)
}

#[inline(always)]
fn load<K: Kernel>(k: K, board: &[u64], quad: usize) -> K::Quad {
    k.quad(board.as_chunks().0[quad])
}

#[inline(always)]
fn store(vector: impl Vector, board: &mut [u64], quad: usize) {
    board[quad * 4..][..4].copy_from_slice(vector.words());
}

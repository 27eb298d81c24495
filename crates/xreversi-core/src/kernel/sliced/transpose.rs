//! Between bitboards and planes.

use alloc::vec;
use alloc::vec::Vec;

use super::grid::Grid;
use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::kernel::vector::{Kernel, Vector};

/// A bitboard for each lane, laid out for turning into a plane and back.
///
/// Each word of the bitboards has a matrix of 64 vectors. Lane `64 * w + i` keeps its word in
/// word `w` of vector `i`. Transposing makes vector `i` the plane's cell for bit `i`.
#[derive(Clone)]
pub(crate) struct BitboardBuffer<K: Kernel> {
    k: K,
    size: BoardSize,
    matrices: Vec<[K::Lanes; 64]>,
}

impl<K: Kernel> BitboardBuffer<K> {
    pub(crate) fn new(k: K, size: BoardSize) -> Self {
        let last_bit = Bitboard::full(size).iter().last().map_or(0, |last| size.layout().bit(last));
        Self { k, size, matrices: vec![[k.lanes(0); 64]; last_bit / 64 + 1] }
    }

    #[inline(always)]
    pub(crate) fn put<S: Size>(&mut self, lane: usize, set: &Bitboard<S>) {
        for (matrix, word) in self.matrices.iter_mut().zip(set.words.as_ref()) {
            matrix[lane % 64].words_mut()[lane / 64 % K::Lanes::WORDS] = *word;
        }
    }

    #[inline(always)]
    pub(crate) fn get<S: Size>(&self, lane: usize, size: S) -> Bitboard<S> {
        let mut set = Bitboard::empty(size);
        for (matrix, word) in self.matrices.iter().zip(set.words.as_mut()) {
            *word = matrix[lane % 64].words()[lane / 64 % K::Lanes::WORDS];
        }
        set
    }

    /// Writes at most a block of `sets` to a padded plane of the whole board. The lanes take them
    /// across the words of a vector first, and any lanes that are left hold anything.
    #[inline(always)]
    pub(crate) fn slice<S: Size>(
        &mut self,
        size: S,
        grid: &Grid,
        sets: &[S::Words],
        plane: &mut [K::Lanes],
    ) {
        let (k, len, is_direct) = (self.k, self.matrices.len(), has_no_gaps(size));
        let matrices =
            if is_direct { &mut plane.as_chunks_mut().0[..len] } else { &mut self.matrices };
        for (nth, matrix) in matrices.iter_mut().enumerate() {
            for (word, set) in K::Lanes::all_words_mut(matrix).iter_mut().zip(sets) {
                *word = set.as_ref()[nth];
            }
            transpose(k, matrix);
        }
        if !is_direct {
            let (cells, layout) = (self.matrices.as_flattened(), size.board_size().layout());
            for (cell, &square) in plane.iter_mut().zip(grid.squares()) {
                *cell = cells[layout.bit(square)];
            }
        }
    }

    /// The inverse of [`slice`](Self::slice), which spoils the plane.
    #[inline(always)]
    pub(crate) fn unslice<S: Size>(
        &mut self,
        size: S,
        grid: &Grid,
        plane: &mut [K::Lanes],
        sets: &mut [S::Words],
    ) {
        let matrices = if has_no_gaps(size) {
            let matrices = &mut plane.as_chunks_mut().0[..self.matrices.len()];
            matrices.as_flattened_mut()[size.squares()..].fill(self.k.lanes(0));
            matrices.iter_mut().for_each(|matrix| transpose(self.k, matrix));
            matrices
        } else {
            self.read_plane(grid, plane);
            &mut self.matrices
        };
        // Two words of a set are stored at once.
        let (pairs, rest) = matrices.as_chunks::<2>();
        for (nth, [low, high]) in pairs.iter().enumerate() {
            let words = K::Lanes::all_words(low).iter().zip(K::Lanes::all_words(high));
            for ((&low, &high), set) in words.zip(&mut *sets) {
                set.as_mut()[2 * nth..][..2].copy_from_slice(&[low, high]);
            }
        }
        for matrix in rest {
            for (&word, set) in K::Lanes::all_words(matrix).iter().zip(&mut *sets) {
                set.as_mut()[2 * pairs.len()] = word;
            }
        }
    }

    /// Writes the bitboards to `plane`, with the lanes outside `lanes` empty.
    #[inline(always)]
    pub(crate) fn write_plane(&mut self, grid: &Grid, lanes: K::Lanes, plane: &mut [K::Lanes]) {
        let (layout, mut transposed) = (self.size.layout(), usize::MAX);
        for (cell, &square) in plane.iter_mut().zip(grid.squares()) {
            let bit = layout.bit(square);
            let matrix = &mut self.matrices[bit / 64];
            if transposed != bit / 64 {
                transposed = bit / 64;
                transpose(self.k, matrix);
            }
            *cell = matrix[bit % 64] & lanes;
        }
    }

    /// Takes the bitboards from `plane`.
    #[inline(always)]
    pub(crate) fn read_plane(&mut self, grid: &Grid, plane: &[K::Lanes]) {
        let cells = self.matrices.as_flattened_mut();
        cells.fill(self.k.lanes(0));
        for (&cell, &square) in plane.iter().zip(grid.squares()) {
            cells[self.size.layout().bit(square)] = cell;
        }
        for matrix in &mut self.matrices {
            transpose(self.k, matrix);
        }
    }
}

/// Whether the bits of a bitboard are the cells of a plane.
#[inline(always)]
fn has_no_gaps(size: impl Size) -> bool {
    size.board_size().layout().has_no_gaps(size.side())
}

/// Transposes the 64x64 bits in each word of the vectors, by swapping ever smaller corners.
///
/// ```text
/// A B      A C
/// C D  ->  B D     then the same inside each of A, B, C and D
/// ```
///
/// Eight vectors at a time go through three sizes of corner, so that they stay in registers.
pub(super) fn transpose<K: Kernel>(k: K, matrix: &mut [K::Lanes; 64]) {
    k.run(
        #[inline(always)]
        || {
            for first in 0..8 {
                swap_corners::<K, 8>(k, &mut matrix[first..]);
            }
            for first in 0..8 {
                swap_corners::<K, 1>(k, &mut matrix[first * 8..]);
            }
        },
    );
}

/// Transposes the 8x8 bits in each byte of the vectors.
#[inline(always)]
pub(super) fn transpose_bytes<K: Kernel>(k: K, matrix: &mut [K::Lanes; 8]) {
    swap_corners::<K, 1>(k, matrix);
}

#[inline(always)]
fn swap_corners<K: Kernel, const STEP: usize>(k: K, matrix: &mut [K::Lanes]) {
    let mut rows = [k.lanes(0); 8];
    for i in 0..8 {
        rows[i] = matrix[i * STEP];
    }
    swap_rows(k, &mut rows, [0, 1, 2, 3], 4, 4 * STEP);
    swap_rows(k, &mut rows, [0, 1, 4, 5], 2, 2 * STEP);
    swap_rows(k, &mut rows, [0, 2, 4, 6], 1, STEP);
    for i in 0..8 {
        matrix[i * STEP] = rows[i];
    }
}

/// Swaps the high `width` bits of each block of the `tops` with the low bits of the row `apart`.
#[inline(always)]
fn swap_rows<K: Kernel>(
    k: K,
    rows: &mut [K::Lanes; 8],
    tops: [usize; 4],
    apart: usize,
    width: usize,
) {
    let (shift, low_halves) = (k.lanes(width as u64), k.lanes(u64::MAX / ((1 << width) + 1)));
    for &top in &tops {
        let bottom = top + apart;
        let differing = (rows[top].shr(shift) ^ rows[bottom]) & low_halves;
        (rows[top], rows[bottom]) = (rows[top] ^ differing.shl(shift), rows[bottom] ^ differing);
    }
}

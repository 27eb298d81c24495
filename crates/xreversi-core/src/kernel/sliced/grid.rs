//! The part of the board that the planes cover, and its lines.

use core::ops::Range;

use alloc::vec::Vec;

use crate::{Bitboard, BoardSize, Size, Square};

/// A row, column or diagonal of a grid: the cells `first + step * i` for `i` below `len`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) first: u16,
    pub(super) step: u8,
    pub(super) len: u8,
}

/// A rectangle of the board, its cells numbered row by row. Their number is even.
#[derive(Clone, Default)]
pub(super) struct Grid {
    columns: Range<usize>,
    rows: Range<usize>,
    squares: Vec<Square>,
    /// Unsafe code relies on every cell of every line being below `cells()`.
    lines: Vec<Line>,
    inner_cells: usize,
}

impl Grid {
    pub(super) fn whole(size: BoardSize) -> Self {
        let mut grid = Self::default();
        grid.cover(0..size.side(), 0..size.side());
        grid
    }

    /// Covers the squares within `margin` steps of the rectangle round `discs`.
    pub(super) fn surround<S: Size>(&mut self, discs: Bitboard<S>, margin: usize) {
        let side = discs.size().side();
        let span = |used: u32| {
            let (first, end) = (used.trailing_zeros() as usize, 32 - used.leading_zeros() as usize);
            first.min(end).saturating_sub(margin)..side.min(end + margin)
        };
        let (columns, rows) = discs.iter().fold((0, 0), |(columns, rows), square| {
            (columns | 1 << square.column(), rows | 1 << square.row())
        });
        let (mut columns, rows) = (span(columns), span(rows));
        if columns.len() * rows.len() % 2 == 1 {
            match columns.start {
                0 => columns.end += 1,
                _ => columns.start -= 1,
            }
        }
        if (&columns, &rows) != (&self.columns, &self.rows) {
            self.cover(columns, rows);
        }
    }

    fn cover(&mut self, columns: Range<usize>, rows: Range<usize>) {
        let (width, height) = (columns.len(), rows.len());
        self.squares.clear();
        for row in rows.clone() {
            self.squares.extend(columns.clone().map(|column| Square::at(column, row)));
        }
        (self.columns, self.rows) = (columns, rows);

        self.lines.clear();
        self.inner_cells = 0;
        let mut add = |first: usize, step: usize, len: usize| {
            // A flip takes three squares in line.
            if len >= 3 {
                assert!(first + step * (len - 1) < width * height);
                self.lines.push(Line { first: first as u16, step: step as u8, len: len as u8 });
                self.inner_cells += len - 2;
            }
        };
        (0..height).for_each(|row| add(row * width, 1, width));
        (0..width).for_each(|column| add(column, width, height));
        (1..height).rev().for_each(|row| add(row * width, width + 1, width.min(height - row)));
        (0..width).for_each(|column| add(column, width + 1, height.min(width - column)));
        (0..width).for_each(|column| add(column, width - 1, height.min(column + 1)));
        (1..height).for_each(|row| add((row + 1) * width - 1, width - 1, width.min(height - row)));
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> usize {
        self.squares.len()
    }

    /// The square of each cell.
    #[inline(always)]
    pub(super) fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[inline(always)]
    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The cells of all the lines but for their ends, a cell counting once for each line.
    #[inline(always)]
    pub(super) fn inner_cells(&self) -> usize {
        self.inner_cells
    }
}

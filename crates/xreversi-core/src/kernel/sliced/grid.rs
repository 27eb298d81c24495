//! The part of the board that the planes cover, and its lines.

use core::ops::Range;

use alloc::vec::Vec;

use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;

pub(super) const MAX_SIDE: usize = BoardSize::MAX.side();

/// The `width` cells from `first`, two at a time, which halves the cost of a loop over them.
#[inline(always)]
pub(super) fn pairs<T>(cells: &[T], first: usize, width: usize) -> &[[T; 2]] {
    &cells[first..].as_chunks().0[..width / 2]
}

#[inline(always)]
pub(super) fn pairs_mut<T>(cells: &mut [T], first: usize, width: usize) -> &mut [[T; 2]] {
    &mut cells[first..].as_chunks_mut().0[..width / 2]
}

/// The direction of a line, in the order of sweeping. The columns cover every cell, so they can
/// start a plane afresh, and the rows can finish it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Column,
    Diagonal,
    Row,
}

/// A line of a grid: the cells `first + step * i` for `i` below `len`. A row's step is 1.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    first: usize,
    step: usize,
    len: usize,
    pub(super) axis: Axis,
}

impl Line {
    #[inline(always)]
    pub(super) const fn column(side: usize, column: usize) -> Self {
        Self { first: column, step: side, len: side, axis: Axis::Column }
    }

    #[inline(always)]
    pub(super) const fn row(side: usize, row: usize) -> Self {
        Self { first: row * side, step: 1, len: side, axis: Axis::Row }
    }

    /// Diagonal `number` of a board, either way. Those too short for a flip are left out.
    pub(super) const fn diagonal(side: usize, number: usize) -> Self {
        // They start on a side edge, going up it, and then along the top.
        let (mirrored, nth) = (number >= Self::diagonals(side), number % Self::diagonals(side));
        let (row, column) = ((side - 3).saturating_sub(nth), nth.saturating_sub(side - 3));
        let len = side - row - column;
        let (column, step) =
            if mirrored { (side - 1 - column, side - 1) } else { (column, side + 1) };
        let first = row * side + column;
        assert!(len >= 3 && first + step * (len - 1) < side * side);
        Self { first, step, len, axis: Axis::Diagonal }
    }

    const fn diagonals(side: usize) -> usize {
        2 * side - 5
    }

    #[inline(always)]
    pub(super) fn cell(self, i: usize) -> usize {
        self.first + self.step * i
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.len
    }
}

/// A rectangle of the board, of at least 4x4, with even numbers of rows and columns.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Area {
    fn whole(side: usize) -> Self {
        Self { columns: 0..side, rows: 0..side }
    }

    /// The squares within `margin` steps, 2 or more, of the rectangle round `discs`.
    pub(crate) fn round<S: Size>(discs: Bitboard<S>, margin: u32) -> Self {
        let side = discs.size().side();
        if !Grid::is_for_large(discs.size().board_size()) {
            return Self::whole(side);
        }
        // The centre is counted in, so that there is a rectangle even with no discs.
        let (mut columns, mut rows) = (1u32 << (side / 2), 1u32 << (side / 2));
        for square in discs {
            (columns, rows) = (columns | 1 << square.column(), rows | 1 << square.row());
        }
        let [columns, rows] = [columns, rows].map(|used| {
            let first = used.trailing_zeros().saturating_sub(margin) as usize;
            let end = side.min((used.ilog2() + margin) as usize + 1);
            match (end - first) % 2 {
                odd if first == 0 => first..end + odd,
                odd => first - odd..end,
            }
        });
        Self { columns, rows }
    }
}

/// An area with its cells numbered row by row.
#[derive(Clone)]
pub(crate) struct Grid {
    area: Area,
    squares: Vec<Square>,
    /// Only a small board has them. Unsafe code relies on every cell being below `cells()`.
    lines: Vec<Line>,
    inner_cells: usize,
}

impl Grid {
    /// Whether the planes of this board outgrow the first-level cache. Then it is swept row by row,
    /// and not line by line.
    pub(crate) fn is_for_large(size: BoardSize) -> bool {
        size.side() > 10
    }

    pub(crate) fn whole(size: BoardSize) -> Self {
        let side = size.side();
        let mut lines = Vec::new();
        if !Self::is_for_large(size) {
            lines.extend((0..side).map(|column| Line::column(side, column)));
            lines.extend((0..2 * Line::diagonals(side)).map(|nth| Line::diagonal(side, nth)));
            lines.extend((0..side).map(|row| Line::row(side, row)));
        }
        let inner_cells = lines.iter().map(|line| line.len - 2).sum();
        Self { area: Area::whole(side), squares: Square::all(size).collect(), lines, inner_cells }
    }

    /// Covers another part of a large board.
    pub(crate) fn cover(&mut self, area: Area) {
        assert!(self.is_large());
        self.squares.clear();
        for row in area.rows.clone() {
            self.squares.extend(area.columns.clone().map(|column| Square::at(column, row)));
        }
        self.area = area;
    }

    #[inline(always)]
    pub(super) fn is_large(&self) -> bool {
        self.lines.is_empty()
    }

    /// The width and the height.
    #[inline(always)]
    pub(super) fn dimensions(&self) -> (usize, usize) {
        (self.area.columns.len(), self.area.rows.len())
    }

    #[inline(always)]
    pub(crate) fn area(&self) -> &Area {
        &self.area
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> usize {
        self.squares.len()
    }

    /// The square of each cell.
    #[inline(always)]
    pub(super) fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[cfg(debug_assertions)]
    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The cells of all the lines but for their ends, a cell counting once for each line.
    #[inline(always)]
    pub(super) fn inner_cells(&self) -> usize {
        self.inner_cells
    }
}

//! The part of the board that the planes cover, and its lines.

use core::ops::Range;

use alloc::vec::Vec;

use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;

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
    /// Line `number` of a rectangle of at least 3x3. Diagonals too short for a flip are left out.
    pub(super) const fn of(width: usize, height: usize, number: usize) -> Self {
        let diagonals = Self::diagonals(width, height);
        let (first, step, len, axis) = if number < width {
            (number, width, height, Axis::Column)
        } else if number < width + 2 * diagonals {
            // They start on a side edge, going up it, and then along the top.
            let (mirrored, nth) = (number - width >= diagonals, (number - width) % diagonals);
            let (row, column) = ((height - 3).saturating_sub(nth), nth.saturating_sub(height - 3));
            let len = if width - column < height - row { width - column } else { height - row };
            let (column, step) =
                if mirrored { (width - 1 - column, width - 1) } else { (column, width + 1) };
            (row * width + column, step, len, Axis::Diagonal)
        } else {
            ((number - width - 2 * diagonals) * width, 1, width, Axis::Row)
        };
        assert!(len >= 3 && first + step * (len - 1) < width * height);
        Self { first, step, len, axis }
    }

    const fn diagonals(width: usize, height: usize) -> usize {
        width + height - 5
    }

    #[inline(always)]
    pub(super) fn cell(self, i: usize) -> usize {
        self.first + self.step * i
    }

    #[inline(always)]
    pub(super) fn step(self) -> usize {
        self.step
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.len
    }
}

/// A rectangle of the board, of at least 3x3, with an even number of squares.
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
        if side <= 10 {
            return Self::whole(side);
        }
        // The centre is counted in, so that there is a rectangle even with no discs.
        let (mut columns, mut rows) = (1u32 << (side / 2), 1u32 << (side / 2));
        for square in discs {
            (columns, rows) = (columns | 1 << square.column(), rows | 1 << square.row());
        }
        let [mut columns, rows] = [columns, rows].map(|used| {
            let (first, last) =
                (used.trailing_zeros().saturating_sub(margin), used.ilog2() + margin);
            first as usize..side.min(last as usize + 1)
        });
        if columns.len() * rows.len() % 2 == 1 {
            match columns.start {
                0 => columns.end += 1,
                _ => columns.start -= 1,
            }
        }
        Self { columns, rows }
    }

    #[inline(always)]
    pub(super) fn dimensions(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }
}

/// An area with its cells numbered row by row.
#[derive(Clone)]
pub(crate) struct Grid {
    area: Area,
    squares: Vec<Square>,
    /// Unsafe code relies on every cell of every line being below `cells()`.
    lines: Vec<Line>,
    inner_cells: usize,
}

impl Grid {
    pub(crate) fn whole(size: BoardSize) -> Self {
        let area = Area::whole(size.side());
        let mut grid =
            Self { area: area.clone(), squares: Vec::new(), lines: Vec::new(), inner_cells: 0 };
        grid.cover(area);
        grid
    }

    pub(crate) fn cover(&mut self, area: Area) {
        let (width, height) = area.dimensions();
        self.squares.clear();
        for row in area.rows.clone() {
            self.squares.extend(area.columns.clone().map(|column| Square::at(column, row)));
        }
        let numbers = 0..width + 2 * Line::diagonals(width, height) + height;
        self.lines.clear();
        self.lines.extend(numbers.map(|number| Line::of(width, height, number)));
        self.inner_cells = self.lines.iter().map(|line| line.len - 2).sum();
        self.area = area;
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

//! Moving whole sets of squares: steps, neighbours, and the discs that can never flip.
//!
//! The words do not know where a board ends, so a result may have squares that are off it. But no
//! step wraps from one row into the next.
//!
//! In a debug build nothing here is inlined, or the frames of a recursive search would overflow its
//! stack.

use crate::board::direction::Direction;
use crate::board::words::Words;

impl<const W: usize> Words<W> {
    /// The squares on which a step to the east can land, and those on which one to the west can.
    const LANDINGS: [Self; 2] = [Self::without_column(0), Self::without_column(Self::STRIDE - 1)];

    const fn without_column(column: usize) -> Self {
        let (mut words, mut bit) = ([!0; W], column);
        while bit < 64 * W {
            words[bit / 64] ^= 1 << (bit % 64);
            bit += Self::STRIDE;
        }
        Self(words)
    }

    /// Each square, moved by one step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(self, direction: Direction) -> Self {
        let (row, [east, west]) = (Self::STRIDE, Self::LANDINGS);
        match direction {
            Direction::North => self.down(row),
            Direction::NorthEast => self.down(row - 1) & east,
            Direction::East => self.up(1) & east,
            Direction::SouthEast => self.up(row + 1) & east,
            Direction::South => self.up(row),
            Direction::SouthWest => self.up(row - 1) & west,
            Direction::West => self.down(1) & west,
            Direction::NorthWest => self.down(row + 1) & west,
        }
    }

    /// These squares, and those that touch them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn around(self) -> Self {
        let row = self | self.step(Direction::East) | self.step(Direction::West);
        row | row.step(Direction::North) | row.step(Direction::South)
    }

    /// The squares that touch one of these.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn neighbors(self) -> Self {
        let beside = self.step(Direction::East) | self.step(Direction::West);
        let row = self | beside;
        beside | row.step(Direction::North) | row.step(Direction::South)
    }

    /// Those of these discs, all of one colour, that are found never to flip.
    ///
    /// A disc is safe along an axis if that line is full, or if beside it lies the rim or a stable
    /// disc of its own colour. It is stable if it is safe along all four.
    ///
    /// ```text
    /// S S S x -     S stable, from the corner outwards
    /// S S x o -     x could still flip, along a diagonal or its row
    /// S o - - -
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stable(self, empty: Self, board: Self) -> Self {
        use Direction::{East, South, SouthEast, SouthWest};
        // The axes are written out, since only constant directions make constant shifts.
        let safe = [
            empty.safe_along(East, board),
            empty.safe_along(South, board),
            empty.safe_along(SouthEast, board),
            empty.safe_along(SouthWest, board),
        ];
        let mut stable = Self::NONE;
        loop {
            let more = self
                & (safe[0] | stable.both_ways(East))
                & (safe[1] | stable.both_ways(South))
                & (safe[2] | stable.both_ways(SouthEast))
                & (safe[3] | stable.both_ways(SouthWest));
            if more == stable {
                return stable;
            }
            stable = more;
        }
    }

    /// The squares beside these along an axis. One that wraps lands on the rim, which is safe anyway.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn both_ways(self, axis: Direction) -> Self {
        self.slide(axis, 1) | self.slide(axis.opposite(), 1)
    }

    /// The squares at the end of their line along this axis, or on one with none of these empty squares.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn safe_along(self, axis: Direction, board: Self) -> Self {
        let (all, back) = (Self([!0; W]), axis.opposite());
        let (mut open, mut ahead, mut behind) = (self, all.step(axis), all.step(back));
        // The empty squares spread along their lines, in steps that double.
        macro_rules! spread {
            ($($steps:literal),*) => {$(
                if $steps < Self::STRIDE {
                    open = open | (open.slide(axis, $steps) & ahead) | (open.slide(back, $steps) & behind);
                    (ahead, behind) = (ahead & ahead.slide(axis, $steps), behind & behind.slide(back, $steps));
                }
            )*};
        }
        spread!(1, 2, 4, 8, 16);
        let _ = (ahead, behind);
        board - (open & board.step(axis) & board.step(back))
    }

    /// Moves the bits as far as these steps would, and lets them wrap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide(self, direction: Direction, steps: usize) -> Self {
        let (column, row) = direction.offset();
        let bits = (row * Self::STRIDE as isize + column) * steps as isize;
        let (words, rest) = (bits.unsigned_abs() / 64, bits.unsigned_abs() % 64);
        let mut moved = Self::NONE;
        for w in 0..W.saturating_sub(words) {
            let (to, from) = if bits > 0 { (w + words, w) } else { (w, w + words) };
            moved.0[to] = self.0[from];
        }
        match rest {
            0 => moved,
            _ if bits > 0 => moved.up(rest),
            _ => moved.down(rest),
        }
    }
}

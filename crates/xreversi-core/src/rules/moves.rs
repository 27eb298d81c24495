//! One move, and the legal moves of a position.

use core::fmt;
use core::iter::FusedIterator;
use core::str::FromStr;

use crate::board::bitboard::{Bitboard, Squares};
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::text::ParseError;

/// A move: a disc placed on a square, or a pass, which is legal only when forced.
///
/// ```
/// use xreversi_core::{Move, S8};
///
/// let f5: Move = "F5".parse()?;
/// assert_eq!(f5.index(S8), Some(37));
/// assert_eq!("pa".parse(), Ok(Move::Pass));
/// assert_eq!(Move::Pass.index(S8), Some(64));
/// # Ok::<(), xreversi_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Place a disc on the square.
    Place(Square),
    /// Forfeit the turn.
    Pass,
}

impl Move {
    /// The ways in which programs write a pass, longest first.
    pub(crate) const PASS_NAMES: [&str; 4] = ["pass", "pa", "ps", "--"];

    /// The square on which a disc is placed, or `None` for a pass.
    #[inline]
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }

    /// A fixed number for the move, for the output of a policy network: the squares row by row
    /// from `a1`, then the pass. `None` if the square is off the board.
    #[inline]
    pub fn index<S: Size>(self, size: S) -> Option<usize> {
        match self {
            Self::Place(square) => square.index(size),
            Self::Pass => Some(size.squares()),
        }
    }

    /// The move with this [`index`](Self::index), or `None` if it is past the pass.
    #[inline]
    pub fn from_index<S: Size>(index: usize, size: S) -> Option<Self> {
        if index == size.squares() {
            Some(Self::Pass)
        } else {
            Square::from_index(index, size).map(Self::Place)
        }
    }

    /// The same move on the transformed board. A pass stays a pass.
    #[must_use]
    pub fn transformed<S: Size>(self, symmetry: Symmetry, size: S) -> Self {
        self.square().map_or(self, |square| square.transformed(symmetry, size).into())
    }
}

impl From<Square> for Move {
    #[inline]
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

/// Writes `f5` or `pass`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// Reads a square, or one of `pass`, `pa`, `ps` and `--`, in any case.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim();
        if let Some(square) = Square::from_name(name.as_bytes()) {
            Ok(Self::Place(square))
        } else if Self::PASS_NAMES.iter().any(|pass| name.eq_ignore_ascii_case(pass)) {
            Ok(Self::Pass)
        } else {
            Err(ParseError::new(text, "a move: a square like f5, or pass"))
        }
    }
}

/// The legal moves of a position, in row order: some squares, or [`Move::Pass`] alone when it is
/// forced, or nothing when the game is over. It does not allocate.
///
/// ```
/// use xreversi_core::{Position, S8};
///
/// let moves = Position::new(S8).legal_moves();
/// let names: Vec<String> = moves.iter().map(|m| m.to_string()).collect();
/// assert_eq!(names, ["d3", "c4", "f5", "e6"]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moves<S: Size = BoardSize> {
    squares: Bitboard<S>,
    /// Counted by the kernel, which has a popcount instruction where the caller may not.
    /// One move and no square is the pass.
    len: usize,
}

impl<S: Size> Moves<S> {
    /// `can_pass` is asked only when there is no square to play on.
    #[inline(always)]
    pub(crate) fn new(squares: Bitboard<S>, can_pass: impl FnOnce() -> bool) -> Self {
        match squares.len() {
            0 => Self { squares: Bitboard::empty(squares.size), len: can_pass().into() },
            len => Self { squares, len },
        }
    }

    /// `len` is the number of `squares`, and is not 0.
    #[inline(always)]
    pub(crate) fn counted(squares: Bitboard<S>, len: usize) -> Self {
        Self { squares, len }
    }

    /// The number of moves. A forced pass is one.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no move, not even a pass: the game is over.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `m` is one of the moves.
    #[inline]
    pub fn contains(&self, m: Move) -> bool {
        match m {
            Move::Place(square) => self.squares.contains(square),
            Move::Pass => self.len == 1 && self.squares.is_empty(),
        }
    }

    /// The squares on which a disc may be placed.
    #[inline]
    pub fn squares(&self) -> Bitboard<S> {
        self.squares
    }

    /// The moves, in row order.
    #[inline]
    pub fn iter(&self) -> MovesIter<S> {
        MovesIter { squares: self.squares.iter(), left: self.len }
    }
}

impl<S: Size> fmt::Debug for Moves<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<S: Size> IntoIterator for Moves<S> {
    type Item = Move;
    type IntoIter = MovesIter<S>;

    #[inline]
    fn into_iter(self) -> MovesIter<S> {
        self.iter()
    }
}

impl<S: Size> IntoIterator for &Moves<S> {
    type Item = Move;
    type IntoIter = MovesIter<S>;

    #[inline]
    fn into_iter(self) -> MovesIter<S> {
        self.iter()
    }
}

/// An iterator over [`Moves`].
#[derive(Clone, Debug)]
pub struct MovesIter<S: Size = BoardSize> {
    squares: Squares<S>,
    left: usize,
}

impl<S: Size> Iterator for MovesIter<S> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        Some(self.squares.next().map_or(Move::Pass, Move::Place))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }

    /// Tells the pass apart once, so that the loop over the squares need not ask each time.
    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(mut self, start: B, mut add: F) -> B {
        match self.squares.clone().next() {
            Some(_) => self.squares.fold(start, |sum, square| add(sum, Move::Place(square))),
            None => match self.next() {
                Some(pass) => add(start, pass),
                None => start,
            },
        }
    }
}

impl<S: Size> ExactSizeIterator for MovesIter<S> {}
impl<S: Size> FusedIterator for MovesIter<S> {}

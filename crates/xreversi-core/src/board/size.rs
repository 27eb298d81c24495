//! Board sizes, known at compile time or at run time.

use core::fmt::{self, Debug};
use core::hash::Hash;
use core::str::FromStr;

use alloc::string::{String, ToString};

use crate::board::layout::{self, Layout};
use crate::board::square::Square;
use crate::board::words::{SquareSet, Words};
use crate::text::Quoted;

/// The size of a board: a marker from [`S4`] to [`S26`], or a run-time [`BoardSize`].
///
/// Code that is generic over `Size` serves both. With a marker, the compiler knows the size and
/// a position takes no more room than it needs. This trait is sealed.
///
/// ```
/// use xreversi_core::{BoardSize, Position, S20, Size};
///
/// fn empty_squares<S: Size>(size: S) -> usize {
///     Position::new(size).empty_squares().len()
/// }
/// assert_eq!(empty_squares(S20), 396);
/// assert_eq!(empty_squares(BoardSize::new(12)?), 140);
/// # Ok::<(), xreversi_core::SizeError>(())
/// ```
pub trait Size: Copy + Eq + Hash + Debug + Send + Sync + 'static + sealed::Sealed {
    /// The same size as a run-time value.
    fn board_size(self) -> BoardSize;

    /// The number of squares along one side.
    #[inline(always)]
    fn side(self) -> usize {
        self.board_size().side()
    }

    /// The number of squares on the board.
    #[inline(always)]
    fn squares(self) -> usize {
        self.board_size().squares()
    }

    /// Whether `square` is on the board.
    #[inline(always)]
    fn contains(self, square: Square) -> bool {
        square.column() < self.side() && square.row() < self.side()
    }
}

pub(crate) mod sealed {
    use super::*;

    pub trait Sealed: Sized {
        /// The storage of one bitboard.
        type Words: SquareSet;
        /// The side, if the type fixes it.
        const FIXED_SIDE: Option<usize>;

        fn from_board_size(size: BoardSize) -> Option<Self>;
    }
}

/// A board size chosen at run time: any even number from 4 to 26.
///
/// ```
/// use xreversi_core::BoardSize;
///
/// assert_eq!(BoardSize::new(10)?.squares(), 100);
/// assert_eq!("16x16".parse::<BoardSize>()?.side(), 16);
/// assert!(BoardSize::new(9).is_err());
/// # Ok::<(), xreversi_core::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardSize(u8);

impl BoardSize {
    /// The usual board, 8x8.
    pub const STANDARD: Self = Self(8);
    /// The smallest board, 4x4.
    pub const MIN: Self = Self(4);
    /// The largest board, 26x26: columns are letters.
    pub const MAX: Self = Self(26);

    /// A board with `side` squares along each side.
    ///
    /// # Errors
    ///
    /// If `side` is odd, below 4 or above 26.
    pub fn new(side: usize) -> Result<Self, SizeError> {
        if !(Self::MIN.side()..=Self::MAX.side()).contains(&side) {
            Err(SizeError(SizeFault::OutOfRange(side)))
        } else if side % 2 == 1 {
            Err(SizeError(SizeFault::Odd(side)))
        } else {
            Ok(Self(side as u8))
        }
    }

    /// Every size, from the smallest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (Self::MIN.0..=Self::MAX.0).step_by(2).map(Self)
    }

    /// The board that has this many squares, if there is one.
    pub fn with_squares(squares: usize) -> Option<Self> {
        Self::new(squares.isqrt()).ok().filter(|size| size.squares() == squares)
    }

    /// The number of squares along one side.
    #[inline(always)]
    pub const fn side(self) -> usize {
        self.0 as usize
    }

    /// The number of squares on the board.
    #[inline(always)]
    pub const fn squares(self) -> usize {
        self.side() * self.side()
    }

    /// The four centre squares, in row order.
    pub const fn center(self) -> [Square; 4] {
        let (near, far) = (self.side() / 2 - 1, self.side() / 2);
        [Square::at(near, near), Square::at(far, near), Square::at(near, far), Square::at(far, far)]
    }

    #[inline(always)]
    pub(crate) const fn layout(self) -> Layout {
        Layout::of(self.side())
    }
}

impl Default for BoardSize {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Size for BoardSize {
    #[inline(always)]
    fn board_size(self) -> BoardSize {
        self
    }
}

impl sealed::Sealed for BoardSize {
    type Words = Words<{ layout::MAX_WORDS }>;
    const FIXED_SIDE: Option<usize> = None;

    fn from_board_size(size: BoardSize) -> Option<Self> {
        Some(size)
    }
}

/// Writes `8x8`.
impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{0}x{0}", self.0))
    }
}

/// Reads `8` or `8x8`.
impl FromStr for BoardSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse::<usize>()) {
            (Ok(width), Ok(height)) if width == height => Self::new(width),
            (Ok(width), Ok(height)) => Err(SizeError(SizeFault::NotSquare(width, height))),
            _ => Err(SizeError(SizeFault::Unreadable(Quoted(text).to_string()))),
        }
    }
}

/// A board size that the game does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SizeError(SizeFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum SizeFault {
    #[error("board size {0} is odd; sizes are the even numbers from 4 to 26")]
    Odd(usize),
    #[error("board size {0} is out of range; sizes are the even numbers from 4 to 26")]
    OutOfRange(usize),
    #[error("a {0}x{1} board is not square")]
    NotSquare(usize, usize),
    #[error("{0} is not a board size; sizes are the even numbers from 4 to 26")]
    Unreadable(String),
}

macro_rules! markers {
    ($($name:ident $side:literal),*) => {$(
        #[doc = concat!("The ", $side, "x", $side, " board, as a compile-time [`Size`].")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl Size for $name {
            #[inline(always)]
            fn board_size(self) -> BoardSize {
                BoardSize($side)
            }
        }

        impl sealed::Sealed for $name {
            type Words = Words<{ Layout::of($side).words() }>;
            const FIXED_SIDE: Option<usize> = Some($side);

            fn from_board_size(size: BoardSize) -> Option<Self> {
                (size.0 == $side).then_some(Self)
            }
        }

        impl From<$name> for BoardSize {
            fn from(size: $name) -> Self {
                size.board_size()
            }
        }
    )*};
}

markers!(S4 4, S6 6, S8 8, S10 10, S12 12, S14 14, S16 16, S18 18, S20 20, S22 22, S24 24, S26 26);

/// Turns a run-time size into a compile-time one, once, outside a hot loop.
///
/// Given a [`BoardSize`], the body gets its marker. Given a [`Position`](crate::Position), the
/// body gets the same position with a marker for its size. The body is compiled for each of the
/// twelve sizes, so it is best kept to one call of a generic function.
///
/// ```
/// use xreversi_core::{BoardSize, Position, Size, with_size};
///
/// fn mobility<S: Size>(position: Position<S>) -> usize {
///     position.legal_squares().len()
/// }
///
/// let size = BoardSize::new(16)?;
/// assert_eq!(with_size!(size, |size| mobility(Position::new(size))), 4);
///
/// let position = Position::new(size);
/// assert_eq!(with_size!(position, |position| mobility(position)), 4);
/// # Ok::<(), xreversi_core::SizeError>(())
/// ```
#[macro_export]
macro_rules! with_size {
    ($value:expr, |$name:pat_param| $body:expr $(,)?) => {
        $crate::with_size!(@ $value, $name, $body;
            4 S4, 6 S6, 8 S8, 10 S10, 12 S12, 14 S14, 16 S16, 18 S18, 20 S20, 22 S22, 24 S24, _ S26)
    };
    (@ $value:expr, $name:pat_param, $body:expr; $($side:tt $marker:ident),*) => {{
        use $crate::hot::AnySize as _;
        let value = &$value;
        match value.__side() {
            $($side => {
                let $name = value.__fixed($crate::$marker);
                $body
            })*
        }
    }};
}

/// Evaluates the body with a fixed size on the four usual boards, and with the run-time size on the
/// others. Fixing all twelve would more than double the code.
macro_rules! with_usual_size {
    ($board:expr, |$size:ident| $body:expr) => {
        $crate::board::size::with_usual_size!(@ $board, $size, $body; 8 S8, 10 S10, 16 S16, 20 S20)
    };
    (@ $board:expr, $size:ident, $body:expr; $($side:literal $marker:ident),*) => {
        match $board.side() {
            $($side => {
                let $size = $crate::board::size::$marker;
                $body
            })*
            _ => {
                let $size = $board;
                $body
            }
        }
    };
}

pub(crate) use with_usual_size;

//! What [`with_size`](crate::with_size) expands to.

use crate::board::size::{BoardSize, Size};
use crate::rules::position::Position;

/// A value whose size can be fixed at compile time. The macro brings this trait into the scope of
/// its caller's code, so the methods have names that clash with nothing there.
pub trait AnySize {
    /// The value with a marker for its size.
    type Fixed<T: Size>;

    /// The number of squares along one side.
    fn __side(&self) -> usize;

    /// `size` is the value's own board.
    fn __fixed<T: Size>(&self, size: T) -> Self::Fixed<T>;
}

impl AnySize for BoardSize {
    type Fixed<T: Size> = T;

    fn __side(&self) -> usize {
        self.side()
    }

    fn __fixed<T: Size>(&self, size: T) -> T {
        size
    }
}

impl<S: Size> AnySize for Position<S> {
    type Fixed<T: Size> = Position<T>;

    fn __side(&self) -> usize {
        self.size().side()
    }

    fn __fixed<T: Size>(&self, size: T) -> Position<T> {
        self.to_size(size).unwrap_or_else(|| Position::empty(size))
    }
}

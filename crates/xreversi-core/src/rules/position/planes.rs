//! A position as input for a neural network.

use crate::board::size::Size;
use crate::rules::position::Position;

impl<S: Size> Position<S> {
    /// Writes three planes to `out`: the mover's discs, the opponent's, and the legal squares.
    /// Each has a 1 or a 0 for every square, in the order of [`Square::index`](crate::Square::index).
    ///
    /// ```
    /// use xreversi_core::{Position, S10};
    ///
    /// let mut planes = [0.0f32; 3 * 100];
    /// Position::new(S10).write_planes(&mut planes)?;
    /// assert_eq!(planes[200..].iter().sum::<f32>(), 4.0);
    /// # Ok::<(), xreversi_core::PlanesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` is not exactly three times as long as the board has squares. It is left as it was.
    pub fn write_planes<T: From<bool>>(&self, out: &mut [T]) -> Result<(), PlanesError> {
        let (side, squares) = (self.size().side(), self.size().squares());
        if out.len() != 3 * squares {
            return Err(PlanesError { needed: 3 * squares, given: out.len() });
        }
        out.fill_with(|| T::from(false));
        let sets = [self.mover_discs(), self.opponent_discs(), self.legal_squares()];
        for (plane, set) in out.chunks_exact_mut(squares).zip(sets) {
            for square in set {
                plane[square.row() * side + square.column()] = T::from(true);
            }
        }
        Ok(())
    }
}

/// A slice of the wrong length for [`Position::write_planes`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("three planes of this board take {needed} values, but the slice has {given}")]
pub struct PlanesError {
    needed: usize,
    given: usize,
}

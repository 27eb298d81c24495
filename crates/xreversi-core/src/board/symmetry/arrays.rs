//! Turning the arrays that a network is trained on.

use crate::board::size::{BoardSize, Size};
use crate::board::symmetry::Symmetry;

impl Symmetry {
    /// Turns planes, masks and policies in place, to make more training data of them.
    ///
    /// A plane has a value for each square, as from
    /// [`write_planes`](crate::Position::write_planes). A mask or a policy has one for each
    /// [`Move::index`](crate::Move::index), and its pass stays last. Each slice may hold any
    /// number, or none.
    ///
    /// ```
    /// use xreversi_core::{Position, S4, Symmetry};
    ///
    /// let (mut planes, mut mask, mut policy) = ([0u8; 3 * 16], [false; 17], [0.0f32; 17]);
    /// Position::new(S4).write_planes(&mut planes)?;
    /// (mask[1], policy[1]) = (true, 1.0); // b1
    /// Symmetry::Rotate90.transform_arrays(S4, &mut planes, &mut mask, &mut policy)?;
    /// assert_eq!((planes[2 * 16 + 7], mask[7], policy[7]), (1, true, 1.0)); // d2
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a slice does not hold a whole number of them. Nothing is changed.
    pub fn transform_arrays<T, M, P>(
        self,
        size: impl Size,
        planes: &mut [T],
        masks: &mut [M],
        policies: &mut [P],
    ) -> Result<(), ShapeError> {
        let (size, squares) = (size.board_size(), size.squares());
        let shapes = [
            ("plane", planes.len(), squares),
            ("mask", masks.len(), squares + 1),
            ("policy", policies.len(), squares + 1),
        ];
        if let Some(&(name, given, each)) = shapes.iter().find(|(_, given, each)| given % each != 0)
        {
            return Err(ShapeError { name, size, each, given });
        }
        self.transform_each(size, planes, squares);
        self.transform_each(size, masks, squares + 1);
        self.transform_each(size, policies, squares + 1);
        Ok(())
    }

    /// Turns the board that starts every `stride` values.
    #[inline]
    fn transform_each<T>(self, size: BoardSize, values: &mut [T], stride: usize) {
        let (side, reflections) = (size.side(), self.reflections());
        for values in values.chunks_exact_mut(stride) {
            let board = &mut values[..side * side];
            if reflections.transpose {
                for row in 1..side {
                    (0..row)
                        .for_each(|column| board.swap(row * side + column, column * side + row));
                }
            }
            // Reversing it all mirrors it both ways.
            if reflections.top_bottom {
                board.reverse();
            }
            if reflections.left_right != reflections.top_bottom {
                board.chunks_exact_mut(side).for_each(<[T]>::reverse);
            }
        }
    }
}

/// A slice of the wrong length for [`Symmetry::transform_arrays`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {name} on {size} takes {each} values, and {given} is not a multiple of that")]
pub struct ShapeError {
    name: &'static str,
    size: BoardSize,
    each: usize,
    given: usize,
}

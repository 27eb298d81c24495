//! The eight ways to turn the board onto itself.

pub(crate) mod arrays;
mod bits;

use bits::Reflections;

use crate::board::bitboard::Bitboard;
use crate::board::size::Size;
use crate::board::square::Square;

/// A rotation or reflection of the board. The rules are the same under all eight.
///
/// ```
/// use xreversi_core::{Move, Position, S8, Symmetry};
///
/// let (position, m) = (Position::new(S8), "f5".parse::<Move>()?);
/// for symmetry in Symmetry::ALL {
///     let turned = position.transformed(symmetry).after(m.transformed(symmetry, S8))?;
///     assert_eq!(turned, position.after(m)?.transformed(symmetry));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Symmetry {
    /// Leaves the board as it is.
    #[default]
    Identity,
    /// A quarter turn clockwise: `a1` goes to the top right.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise: `a1` goes to the bottom left.
    Rotate270,
    /// Swaps left and right.
    MirrorLeftRight,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Reflects in the diagonal through `a1`, so that rows become columns.
    Transpose,
    /// Reflects in the diagonal through the top right corner.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::MirrorLeftRight,
        Self::MirrorTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            own_inverse => own_inverse,
        }
    }

    #[inline(always)]
    const fn reflections(self) -> Reflections {
        use Symmetry::*;
        Reflections {
            transpose: matches!(self, Rotate90 | Rotate270 | Transpose | AntiTranspose),
            left_right: matches!(self, Rotate90 | Rotate180 | MirrorLeftRight | AntiTranspose),
            top_bottom: matches!(self, Rotate180 | Rotate270 | MirrorTopBottom | AntiTranspose),
        }
    }
}

impl Square {
    /// Where `symmetry` takes the square. One that is off the board stays where it is.
    #[must_use]
    pub fn transformed<S: Size>(self, symmetry: Symmetry, size: S) -> Self {
        if !size.contains(self) {
            return self;
        }
        let (left, top) = (self.column(), self.row());
        let (right, bottom) = (size.side() - 1 - left, size.side() - 1 - top);
        match symmetry {
            Symmetry::Identity => self,
            Symmetry::Rotate90 => Self::at(bottom, left),
            Symmetry::Rotate180 => Self::at(right, bottom),
            Symmetry::Rotate270 => Self::at(top, right),
            Symmetry::MirrorLeftRight => Self::at(right, top),
            Symmetry::MirrorTopBottom => Self::at(left, bottom),
            Symmetry::Transpose => Self::at(top, left),
            Symmetry::AntiTranspose => Self::at(bottom, right),
        }
    }
}

impl<S: Size> Bitboard<S> {
    /// The same squares on the transformed board.
    #[inline]
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut set = *self;
        symmetry.reflections().apply(self.size.side(), set.words.as_mut());
        set
    }

    /// The set under each of [`Symmetry::ALL`], by seven reflections in all.
    #[inline(always)]
    pub(crate) fn images(&self) -> [Self; 8] {
        let transposed = self.transformed(Symmetry::Transpose);
        let mirrored = self.transformed(Symmetry::MirrorLeftRight);
        let rotated = transposed.transformed(Symmetry::MirrorLeftRight);
        let flipped = |set: Self| set.transformed(Symmetry::MirrorTopBottom);
        [
            *self,
            rotated,
            flipped(mirrored),
            flipped(transposed),
            mirrored,
            flipped(*self),
            transposed,
            flipped(rotated),
        ]
    }
}

//! Handicaps, which change who wins and nothing else.

use core::fmt;

use crate::board::color::Color;
use crate::board::size::BoardSize;
use crate::rules::par::Par;

/// A lead that the stronger side needs in order to win. With less, it loses: there is no draw.
///
/// The lead is counted in discs on the board, with the empty squares going to nobody.
///
/// ```
/// use xreversi_core::{Color, Handicap};
///
/// let handicap = Handicap::must_win_by(Color::Black, 5);
/// assert_eq!(handicap.winner(34, 30), Color::White);
/// assert_eq!(handicap.winner(35, 29), Color::Black);
/// assert_eq!(Handicap::wins_ties(Color::White), Handicap::must_win_by(Color::Black, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handicap {
    stronger: Color,
    margin: u32,
}

impl Handicap {
    /// `stronger` wins with a lead of `margin` discs or more, and loses otherwise.
    ///
    /// A game refuses a margin of 0, or one above its number of squares.
    pub const fn must_win_by(stronger: Color, margin: u32) -> Self {
        Self { stronger, margin }
    }

    /// `weaker` wins a tie: the other side must win by one disc.
    pub fn wins_ties(weaker: Color) -> Self {
        Self::must_win_by(!weaker, 1)
    }

    /// The side that needs the lead.
    pub const fn stronger(self) -> Color {
        self.stronger
    }

    /// The lead that it needs.
    pub const fn margin(self) -> u32 {
        self.margin
    }

    /// Who wins a game that ends with these discs on the board.
    pub fn winner(self, black: u32, white: u32) -> Color {
        let result = self.par(Color::Black).result(i64::from(black) - i64::from(white));
        if result.is_gt() { Color::Black } else { Color::White }
    }

    /// The lead at which the game is even for `color`.
    #[inline]
    pub(crate) fn par(self, color: Color) -> Par {
        let par = Par::must_win_by(self.margin);
        if color == self.stronger { par } else { par.for_opponent() }
    }

    pub(crate) fn check(self, size: BoardSize) -> Result<(), HandicapError> {
        let possible = (1..=size.squares() as u32).contains(&self.margin);
        if possible { Ok(()) } else { Err(HandicapError { margin: self.margin, size }) }
    }
}

/// Writes `black must win by 5` or `white wins ties`.
impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.margin {
            1 => write!(f, "{} wins ties", !self.stronger),
            margin => write!(f, "{} must win by {margin}", self.stronger),
        }
    }
}

/// A [`Handicap`] that is impossible on the board of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a handicap of {margin} discs is impossible; on {size} it is from 1 to {most}",
    most = size.squares()
)]
pub struct HandicapError {
    margin: u32,
    size: BoardSize,
}

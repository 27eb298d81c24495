//! The two sides.

use core::fmt;
use core::ops::Not;
use core::str::FromStr;

use crate::text::ParseError;

/// A side of the game. Black moves first.
///
/// The discs of the 1888 game were blue and yellow, so those names are read too: blue is black
/// and yellow is white.
///
/// ```
/// use xreversi_core::Color;
///
/// assert_eq!(!Color::Black, Color::White);
/// assert_eq!("yellow".parse(), Ok(Color::White));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Color {
    /// The first player: `X` in a position line.
    Black,
    /// The second player: `O` in a position line.
    White,
}

impl Color {
    /// Both colours, black first.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];
}

/// The other colour.
impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// Writes `black` or `white`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// Reads `black`, `blue`, `white` or `yellow`, in any case.
impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is = |name: &str| text.trim().eq_ignore_ascii_case(name);
        if is("black") || is("blue") {
            Ok(Self::Black)
        } else if is("white") || is("yellow") {
            Ok(Self::White)
        } else {
            Err(ParseError::new(text, "a colour: black (or blue), or white (or yellow)"))
        }
    }
}

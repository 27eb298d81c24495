//! The result of a finished game, and the two ways to score it.

use core::cmp::Ordering;
use core::fmt;

use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::rules::handicap::Handicap;
use crate::rules::par::Par;
use crate::rules::position::Position;

/// How a lead is counted when a game ends with empty squares.
///
/// ```
/// use xreversi_core::{Position, Scoring};
///
/// let end: Position = "XXX- ---- ---- ---- X".parse()?;
/// assert_eq!(end.score(Scoring::DiscsOnBoard), 3);
/// assert_eq!(end.score(Scoring::EmptiesToWinner), 16);
/// # Ok::<(), xreversi_core::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Scoring {
    /// The difference in discs, as the rules count it.
    DiscsOnBoard,
    /// The empty squares go to the side with more discs, as tournaments and solvers count. A
    /// draw stays 0.
    EmptiesToWinner,
}

impl Scoring {
    #[inline]
    pub(crate) fn score(self, lead: i32, empties: i32) -> i32 {
        match self {
            Self::DiscsOnBoard => lead,
            Self::EmptiesToWinner => Par::EVEN.final_lead(lead, empties),
        }
    }
}

/// How a game ended.
///
/// ```
/// use xreversi_core::{Color, Game, Scoring};
///
/// let outcome = "c4c5f6d3c2c3c6d2d1".parse::<Game>()?.outcome().unwrap();
/// assert_eq!(outcome.winner(), Some(Color::Black));
/// assert_eq!(outcome.score(Color::Black, Scoring::DiscsOnBoard), 13);
/// assert_eq!(outcome.score(Color::Black, Scoring::EmptiesToWinner), 64);
/// assert_eq!(outcome.to_string(), "black wins 13-0");
/// # Ok::<(), xreversi_core::TranscriptError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub(crate) size: BoardSize,
    pub(crate) black: u32,
    pub(crate) white: u32,
    pub(crate) handicap: Option<Handicap>,
}

impl Outcome {
    #[inline(always)]
    pub(crate) fn new<S: Size>(end: &Position<S>, handicap: Option<Handicap>) -> Self {
        let counts = [end.mover_discs().len() as u32, end.opponent_discs().len() as u32];
        let (black, white) = (counts[end.to_move() as usize], counts[!end.to_move() as usize]);
        Self { size: end.size().board_size(), black, white, handicap }
    }

    /// The winner, the handicap counted, or `None` for a draw.
    #[inline]
    pub fn winner(&self) -> Option<Color> {
        let par = self.handicap.map_or(Par::EVEN, |handicap| handicap.par(Color::Black));
        match par.result(i64::from(self.black) - i64::from(self.white)) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Equal => None,
            Ordering::Less => Some(Color::White),
        }
    }

    /// The discs of one colour on the final board.
    pub fn count(&self, color: Color) -> u32 {
        match color {
            Color::Black => self.black,
            Color::White => self.white,
        }
    }

    /// The squares left empty: 0 if the game ended on a full board, and more if it ended because
    /// both sides had to pass.
    pub fn empties(&self) -> u32 {
        self.size.squares() as u32 - self.black - self.white
    }

    /// The lead of `color`, which no handicap changes.
    pub fn score(&self, color: Color, scoring: Scoring) -> i32 {
        let (own, other) = (self.count(color) as i32, self.count(!color) as i32);
        scoring.score(own - other, self.empties() as i32)
    }
}

/// Writes `black wins 40-24` or `draw 32-32`, the winner's discs first, and names a handicap.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => {
                write!(f, "{winner} wins {}-{}", self.count(winner), self.count(!winner))?
            }
            None => write!(f, "draw {}-{}", self.black, self.white)?,
        }
        if let Some(handicap) = self.handicap {
            write!(f, " ({handicap})")?;
        }
        Ok(())
    }
}

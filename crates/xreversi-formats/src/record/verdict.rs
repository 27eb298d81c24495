//! The result of a game, as a record has it.

use std::fmt;

use xreversi_core::{Color, Game, Scoring};

/// The result of a game. One that a record states need not follow from the moves: a game may stop early, or
/// count a komi, so ask the [`Game`] whether it is over.
///
/// ```
/// use xreversi_core::Color;
/// use xreversi_formats::{Ending, Record, Verdict};
///
/// let record: Record = "(;GM[2]RE[B+R];B[fe])".parse()?;
/// assert_eq!(record.result(), Some(Verdict::win(Color::Black, Ending::Resignation)));
/// assert_eq!(Verdict::black_lead(-4.0).to_string(), "white won by 4");
/// # Ok::<(), xreversi_formats::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The winner's lead, if it is given. It is 0 in a draw, and a fraction only with a komi.
    pub margin: Option<f64>,
    /// How the game was decided.
    pub ending: Ending,
}

/// How a game was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The game ended on the board, or the record does not say how.
    Played,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser forfeited.
    Forfeit,
    /// The players agreed on the score.
    Agreement,
}

impl Verdict {
    /// A win with no margin.
    pub fn win(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), margin: None, ending }
    }

    /// A game that ended with this lead for black: negative if white won, and 0 for a draw.
    pub fn black_lead(lead: f64) -> Self {
        let winner = (lead != 0.0).then_some(if lead > 0.0 { Color::Black } else { Color::White });
        Self { winner, margin: Some(lead.abs()), ending: Ending::Played }
    }

    /// The result on the board. A handicap may give the game to the side with fewer discs, and
    /// then there is no margin.
    pub(crate) fn of(game: &Game, scoring: Scoring) -> Option<Self> {
        let outcome = game.outcome()?;
        let by_discs = Self::black_lead(outcome.score(Color::Black, scoring).into());
        let by_handicap = outcome.winner().filter(|&winner| by_discs.winner != Some(winner));
        Some(by_handicap.map_or(by_discs, |winner| Self::win(winner, Ending::Played)))
    }
}

/// Writes `black won by 4`, `white won on time` or `draw`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else { return f.write_str("draw") };
        write!(f, "{winner} won")?;
        if let Some(margin) = self.margin {
            write!(f, " by {margin}")?;
        }
        f.write_str(match self.ending {
            Ending::Played => "",
            Ending::Resignation => " on resignation",
            Ending::Time => " on time",
            Ending::Forfeit => " on forfeit",
            Ending::Agreement => " as agreed",
        })
    }
}

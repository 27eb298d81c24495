//! The result that a record states, in each format's spelling.

use std::fmt;

use xreversi_core::{Color, Game, Scoring};

/// The result that a record states. It need not follow from the moves: a game may stop early, or
/// count a komi, so ask the [`Game`] whether it is over.
///
/// ```
/// use xreversi_core::Color;
/// use xreversi_formats::{Ending, Record, Verdict};
///
/// let record: Record = "(;GM[2]RE[B+R];B[fe])".parse()?;
/// assert_eq!(record.result, Some(Verdict::win(Color::Black, Ending::Resignation)));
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
    /// On the board, or the record does not say.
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

    /// `B+4`, `W+R`, `B+`, `0` or `Draw`.
    pub(crate) fn from_sgf(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase();
        let (winner, by) = match text.split_once('+') {
            Some(("B", by)) => (Color::Black, by),
            Some(("W", by)) => (Color::White, by),
            _ => return matches!(&*text, "0" | "DRAW").then(|| Self::black_lead(0.0)),
        };
        let ending = match by.chars().next() {
            Some('R') => Ending::Resignation,
            Some('T') => Ending::Time,
            Some('F') => Ending::Forfeit,
            _ => Ending::Played,
        };
        Some(Self { margin: number(by).map(f64::abs), ..Self::win(winner, ending) })
    }

    pub(crate) fn to_sgf(self) -> String {
        let Some(winner) = self.winner else { return "0".into() };
        let by = match (self.ending, self.margin) {
            (Ending::Resignation, _) => "R".into(),
            (Ending::Time, _) => "T".into(),
            (Ending::Forfeit, _) => "F".into(),
            (_, margin) => margin.map_or(String::new(), |margin| margin.to_string()),
        };
        format!("{}+{by}", if winner == Color::Black { 'B' } else { 'W' })
    }

    /// `+6.000`, or `-64:r`. Edax writes a lead beyond the board for an unfinished game.
    pub(crate) fn from_ggf(text: &str, squares: usize) -> Option<Self> {
        let (lead, suffix) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        let ending = match suffix {
            "r" | "R" => Ending::Resignation,
            "t" | "T" => Ending::Time,
            "s" | "S" => Ending::Agreement,
            _ => Ending::Played,
        };
        let lead = number(lead).filter(|lead| (lead.abs(), squares) != (127.0, 64))?;
        Some(Self { ending, ..Self::black_lead(lead) })
    }

    /// GGF has no win without a margin. A game given up counts as lost by the whole board.
    pub(crate) fn to_ggf(self, squares: usize) -> String {
        let (suffix, given_up) = match self.ending {
            Ending::Resignation | Ending::Forfeit => (":r", Some(squares as f64)),
            Ending::Time => (":t", Some(squares as f64)),
            Ending::Agreement => (":s", None),
            Ending::Played => ("", None),
        };
        let sign = if self.winner == Some(Color::White) { '-' } else { '+' };
        self.margin.or(given_up).map_or("?".into(), |margin| format!("{sign}{margin:.3}{suffix}"))
    }

    /// `34-30`, `1-0` or `1/2-1/2`, black's figure first.
    pub(crate) fn from_pgn(text: &str) -> Option<Self> {
        Some(match text.trim().split_once('-')? {
            ("1", "0") => Self::win(Color::Black, Ending::Played),
            ("0", "1") => Self::win(Color::White, Ending::Played),
            ("1/2", "1/2") | ("½", "½") => Self::black_lead(0.0),
            (black, white) => Self::black_lead(
                f64::from(black.parse::<u16>().ok()?) - f64::from(white.parse::<u16>().ok()?),
            ),
        })
    }

    /// The two scores if the margin splits the 64 squares, and otherwise just the winner.
    pub(crate) fn to_pgn(self) -> String {
        let margin = self.margin.filter(|margin| margin % 2.0 == 0.0 && *margin <= 64.0);
        let (most, least) =
            margin.map_or((1.0, 0.0), |margin| (32.0 + margin / 2.0, 32.0 - margin / 2.0));
        match self.winner {
            Some(Color::Black) => format!("{most}-{least}"),
            Some(Color::White) => format!("{least}-{most}"),
            None => "32-32".into(),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Writes `black won by 4`, `white won on time` or `draw`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else { return f.write_str("draw") };
        write!(f, "{winner} won")?;
        self.margin.map_or(Ok(()), |margin| write!(f, " by {margin}"))?;
        f.write_str(match self.ending {
            Ending::Played => "",
            Ending::Resignation => " on resignation",
            Ending::Time => " on time",
            Ending::Forfeit => " on forfeit",
            Ending::Agreement => " as agreed",
        })
    }
}

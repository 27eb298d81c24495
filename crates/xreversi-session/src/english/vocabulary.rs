//! What the sides and the squares are called.

use xreversi_core::{Color, Handicap, Move, Outcome, Square};
use xreversi_formats::Verdict;

use crate::settings::Palette;

#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    colors: [&'static str; 2],
    /// Whether the letter is the row, as it was in 1983.
    row_first: bool,
}

impl Vocabulary {
    pub const VT100: Self = Self { colors: ["X", "O"], row_first: true };

    pub fn of(palette: Palette) -> Self {
        let colors = match palette {
            Palette::BlueAndYellow => ["Blue", "Yellow"],
            Palette::BlackAndWhite => ["Black", "White"],
        };
        Self { colors, row_first: false }
    }

    pub fn color(self, color: Color) -> &'static str {
        self.colors[color as usize]
    }

    pub fn square(self, square: Square) -> String {
        match self.row_first {
            true => self.read(square).to_string().to_uppercase(),
            false => square.to_string(),
        }
    }

    pub fn name_of(self, m: Move) -> String {
        m.square().map_or_else(|| m.to_string(), |square| self.square(square))
    }

    /// The square that is meant by the usual name of `typed`.
    pub fn read(self, typed: Square) -> Square {
        Square::new(typed.row(), typed.column()).filter(|_| self.row_first).unwrap_or(typed)
    }

    pub fn handicap(self, handicap: Handicap) -> String {
        match handicap.margin() {
            1 => format!("{} wins a tie", self.color(!handicap.stronger())),
            margin => format!("{} must win by {margin}", self.color(handicap.stronger())),
        }
    }

    /// As a record has it, with the side in our words.
    pub fn verdict(self, verdict: Verdict) -> String {
        let Some(winner) = verdict.winner else { return "A draw".into() };
        verdict.to_string().replacen(&winner.to_string(), self.color(winner), 1)
    }

    pub fn outcome(self, outcome: &Outcome) -> String {
        let Some(winner) = outcome.winner() else {
            return format!("A draw, {0}-{0}", outcome.count(Color::Black));
        };
        let (own, other) = (outcome.count(winner), outcome.count(!winner));
        let how = if own > other { "" } else { " on the handicap" };
        format!("{} wins {own}-{other}{how}", self.color(winner))
    }
}

//! What the sides and the squares are called.

use xreversi_core::{Color, Handicap, Outcome, Square};

use crate::settings::Palette;

#[derive(Clone, Copy)]
pub(crate) struct Voice {
    colors: [&'static str; 2],
    /// Whether the letter is the row, as it was in 1983.
    row_first: bool,
}

impl Voice {
    pub(crate) const VT100: Self = Self { colors: ["X", "O"], row_first: true };

    pub(super) fn of(palette: Palette) -> Self {
        let colors = match palette {
            Palette::BlueAndYellow => ["Blue", "Yellow"],
            Palette::BlackAndWhite => ["Black", "White"],
        };
        Self { colors, row_first: false }
    }

    pub(crate) fn color(self, color: Color) -> &'static str {
        self.colors[color as usize]
    }

    pub(crate) fn square(self, square: Square) -> String {
        match self.row_first {
            true => self.read(square).to_string().to_uppercase(),
            false => square.to_string(),
        }
    }

    /// The square that is meant by the usual name of `typed`.
    pub(crate) fn read(self, typed: Square) -> Square {
        Square::new(typed.row(), typed.column()).filter(|_| self.row_first).unwrap_or(typed)
    }

    pub(crate) fn handicap(self, handicap: Handicap) -> String {
        match handicap.margin() {
            1 => format!("{} wins a tie", self.color(!handicap.stronger())),
            margin => format!("{} must win by {margin}", self.color(handicap.stronger())),
        }
    }

    pub(crate) fn outcome(self, outcome: &Outcome) -> String {
        let Some(winner) = outcome.winner() else {
            return format!("A draw, {0}-{0}", outcome.count(Color::Black));
        };
        let (own, other) = (outcome.count(winner), outcome.count(!winner));
        let how = if own > other { "" } else { " on the handicap" };
        format!("{} wins {own}-{other}{how}", self.color(winner))
    }
}

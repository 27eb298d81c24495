//! What the sides and the squares are called, and fitting words into lines.

use xreversi_core::{Color, Handicap, Move, Outcome, Square};
use xreversi_formats::Verdict;
use xreversi_session::Palette;

#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    colors: [&'static str; 2],
    /// Whether the letter is the row, as it was in 1983.
    row_first: bool,
}

impl Vocabulary {
    pub(crate) const VT100: Self = Self { colors: ["X", "O"], row_first: true };

    pub(crate) fn of(palette: Palette) -> Self {
        let colors = match palette {
            Palette::BlueAndYellow => ["Blue", "Yellow"],
            _ => ["Black", "White"],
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

    pub(crate) fn name_of(self, m: Move) -> String {
        m.square().map_or_else(|| m.to_string(), |square| self.square(square))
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

    /// As a record has it, with the side in our words.
    pub(crate) fn verdict(self, verdict: Verdict) -> String {
        let Some(winner) = verdict.winner else { return verdict.to_string() };
        verdict.to_string().replacen(&winner.to_string(), self.color(winner), 1)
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

/// Breaks text at spaces, and breaks a word only if it is longer than a line.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width.max(1)) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < width) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

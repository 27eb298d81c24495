//! What the sides, the squares, the players and the results are called.

use xreversi_ai::{Phase, PlayerSpec};
use xreversi_core::{Color, Handicap, Move, Outcome, Square};
use xreversi_formats::{Ending, Verdict};

use super::Message;
use crate::settings::Palette;

/// The names of the two sides, and the way that squares are written.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    /// `None` for the X and O of 1983, when the letter of a square was its row.
    palette: Option<Palette>,
}

impl Vocabulary {
    /// As in 1983: the sides are X and O, and the letter of a square is its row.
    pub const VT100: Self = Self { palette: None };

    /// The sides go by the colours of their discs.
    pub fn of(palette: Palette) -> Self {
        Self { palette: Some(palette) }
    }

    /// The name of a side.
    pub fn color(self, color: Color) -> Message {
        match (self.palette, color) {
            (Some(Palette::BlackAndWhite), Color::Black) => message!("black"),
            (Some(Palette::BlackAndWhite), Color::White) => message!("white"),
            (Some(Palette::BlueAndYellow), Color::Black) => message!("blue"),
            (Some(Palette::BlueAndYellow), Color::White) => message!("yellow"),
            (None, _) => Message::verbatim(["X", "O"][color as usize]),
        }
    }

    /// The name of a square.
    pub fn square(self, square: Square) -> String {
        match self.palette {
            Some(_) => square.to_string(),
            None => self.read(square).to_string().to_ascii_uppercase(),
        }
    }

    /// The name of a move.
    pub fn name_of(self, m: Move) -> String {
        m.square().map_or_else(|| m.to_string(), |square| self.square(square))
    }

    /// The square that is meant by the usual name of `typed`.
    pub fn read(self, typed: Square) -> Square {
        Square::new(typed.row(), typed.column()).filter(|_| self.palette.is_none()).unwrap_or(typed)
    }

    /// What a handicap asks.
    pub fn handicap(self, handicap: Handicap) -> Message {
        match handicap.margin() as usize {
            1 => message!("wins-a-tie", color = self.color(!handicap.stronger())),
            margin => {
                message!("must-win-by", color = self.color(handicap.stronger()), margin = margin)
            }
        }
    }

    /// A result as a record has it. It speaks to the person if their side is given.
    pub fn verdict(self, verdict: Verdict, own: Option<Color>) -> Message {
        let result = match verdict.winner {
            None => return message!("draw"),
            winner if winner == own => message!("you-won"),
            Some(_) if own.is_some() => message!("you-lost"),
            Some(winner) => message!("won", color = self.color(winner)),
        };
        let result = match verdict.margin {
            Some(margin) => message!("result-by", result = result, margin = margin.to_string()),
            None => result,
        };
        match verdict.ending {
            Ending::Resignation => message!("result-resignation", result = result),
            Ending::Time => message!("result-time", result = result),
            Ending::Forfeit => message!("result-forfeit", result = result),
            Ending::Agreement => message!("result-agreement", result = result),
            _ => result,
        }
    }

    /// A result on the board. It speaks to the person if their side is given.
    pub fn outcome(self, outcome: &Outcome, own: Option<Color>) -> Message {
        let first = own.or(outcome.winner()).unwrap_or(Color::Black);
        let discs = format!("{}-{}", outcome.count(first), outcome.count(!first));
        let Some(winner) = outcome.winner() else { return message!("outcome-draw", discs = discs) };
        let result = match own {
            Some(own) if own == winner => message!("outcome-won", discs = discs),
            Some(_) => message!("outcome-lost", discs = discs),
            None => message!("outcome", color = self.color(winner), discs = discs),
        };
        match outcome.count(winner) > outcome.count(!winner) {
            true => result,
            false => message!("result-handicap", result = result),
        }
    }

    /// The name of an opponent in a menu.
    pub fn opponent(spec: &PlayerSpec) -> Message {
        match (spec.level(), &*spec.to_string()) {
            (Some(level), _) => message!("level", level = level as usize),
            (_, "random") => message!("random"),
            (_, "greedy") => message!("greedy"),
            (_, "rated") => message!("rated"),
            (_, name) => Message::verbatim(name),
        }
    }

    /// A few words to go beside that name, if it has any.
    pub fn about_opponent(spec: &PlayerSpec) -> Option<Message> {
        let (key, english) = (spec.to_string().replace(':', "-"), spec.summary());
        (!english.is_empty()).then(|| message!("about-opponent", key = key, english = english))
    }

    /// An opening, from its [English name](xreversi_ai::opening_name).
    pub fn opening(english: &str) -> Message {
        let letters = english.chars().filter(char::is_ascii_alphabetic);
        let key: String = letters.map(|it| it.to_ascii_lowercase()).collect();
        message!("opening-name", key = key, english = english)
    }

    /// The name of a phase.
    pub fn phase(phase: Phase) -> Message {
        match phase {
            Phase::Opening => message!("opening"),
            Phase::Midgame => message!("midgame"),
            Phase::Endgame => message!("endgame"),
        }
    }
}

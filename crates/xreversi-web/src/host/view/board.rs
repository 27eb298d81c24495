//! The board. A square is its index, row by row.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::Choice;
use xreversi_core::{Bitboard, Color, Square};
use xreversi_session::english::rating;
use xreversi_session::{Session, Study, Thought};

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Board {
    side: usize,
    names: Vec<String>,
    discs: Vec<Option<Color>>,
    to_move: Color,
    /// The squares that a person may play now.
    legal: Vec<Legal>,
    last: Option<usize>,
    flipped: Vec<usize>,
    /// Whether the last move was reached by making it, so that its discs should be seen to turn.
    is_turning: bool,
    hint: Option<usize>,
    /// The square that the computer is looking at.
    lit: Option<usize>,
    values: Vec<Value>,
}

#[derive(Debug, Serialize, Tsify)]
struct Legal {
    square: usize,
    flips: Vec<usize>,
}

/// What the computer makes of a move.
#[derive(Debug, Serialize, Tsify)]
struct Value {
    square: usize,
    text: String,
    is_exact: bool,
    is_best: bool,
    /// Whether it loses little against the best.
    is_good: bool,
}

impl Board {
    pub(super) fn of(session: &Session) -> Self {
        let (shown, thought) = (session.shown(), session.thought());
        let (position, size) = (shown.position, shown.position.size());
        let index = |square: Square| square.index(size);
        let indices = |squares: Bitboard| squares.iter().filter_map(index).collect();
        let legal = position.legal_squares().iter().filter(|_| session.takes_moves());
        let legal = legal.filter_map(|square| {
            Some(Legal { square: index(square)?, flips: indices(position.flips(square)) })
        });

        let studied = session.study().map_or(&[][..], Study::values);
        let rated = thought.into_iter().flat_map(Thought::ratings).map(|(_, choice)| choice);
        let value = |choice: &Choice| {
            let width = if size.side() <= 10 && !choice.is_exact() { 4 } else { 3 };
            let text = rating(choice, width).or_else(|| rating(choice, 7))?;
            let loss = studied.first().and_then(|best| Some(best.score()? - choice.score()?));
            Some(Value {
                square: index(choice.best_move().square()?)?,
                // The page underlines what is proven.
                text: text.trim_start_matches('=').into(),
                is_exact: choice.is_exact(),
                is_best: loss == Some(0.0),
                is_good: loss.is_some_and(|loss| loss <= size.side() as f64 / 4.0),
            })
        };
        Self {
            side: size.side(),
            names: Square::all(size).map(|square| square.to_string()).collect(),
            discs: Square::all(size).map(|square| position.disc_at(square)).collect(),
            to_move: position.to_move(),
            legal: legal.collect(),
            last: shown.last.and_then(index),
            flipped: indices(shown.flips),
            is_turning: session.since_move().is_some(),
            hint: session.hint().and_then(index),
            lit: thought.and_then(Thought::lit).and_then(index),
            values: rated.chain(studied).filter_map(value).collect(),
        }
    }
}

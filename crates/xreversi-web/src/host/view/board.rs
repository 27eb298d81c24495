//! The board.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::{Choice, MoveReview};
use xreversi_core::{Bitboard, Color, Square};
use xreversi_formats::{Mark, printable};
use xreversi_session::messages::rating_text;
use xreversi_session::{Drill, Session, Study, Thought};

/// A board larger than 8x8 shows the values of only this many moves, and of a mistake.
const MOST_VALUES: usize = 5;

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Board {
    side: usize,
    names: Vec<String>,
    discs: Vec<Option<Color>>,
    to_move: Color,
    /// The squares that a person may play now.
    legal: Vec<Legal>,
    last: Option<String>,
    flipped: Vec<String>,
    /// Whether the last move was reached by making it, so that its discs should be seen to turn.
    is_turning: bool,
    hint: Option<String>,
    /// The mistake that was made in this position.
    mistake: Option<String>,
    /// The discs to shade.
    stable: Vec<String>,
    /// Each square with its shape or its text.
    marks: Vec<(String, String)>,
    /// The square that the computer is looking at.
    lit: Option<String>,
    values: Vec<Value>,
}

#[derive(Debug, Serialize, Tsify)]
struct Legal {
    square: String,
    flips: Vec<String>,
}

/// What the computer makes of a move.
#[derive(Debug, Serialize, Tsify)]
struct Value {
    square: String,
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
        let name = |square: Square| square.to_string();
        let names = |squares: Bitboard| squares.iter().map(name).collect();
        let legal = position.legal_squares().iter().filter(|_| session.takes_moves());
        let legal = legal
            .map(|square| Legal { square: name(square), flips: names(position.flips(square)) });

        let studied = session.study().map_or(&[][..], Study::values);
        let rated = thought.into_iter().flat_map(Thought::ratings).map(|(_, choice)| choice);
        let value = |choice: &Choice| {
            let width = if size.side() <= 10 && !choice.is_exact() { 4 } else { 3 };
            let text = rating_text(choice, width).or_else(|| rating_text(choice, 7))?;
            let loss = studied.first().and_then(|best| Some(best.score()? - choice.score()?));
            Some(Value {
                square: name(choice.best_move().square()?),
                // The page underlines what is proven.
                text: text.trim_start_matches('=').into(),
                is_exact: choice.is_exact(),
                is_best: loss == Some(0.0),
                is_good: loss.is_some_and(|loss| loss <= size.side() as f64 / 4.0),
            })
        };
        let mistake = session
            .shown_mistake()
            .map(MoveReview::played)
            .or(session.drill().and_then(Drill::mistake));
        let is_shown = |&(place, it): &(usize, &Choice)| {
            size.side() <= 8 || place < MOST_VALUES || Some(it.best_move()) == mistake
        };
        let best_few = studied.iter().enumerate().filter(is_shown).map(|(_, choice)| choice);
        let stable = || position.stable_discs(Color::Black) | position.stable_discs(Color::White);
        Self {
            side: size.side(),
            names: Square::all(size).map(name).collect(),
            discs: Square::all(size).map(|square| position.disc_at(square)).collect(),
            to_move: position.to_move(),
            legal: legal.collect(),
            last: shown.last.map(name),
            flipped: names(shown.flips),
            is_turning: session.since_move().is_some(),
            hint: session.hint().map(name),
            mistake: mistake.map(|m| m.to_string()),
            stable: if session.settings().shade_stable { names(stable()) } else { Vec::new() },
            marks: session.marks().map(|mark| (name(mark.square()), sign_of(mark))).collect(),
            lit: thought.and_then(Thought::lit).map(name),
            values: rated.chain(best_few).filter_map(value).collect(),
        }
    }
}

/// A label is cut to what a square can hold, which also keeps it from being the name of a shape.
fn sign_of(mark: &Mark) -> String {
    match mark {
        Mark::Label(_, text) => printable(&text.chars().take(4).collect::<String>()).into(),
        Mark::Cross(_) => "cross".into(),
        Mark::Square(_) => "square".into(),
        Mark::Triangle(_) => "triangle".into(),
        _ => "circle".into(),
    }
}

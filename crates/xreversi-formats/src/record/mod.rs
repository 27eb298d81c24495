//! A game, with what is known about it.

pub(crate) mod date;
pub(crate) mod extras;
pub(crate) mod move_tree;
pub(crate) mod omission;
pub(crate) mod variant;
pub(crate) mod variations;
pub(crate) mod verdict;

use xreversi_core::{Color, Game, Move, Scoring, Toss};

use crate::error::Fault;
use crate::record::move_tree::MoveTree;
use crate::record::verdict::Verdict;
use crate::text::quoted;

/// A game with its players, date, event and recorded result, and any
/// [variations and comments](#variations-and-comments).
///
/// The text is as the file has it, so pass it through [`printable`](crate::printable) on its way
/// to a terminal.
///
/// ```
/// use xreversi_formats::Record;
///
/// let mut record = Record::new("f5d6".parse()?);
/// record.black = Some("Ann".into());
/// assert_eq!(record.player(xreversi_core::Color::Black), Some("Ann"));
/// let saved = record.to_sgf();
/// assert_eq!(saved.parse::<Record>()?, record);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The start, the handicap and the moves of the main line.
    pub game: Game,
    /// The name of the player with black.
    pub black: Option<String>,
    /// The name of the player with white.
    pub white: Option<String>,
    /// When the game was played, in whatever form the record gives.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The town or server.
    pub place: Option<String>,
    /// The result that the record states. If it is `None` and the game is over, writers state
    /// the result on the board.
    pub result: Option<Verdict>,
    /// The toss of an 1888 opening.
    pub toss: Option<Toss>,
    /// The source held more than is kept here; see [`Omission::Annotations`](crate::Omission).
    pub(crate) had_annotations: bool,
    pub(crate) tree: Option<Box<MoveTree>>,
    pub(crate) bookmark: Option<Vec<Move>>,
}

/// A format's names for black, white, the date, the event and the place.
pub(crate) type Labels = [&'static str; 5];

impl Record {
    /// A record of nothing but the game, and the toss of a simulated opening.
    pub fn new(game: Game) -> Self {
        let toss = game.opening().and_then(|opening| opening.toss());
        let [black, white, date, event, place] = Default::default();
        let (result, had_annotations, tree, bookmark) = Default::default();
        Self {
            game,
            black,
            white,
            date,
            event,
            place,
            result,
            toss,
            had_annotations,
            tree,
            bookmark,
        }
    }

    /// The name of the player with this colour.
    pub fn player(&self, color: Color) -> Option<&str> {
        [&self.black, &self.white][color as usize].as_deref()
    }

    /// Black, white, the date, the event and the place, in the order of [`Labels`].
    pub(crate) fn texts(&self) -> [Option<&str>; 5] {
        [&self.black, &self.white, &self.date, &self.event, &self.place].map(Option::as_deref)
    }

    /// Fills in the names from `value`, which looks a label up.
    pub(crate) fn set_texts(&mut self, labels: Labels, value: impl Fn(&str) -> Option<String>) {
        let is_known = |text: &String| !text.chars().all(|c| "?.".contains(c) || c.is_whitespace());
        [self.black, self.white, self.date, self.event, self.place] =
            labels.map(|label| value(label).filter(is_known));
        self.date = date::restored(self.date.take(), value(extras::DATE).filter(is_known));
    }

    /// The recorded result, or else the one on the board.
    pub(crate) fn verdict(&self, scoring: Scoring) -> Option<Verdict> {
        self.result.or_else(|| Verdict::of(&self.game, scoring))
    }

    /// Plays a move as a record gives it: perhaps with its colour, and perhaps after a pass that
    /// was left out. `None` is a `word` that could not be read as a move.
    pub(crate) fn play(
        &mut self,
        color: Option<Color>,
        m: Option<Move>,
        word: &str,
    ) -> Result<(), Fault> {
        let game = &mut self.game;
        let Some(m) = m else {
            return Err(Fault::NotAMove { number: game.placements() + 1, word: quoted(word) });
        };
        match color {
            // Some programs close a game with a pass or two.
            _ if m == Move::Pass && game.to_move().is_none() => {}
            None => game.play_implying_pass(m)?,
            Some(color) => {
                let is_out_of_turn = color != game.position().to_move() && game.to_move().is_some();
                if is_out_of_turn && game.play(Move::Pass).is_err() {
                    return Err(Fault::OutOfTurn { number: game.placements() + 1, m, color });
                }
                game.play(m)?;
            }
        }
        Ok(())
    }
}

/// Compares the public fields, and so not the variations or the comments.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        (&self.game, self.texts(), self.result, self.toss)
            == (&other.game, other.texts(), other.result, other.toss)
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}

//! A game as a line in a list.

use xreversi_core::{Color, Scoring};

use crate::record::verdict::Verdict;
use crate::record::{Record, date};
use crate::text::search_key;

/// What a list says of a game. The text is as the file has it; see [`printable`](crate::printable).
///
/// ```
/// use xreversi_formats::Summary;
///
/// let summary = Summary::new(1, &"(;GM[2]PB[Zoé]DT[2004-09-18]RE[B+R];B[fe])".parse()?);
/// assert!(summary.matches("zoe 2004") && !summary.matches("zoe 2005"));
/// assert_eq!(summary.score(), "black won");
/// # Ok::<(), xreversi_formats::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The game's number in its file, from 1.
    pub index: usize,
    /// The player with black.
    pub black: Option<String>,
    /// The player with white.
    pub white: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The town or server.
    pub place: Option<String>,
    /// The year, if the date gives one.
    pub year: Option<u16>,
    /// The recorded result, or else the one on the board.
    pub result: Option<Verdict>,
    /// Black's discs and white's, if the game is over and they decided it.
    discs: Option<[u32; 2]>,
}

impl Summary {
    /// The summary of the game with this number.
    pub fn new(index: usize, record: &Record) -> Self {
        let game = record.game();
        let result = record.recorded_result().or_else(|| Verdict::of(&game, Scoring::DiscsOnBoard));
        let decided = game
            .outcome()
            .filter(|outcome| result.is_some_and(|result| result.winner == outcome.winner()));
        Self {
            index,
            black: record.black.clone(),
            white: record.white.clone(),
            event: record.event.clone(),
            place: record.place.clone(),
            year: record.date.as_deref().and_then(date::year),
            result,
            discs: decided.map(|outcome| Color::ALL.map(|color| outcome.count(color))),
        }
    }

    /// The discs, black's first, as in `40-24`. For a game that did not end on the board it is
    /// `black won`, `white won`, `draw` or nothing.
    pub fn score(&self) -> String {
        match (self.discs, self.result.map(|result| result.winner)) {
            (Some([black, white]), _) => format!("{black}-{white}"),
            (None, Some(Some(winner))) => format!("{winner} won"),
            (None, Some(None)) => "draw".into(),
            (None, None) => String::new(),
        }
    }

    /// Whether each word of `query` occurs in a player, the event, the place or the year, whatever
    /// its case and its accents.
    pub fn matches(&self, query: &str) -> bool {
        let (mut known, year) = (String::new(), self.year.map(|year| year.to_string()));
        for text in [&self.black, &self.white, &self.event, &self.place, &year] {
            known += &search_key(text.as_deref().unwrap_or_default());
            known.push('\n');
        }
        search_key(query).split_whitespace().all(|word| known.contains(word))
    }
}

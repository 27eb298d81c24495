//! A player's answer.

use xreversi_core::Move;

/// A move, with whatever the player can say about it.
///
/// ```
/// use xreversi_ai::Choice;
///
/// let choice = Choice::new("f5".parse()?).with_score(-1.5).with_depth(8);
/// assert_eq!((choice.score(), choice.is_exact()), (Some(-1.5), false));
/// # Ok::<(), xreversi_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Choice {
    /// Never empty.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "some_moves"))]
    line: Vec<Move>,
    score: Option<f64>,
    measure: Option<Measure>,
    exact: bool,
    depth: u32,
    nodes: u64,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    book: bool,
}

/// What the score of a [`Choice`] measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Measure {
    /// The final lead, in discs.
    Discs,
    /// The discs that the move flips.
    Flips,
    /// A number on the player's own scale.
    Rating,
    /// The chance of winning, from 0 to 1.
    WinChance,
}

impl Choice {
    /// A move and nothing more.
    pub fn new(best_move: Move) -> Self {
        let (score, measure, exact, depth, nodes, book) = Default::default();
        Self { line: vec![best_move], score, measure, exact, depth, nodes, book }
    }

    /// Adds an estimated [`score`](Self::score).
    pub fn with_score(self, score: f64) -> Self {
        Self { score: Some(score), measure: None, exact: false, ..self }
    }

    /// Adds the final lead under best play, with the empty squares to the winner.
    pub fn with_exact_score(self, score: i32) -> Self {
        Self { score: Some(score.into()), measure: None, exact: true, ..self }
    }

    /// Says what the present score [measures](Self::measure). A new score drops this label.
    pub fn with_measure(self, measure: Measure) -> Self {
        Self { measure: Some(measure), ..self }
    }

    /// Adds the [`depth`](Self::depth).
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// Adds the [`nodes`](Self::nodes).
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Adds the moves that the player expects to follow this one.
    pub fn with_replies(mut self, replies: impl IntoIterator<Item = Move>) -> Self {
        self.line.truncate(1);
        self.line.extend(replies);
        self
    }

    #[cfg(feature = "search")]
    pub(crate) fn in_book(self) -> Self {
        Self { book: true, ..self }
    }

    #[cfg(feature = "search")]
    pub(crate) fn map_line(self, map: impl Fn(Move) -> Move) -> Self {
        Self { line: self.line.into_iter().map(map).collect(), ..self }
    }

    /// The move.
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    /// The move, then those that the player expects to follow it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// How good the move is for the side that plays it; higher is better. Its scale is the
    /// [`measure`](Self::measure).
    pub fn score(&self) -> Option<f64> {
        self.score
    }

    /// What the score measures. Unless the player says otherwise, that is discs if the score is
    /// exact or comes from looking ahead, and else a rating.
    pub fn measure(&self) -> Measure {
        let implied = if self.exact || self.depth > 0 { Measure::Discs } else { Measure::Rating };
        self.measure.unwrap_or(implied)
    }

    /// Whether the score is proven rather than estimated. The engine says so of its best move only
    /// once it has also proven that no other is better.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Whether it was looked up in an opening book.
    pub fn is_from_book(&self) -> bool {
        self.book
    }

    /// How many plies the player looked ahead.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions the player visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Compares all but the labels: the [`measure`](Choice::measure), and whether it is from a book.
impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        (&self.line, self.score, self.exact, self.depth, self.nodes)
            == (&other.line, other.score, other.exact, other.depth, other.nodes)
    }
}

#[cfg(feature = "serde")]
fn some_moves<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
    let line: Vec<Move> = serde::Deserialize::deserialize(deserializer)?;
    if line.is_empty() { Err(serde::de::Error::custom("a choice has no move")) } else { Ok(line) }
}

//! A player's answer.

#[cfg(feature = "serde")]
mod stored;

use xreversi_core::Move;

/// A move, with whatever the player can say about it.
///
/// ```
/// use xreversi_ai::{Choice, Measure};
///
/// let choice = Choice::new("f5".parse()?).with_estimated_score(-1.5).with_depth(8);
/// assert_eq!((choice.score(), choice.measure()), (Some(-1.5), Measure::Discs));
/// # Ok::<(), xreversi_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Choice {
    /// Never empty.
    line: Vec<Move>,
    score: Option<f64>,
    measure: Measure,
    exact: bool,
    depth: u32,
    nodes: u64,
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
        Self {
            line: vec![best_move],
            score: None,
            measure: Measure::Rating,
            exact: false,
            depth: 0,
            nodes: 0,
            book: false,
        }
    }

    /// Adds a [`score`](Self::score) on the player's own scale: a [`Measure::Rating`].
    pub fn with_score(self, score: f64) -> Self {
        Self { score: Some(score), measure: Measure::Rating, exact: false, ..self }
    }

    /// Adds an estimate of the final lead, in discs.
    pub fn with_estimated_score(self, discs: f64) -> Self {
        self.with_score(discs).with_measure(Measure::Discs)
    }

    /// Adds the final lead under best play, in discs, with the empty squares to the winner.
    pub fn with_exact_score(self, discs: i32) -> Self {
        Self { exact: true, ..self.with_estimated_score(discs.into()) }
    }

    /// Says what the present score [measures](Self::measure). A new score brings its own measure.
    pub fn with_measure(self, measure: Measure) -> Self {
        Self { measure, ..self }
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

    /// What the score measures.
    pub fn measure(&self) -> Measure {
        self.measure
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

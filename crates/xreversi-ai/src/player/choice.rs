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
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Choice {
    /// Never empty.
    line: Vec<Move>,
    score: Option<f64>,
    exact: bool,
    depth: u32,
    nodes: u64,
}

impl Choice {
    /// A move and nothing more.
    pub fn new(best_move: Move) -> Self {
        Self { line: vec![best_move], score: None, exact: false, depth: 0, nodes: 0 }
    }

    /// Adds an estimated [`score`](Self::score).
    pub fn with_score(self, score: f64) -> Self {
        Self { score: Some(score), exact: false, ..self }
    }

    /// Adds the final lead under best play, with the empty squares to the winner.
    pub fn with_exact_score(self, score: i32) -> Self {
        Self { score: Some(score.into()), exact: true, ..self }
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

    /// The move.
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    /// The move, then those that the player expects to follow it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// How good the move is for the side that plays it; higher is better.
    ///
    /// A player that looks ahead gives the lead that it expects, in discs. One that does not has
    /// a [`depth`](Self::depth) of 0 and its own scale: flips for [`Greedy`](crate::Greedy), and
    /// the rating for [`Rated`](crate::Rated).
    pub fn score(&self) -> Option<f64> {
        self.score
    }

    /// Whether the score is proven rather than estimated.
    pub fn is_exact(&self) -> bool {
        self.exact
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

//! The verdict on one move.

use xreversi_core::hot::Par;
use xreversi_core::{Color, Game, Move};

use crate::coach::Reason;
use crate::player::choice::Choice;

/// One move of a [`Review`](crate::Review). Scores are for the side that played it, in the player's own scale.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MoveReview {
    ply: usize,
    color: Color,
    played: Move,
    score: f64,
    exact: bool,
    best: Choice,
    mistake: bool,
    turning_point: bool,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    reason: Option<Reason>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    refutation: Vec<Move>,
}

impl MoveReview {
    /// Of the move `played` after the game `before`, or `None` if that move has no score.
    pub(crate) fn new(before: &Game, played: &Choice, best: &Choice) -> Option<Self> {
        let mut review = Self {
            ply: before.placements() + 1,
            color: before.position().to_move(),
            played: played.best_move(),
            score: played.score()?,
            exact: played.is_exact() && best.is_exact(),
            best: best.clone(),
            mistake: false,
            turning_point: false,
            reason: None,
            refutation: Vec::new(),
        };
        let (par, squares) = (Par::of(before), before.size().squares() as f64);
        let standing = |score: f64| par.expected_result(score);
        let is_clear = review.exact || review.loss() >= squares / 32.0;
        review.turning_point = is_clear && standing(review.score) < best.score().and_then(standing);
        review.mistake = review.turning_point || review.loss() >= squares / 16.0;
        if review.mistake {
            review.reason = Reason::between(&before.position(), played.line(), best.line());
            review.refutation = played.line()[1..].into();
        }
        Some(review)
    }

    /// How many discs had been placed, with this one.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The side that played it.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The move that was played.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The score of the move that was played.
    pub fn played_score(&self) -> f64 {
        self.score
    }

    /// The move that the player would have chosen, with its score and its line.
    pub fn best(&self) -> &Choice {
        &self.best
    }

    /// How much better the best move scores. It is never negative.
    pub fn loss(&self) -> f64 {
        let loss = self.best.score().unwrap_or(self.score) - self.score;
        (loss.max(0.0) * 100.0).round() / 100.0
    }

    /// Whether the scores of both moves are proven.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Whether the move turned the game, or lost a sixteenth of the board: 4 discs on 8x8.
    pub fn is_mistake(&self) -> bool {
        self.mistake
    }

    /// Whether the move gave away a win or a draw, the handicap counted. An estimate has to have
    /// lost a thirty-second of the board for it, so that wavering in a close game is no turn.
    pub fn is_turning_point(&self) -> bool {
        self.turning_point
    }

    /// Why a mistake is one, if its line and the best line show that. Other moves have no reason.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// The [reason](Self::reason) in plain English, as in `g7 lets white take h8`.
    pub fn explanation(&self) -> Option<String> {
        self.reason.map(|reason| reason.explanation(self.played, self.color))
    }

    /// The best play after a mistake, the opponent's reply first. It is empty for other moves.
    pub fn refutation(&self) -> &[Move] {
        &self.refutation
    }
}

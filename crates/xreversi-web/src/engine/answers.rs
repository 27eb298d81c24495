//! The engine's answers as the npm package gives them, under the names that Python has.

use std::cmp::Ordering;

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::{self as ai, Graph, Measure};
use xreversi_core::{BoardSize, Color, Move};

/// A player's move, and whatever it knows about it.
#[derive(Serialize, Tsify)]
pub(crate) struct Choice {
    #[serde(rename = "move")]
    #[tsify(type = "string")]
    best: Move,
    /// The move as a number: row by row from 0 for a1, with the pass last.
    action: usize,
    /// The score for the side to move.
    score: Option<f64>,
    /// What the score counts.
    #[tsify(type = "'discs' | 'flips' | 'rating' | 'win-chance'")]
    measure: &'static str,
    /// Whether the score is proven.
    exact: bool,
    depth: u32,
    /// The expected moves, this one first.
    #[tsify(type = "string[]")]
    line: Vec<Move>,
    nodes: u64,
}

impl Choice {
    pub(crate) fn of(choice: &ai::Choice, size: BoardSize) -> Self {
        Self {
            best: choice.best_move(),
            action: choice.best_move().index(size).unwrap_or_default(),
            score: choice.score(),
            measure: match choice.measure() {
                Measure::Flips => "flips",
                Measure::Rating => "rating",
                Measure::WinChance => "win-chance",
                _ => "discs",
            },
            exact: choice.is_exact(),
            depth: choice.depth(),
            line: choice.line().into(),
            nodes: choice.nodes(),
        }
    }
}

/// What `solve` has proven, for the side to move, with the empty squares to the winner.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Solution {
    /// Null unless the bounds have met.
    score: Option<i32>,
    #[tsify(type = "'win' | 'draw' | 'loss' | null")]
    result: Option<&'static str>,
    at_least: i32,
    at_most: i32,
    /// The score, or else the best guess.
    estimate: Option<f64>,
    /// Null if the game is over.
    #[serde(rename = "move")]
    #[tsify(type = "string | null")]
    best: Option<Move>,
    #[tsify(type = "string[]")]
    line: Vec<Move>,
    nodes: u64,
}

impl Solution {
    pub(crate) fn of(solution: &ai::Solution) -> Self {
        let (score, choice) = (solution.score(), solution.choice());
        Self {
            score,
            result: solution.result().map(|result| match result {
                Ordering::Greater => "win",
                Ordering::Equal => "draw",
                Ordering::Less => "loss",
            }),
            at_least: *solution.bounds().start(),
            at_most: *solution.bounds().end(),
            estimate: score.map(f64::from).or(choice.and_then(ai::Choice::score)),
            best: solution.best_move(),
            line: choice.map_or(&[][..], ai::Choice::line).into(),
            nodes: solution.nodes(),
        }
    }
}

/// One move of a review. The scores are for the side that played it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct MoveReview {
    /// The discs that had been placed, with this one.
    ply: usize,
    #[tsify(type = "'black' | 'white'")]
    color: Color,
    #[tsify(type = "string")]
    played: Move,
    #[tsify(type = "string")]
    best: Move,
    /// The score of the best move.
    score: Option<f64>,
    played_score: f64,
    loss: f64,
    exact: bool,
    /// Whether it lost a sixteenth of the board.
    mistake: bool,
    /// Whether it gave away a win or a draw.
    turning_point: bool,
    /// Why a mistake is one, such as `gives_corner` or `mobility`, if the engine's lines show that.
    reason: Option<&'static str>,
    /// The reason in plain English.
    explanation: Option<String>,
    /// The best play after a mistake.
    #[tsify(type = "string[]")]
    refutation: Vec<Move>,
}

impl MoveReview {
    fn of(review: &ai::MoveReview) -> Self {
        Self {
            ply: review.ply(),
            color: review.color(),
            played: review.played(),
            best: review.best().best_move(),
            score: review.best().score(),
            played_score: review.played_score(),
            loss: review.loss(),
            exact: review.is_exact(),
            mistake: review.is_mistake(),
            turning_point: review.is_turning_point(),
            reason: review.reason().map(ai::Reason::name),
            explanation: review.explanation(),
            refutation: review.refutation().into(),
        }
    }
}

/// A judgement of every move of a game.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Review {
    moves: Vec<MoveReview>,
    worst_move: Option<MoveReview>,
    total_loss: Losses,
    /// A graph of the score.
    svg: String,
}

#[derive(Serialize, Tsify)]
struct Losses {
    black: f64,
    white: f64,
}

impl Review {
    pub(crate) fn of(review: &ai::Review) -> Self {
        let [black, white] = Color::ALL.map(|color| review.total_loss_of(color));
        Self {
            moves: review.moves().iter().map(MoveReview::of).collect(),
            worst_move: review.worst_move().map(MoveReview::of),
            total_loss: Losses { black, white },
            svg: Graph::new(review.moves()).to_svg(),
        }
    }
}

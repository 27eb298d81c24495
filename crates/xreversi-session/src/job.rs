//! Thinking that a session hands out, and what comes back.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use xreversi_ai::{Choice, MoveReview, PlayerSpec, Reason};
use xreversi_core::{BoardSize, Game, Move};

/// Thinking to be done by a [`JobRunner`](crate::JobRunner), wherever it will not hold up the
/// front end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub(crate) id: JobId,
    pub(crate) game: Game,
    pub(crate) task: Task,
}

impl Job {
    /// The board that it is for, which need not be that of the game in play.
    pub fn size(&self) -> BoardSize {
        self.game.size()
    }

    /// Whether it needs the engine's weights. The classic opponents do not.
    pub fn uses_data(&self) -> bool {
        match &self.task {
            Task::Move { mover: Mover::BuiltIn { spec, .. }, .. } => spec.uses_data(),
            Task::Move { .. } => false,
            _ => true,
        }
    }
}

/// Counts the jobs of a session, so that it can tell a stale report.
pub(crate) type JobId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    /// `clock` is the time left, and the increment.
    Move {
        mover: Mover,
        is_watched: bool,
        clock: Option<(Duration, Duration)>,
    },
    Hint,
    Review,
    /// A quick review of a kept game.
    Assess,
    /// Scores every move, deeper and deeper.
    Values,
    /// Scores every move once, for a drill.
    Judge {
        is_exact: bool,
    },
    /// Deals the first moves: a few, or as many as leave so many squares.
    Deal {
        empties: Option<usize>,
        seed: u64,
    },
    Endgame {
        empties: usize,
        seed: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mover {
    BuiltIn {
        spec: PlayerSpec,
        seed: u64,
    },
    /// A guest; holds its name.
    Guest(String),
}

/// Something that a [`Job`] has found, for [`Session::report`](crate::Session::report).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub(crate) job: JobId,
    pub(crate) finding: Finding,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finding {
    /// The computer is ready, and begins to think about its move.
    Started,
    /// The latest rating of one move, on the way to a choice.
    Rated(Choice),
    Chosen(Choice),
    Failed(String),
    Hinted(Choice, Option<(Move, Reason)>),
    /// A quick review: of a kept game, or to go by until the real one comes.
    Sketched(Vec<MoveReview>),
    /// The share of a review that is done.
    Reviewing(f32),
    Reviewed(MoveReview),
    /// Every move, the best first.
    Ranked(Vec<Choice>),
    /// The same for a drill, each with the reason why it is worse than the best.
    Judged(Vec<(Choice, Option<Reason>)>),
    /// An opening or an endgame.
    Prepared(Box<Game>),
}

//! What each kind of drill sets.

use xreversi_ai::{Phase, ReviewSummary};
use xreversi_core::{Color, Game, Move};

use crate::context::{Context, cut_at};
use crate::lessons::Lesson;
use crate::play::Play;
use crate::study::review::Reviewer;

/// A try at a puzzle or an endgame is right if it loses less than this many discs.
pub(super) const STRICT: f64 = 1.0;

/// What a [`Drill`](crate::Drill) is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrillKind {
    /// The mistakes of the game in play.
    Mistakes,
    /// The mistakes of earlier games that are [due](crate::Progress::due) today.
    Due,
    /// The problems of a lesson.
    Lesson(Lesson),
    /// One position, from a link.
    Puzzle,
    /// An endgame, to be played to its end.
    Endgame,
    /// The endgame that everyone gets today.
    Daily,
}

impl DrillKind {
    /// Whether the person plays one side to the end, and not single moves.
    pub fn is_endgame(self) -> bool {
        matches!(self, Self::Endgame | Self::Daily)
    }
}

/// A position in which to find a move.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub(super) game: Game,
    pub(super) standard: Standard,
}

/// Which tries are right.
#[derive(Clone, Copy, Debug)]
pub(super) enum Standard {
    /// Only this move is right.
    Answer(Move),
    /// Any that loses less than `tolerance` discs, but for the `mistake` that was made there.
    Loss { tolerance: f64, mistake: Option<Move> },
}

impl Standard {
    pub(super) const STRICT: Self = Self::Loss { tolerance: STRICT, mistake: None };

    /// A move that loses half as much as the mistake did has not put it right.
    fn for_mistake(mistake: Move, loss: f64, tolerance: f64) -> Self {
        Self::Loss { tolerance: tolerance.min(loss / 2.0).max(STRICT), mistake: Some(mistake) }
    }
}

pub(super) fn of_lesson(lesson: Lesson) -> Vec<Problem> {
    let problem = |(game, answer)| Problem { game, standard: Standard::Answer(answer) };
    lesson.problems().into_iter().map(problem).collect()
}

/// The mistakes of the people, or of both sides if the record is of other players.
pub(super) fn of_review(review: &Reviewer, play: &Play, cx: &Context) -> Vec<Problem> {
    let (game, own) = (play.game(), play.own_color());
    let summary = ReviewSummary::new(game, review.of(game));
    let tolerance = |color: Color| {
        let moves: usize = Phase::ALL.map(|it| summary.moves(color, it)).iter().sum();
        let loss: f64 = Phase::ALL.map(|it| summary.loss(color, it)).iter().sum();
        cx.progress.tolerance(game.size(), Some(loss / moves.max(1) as f64))
    };
    let problem = |(before, (m, review)): (usize, (Move, Option<&xreversi_ai::MoveReview>))| {
        let review = review.filter(|it| it.is_mistake() && own != Some(!it.color()))?;
        let standard = Standard::for_mistake(m, review.loss(), tolerance(review.color()));
        Some(Problem { game: cut_at(game, before), standard })
    };
    review.along(game, game).enumerate().filter_map(problem).collect()
}

pub(super) fn due(cx: &Context) -> Vec<Problem> {
    let due = cx.today.iter().flat_map(|today| cx.progress.due_cards(today));
    due.map(|card| {
        let tolerance = cx.progress.tolerance(card.position.size(), None);
        let standard = Standard::for_mistake(card.played, card.loss(), tolerance);
        Problem { game: Game::from_position(card.position), standard }
    })
    .collect()
}

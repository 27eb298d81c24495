//! The review of the game, which runs beside any other job.

use xreversi_ai::MoveReview;
use xreversi_core::{Color, Game, Move};

use crate::context::Context;
use crate::effect::Effect;
use crate::job::{Finding, JobId, Task};

#[derive(Clone, Debug, Default)]
pub(crate) struct Reviewer {
    /// The game that is or was reviewed.
    game: Game,
    moves: Vec<MoveReview>,
    /// The job whose reports are still wanted.
    pub(crate) job: Option<JobId>,
    /// The quick look. It and the next field count only while there is such a job.
    sketch: Vec<MoveReview>,
    progress: f64,
}

impl Reviewer {
    /// The opinion of each disc of `game`: the review's, or until that ends the sketch's.
    pub(crate) fn of(&self, game: &Game) -> &[MoveReview] {
        let moves = if self.job.is_some() { &self.sketch } else { &self.moves };
        &moves[..moves.len().min(game.placements())]
    }

    pub(crate) fn is_whole(&self, game: &Game) -> bool {
        // Later moves correct the earlier ones, so the review of a longer game will not do.
        self.game == *game && self.moves.len() == game.placements() || game.placements() == 0
    }

    pub(crate) fn progress(&self) -> Option<f64> {
        self.job.map(|_| self.progress)
    }

    /// Each move of `line`, with its review as long as the line follows `game`.
    pub(crate) fn along<'a>(
        &'a self,
        line: &'a Game,
        game: &Game,
    ) -> impl Iterator<Item = (Move, Option<&'a MoveReview>)> + use<'a> {
        let (mut reviews, shared) = (self.of(game).iter(), shared_moves(line, game));
        line.moves().iter().enumerate().map(move |(before, &m)| {
            (m, if m == Move::Pass || before >= shared { None } else { reviews.next() })
        })
    }

    /// Black's lead after each move of `game`.
    pub(crate) fn leads(&self, game: &Game) -> Vec<f64> {
        let (mut reviews, mut lead) = (self.of(game).iter(), 0.0);
        let after = |&m: &Move| {
            if m != Move::Pass {
                let review = reviews.next()?;
                lead =
                    review.played_score() * if review.color() == Color::Black { 1.0 } else { -1.0 };
            }
            Some(lead)
        };
        game.moves().iter().map_while(after).collect()
    }

    /// Starts the review of `game`, unless it is whole or under way.
    pub(crate) fn want(&mut self, game: &Game, cx: &mut Context) {
        self.keep_only_for(game, true, cx);
        if !self.is_whole(game) && self.job.is_none() {
            let job = cx.new_job(game.clone(), Task::Review);
            *self = Self { game: game.clone(), job: Some(job.id), ..Self::default() };
            cx.effects.push(Effect::Review(job));
        }
    }

    /// Forgets what does not hold for `game`, and stops a job that is not wanted.
    pub(crate) fn keep_only_for(&mut self, game: &Game, is_wanted: bool, cx: &mut Context) {
        if (!is_wanted || self.game != *game) && self.job.take().is_some() {
            cx.effects.push(Effect::StopReview);
        }
        let reviewed = &self.game;
        let is_earlier = (reviewed.start(), reviewed.handicap()) == (game.start(), game.handicap())
            && reviewed.moves().starts_with(game.moves())
            && reviewed.dealt().min(game.placements()) == game.dealt();
        if !is_earlier {
            self.moves.clear();
        }
    }

    pub(super) fn report(&mut self, finding: Finding) {
        match finding {
            Finding::Sketched(sketch) => self.sketch = sketch,
            Finding::Reviewing(done) => self.progress = done.into(),
            Finding::Reviewed(review) if review.ply() == self.moves.len() + 1 => {
                self.moves.push(review);
                self.job.take_if(|_| self.moves.len() == self.game.placements());
            }
            _ => {}
        }
    }
}

/// How many moves two lines from one start have in common.
pub(crate) fn shared_moves(one: &Game, other: &Game) -> usize {
    one.moves().iter().zip(other.moves()).take_while(|(one, other)| one == other).count()
}

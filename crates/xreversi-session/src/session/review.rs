//! The review of the game, which runs beside any other job.

use xreversi_ai::MoveReview;
use xreversi_core::{Color, Move};

use super::Session;
use crate::effect::{Effect, Event};
use crate::job::{Job, Task};

impl Session {
    /// The opinion of each placed disc of the game, as far as the review has come. A replay, a
    /// study or a drill of mistakes starts it.
    pub fn review(&self) -> &[MoveReview] {
        &self.review[..self.review.len().min(self.game().placements())]
    }

    /// The share of the review that is done, from 0 to 1, while it is under way.
    pub fn review_progress(&self) -> Option<f64> {
        self.review_job.map(|_| self.review_progress)
    }

    /// Each move of the [line](Self::line), passes among them, with its review if it has one yet. A
    /// move has none once the line has left the game.
    pub fn reviewed_moves(&self) -> impl Iterator<Item = (Move, Option<&MoveReview>)> {
        let (mut reviews, shared) = (self.review().iter(), self.moves_shared_with_game());
        self.line().moves().iter().enumerate().map(move |(before, &m)| {
            (m, if m == Move::Pass || before >= shared { None } else { reviews.next() })
        })
    }

    /// How many moves the [line](Self::line) has in common with the game.
    pub fn moves_shared_with_game(&self) -> usize {
        let pairs = self.line().moves().iter().zip(self.game().moves());
        pairs.take_while(|(shown, played)| shown == played).count()
    }

    /// Black's lead after each move of the game, passes among them, as far as the review has come,
    /// or until it ends by a quick look. This is the graph, and [`ShowInGame`](crate::Action::ShowInGame) goes to a point of it.
    pub fn leads(&self) -> Vec<f64> {
        let is_sketch = self.review_job.is_some() && !self.sketch.is_empty();
        let (mut reviews, mut lead) =
            (if is_sketch { &self.sketch } else { self.review() }.iter(), 0.0);
        let after = |&m: &Move| {
            if m != Move::Pass {
                let review = reviews.next()?;
                lead =
                    review.played_score() * if review.color() == Color::Black { 1.0 } else { -1.0 };
            }
            Some(lead)
        };
        self.game().moves().iter().map_while(after).collect()
    }

    /// The review of the move that a replay or a study shows.
    pub(super) fn shown_review(&self) -> Option<&MoveReview> {
        let last = self.moves_shown().checked_sub(1).filter(|_| self.is_stepping())?;
        self.reviewed_moves().nth(last)?.1
    }

    /// Starts it, unless it is whole or under way.
    pub(super) fn want_review(&mut self) {
        // Later moves correct the earlier ones, so the review of a longer game will not do.
        if self.review.len() != self.game().placements() && self.review_job.is_none() {
            (self.review, self.sketch, self.review_progress) = Default::default();
            let job = Job { id: self.next_job_id(), game: self.game().clone(), task: Task::Review };
            self.review_job = Some(job.id);
            self.effects.push(Effect::Review(Box::new(job)));
        }
    }

    pub(super) fn stop_review(&mut self) {
        if self.review_job.take().is_some() {
            self.effects.push(Effect::StopReview);
        }
    }

    pub(super) fn forget_review(&mut self) {
        self.stop_review();
        self.review.clear();
    }

    pub(super) fn add_review(&mut self, review: MoveReview) {
        let ply = review.ply();
        if ply != self.review.len() + 1 {
            return;
        }
        self.review.push(review);
        if ply == self.game().placements() {
            self.review_job = None;
        }
        if self.shown_review().is_some_and(|shown| shown.ply() == ply) {
            self.announce(Event::Replayed);
        }
        self.set_mistakes_if_reviewed();
    }

    pub(super) fn next_mistake(&self) -> Option<usize> {
        self.mistakes().find(|&moves| moves > self.moves_shown())
    }

    pub(super) fn previous_mistake(&self) -> Option<usize> {
        self.mistakes().take_while(|&moves| moves < self.moves_shown()).last()
    }

    /// How many moves are on the board just after each mistake.
    fn mistakes(&self) -> impl Iterator<Item = usize> {
        let numbered = (1..).zip(self.reviewed_moves()).filter(|_| self.is_stepping());
        numbered.filter_map(|(number, (_, review))| review?.is_mistake().then_some(number))
    }
}

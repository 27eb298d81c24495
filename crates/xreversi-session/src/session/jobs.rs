//! Handing out one job at a time, and taking in its reports.

use xreversi_core::Game;

use super::Session;
use super::view::View;
use crate::effect::{Effect, Event};
use crate::job::{Finding, Job, JobId, Report, Task};

impl Session {
    /// Takes in what a job has found. The report of a job that was stopped or replaced is dropped,
    /// however late it comes.
    pub fn report(&mut self, Report { job, finding }: Report) {
        if self.review_job == Some(job) {
            match finding {
                Finding::Sketched(sketch) => self.sketch = sketch,
                Finding::Reviewing(done) => self.review_progress = done.into(),
                Finding::Reviewed(review) => self.add_review(review),
                _ => {}
            }
            return;
        } else if self.job != Some(job) {
            return;
        } else if !matches!(finding, Finding::Rated(_)) {
            self.job = None;
        }
        match (finding, &mut self.view, &mut self.thought) {
            (Finding::Rated(choice), View::Study(study), _) => study.value(choice),
            (Finding::Ranked(all), View::Study(study), _) => {
                all.into_iter().for_each(|choice| study.value(choice));
            }
            (Finding::Ranked(all), View::Drill(_), _) => self.take_drill_values(all),
            (Finding::Prepared(game), View::Drill(_), _) => self.take_endgame(*game),
            (Finding::Prepared(game), ..) => self.take_opening(*game),
            (Finding::Rated(choice), _, Some(thought)) => thought.rate(choice),
            (Finding::Chosen(choice), _, Some(thought)) => thought.conclude(choice.best_move()),
            (Finding::Failed(cause), _, Some(_)) => self.computer_failed(cause),
            (Finding::Hinted(choice), _, None) => {
                self.hint = choice.best_move().square();
                self.announce(Event::Hint(choice));
            }
            _ => {}
        }
    }

    /// Replaces any job that is under way, but for a review.
    pub(super) fn start_job(&mut self, task: Task) {
        self.start_job_on(self.game().clone(), task);
    }

    pub(super) fn start_job_on(&mut self, game: Game, task: Task) {
        self.stop_job();
        let job = Job { id: self.next_job_id(), game, task };
        self.job = Some(job.id);
        self.effects.push(Effect::Think(Box::new(job)));
    }

    pub(super) fn stop_job(&mut self) {
        if self.job.take().is_some() {
            self.effects.push(Effect::Stop);
        }
    }

    pub(super) fn next_job_id(&mut self) -> JobId {
        self.last_job = self.last_job.wrapping_add(1);
        self.last_job
    }
}

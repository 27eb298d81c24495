//! Handing out one job at a time, and taking in its reports.

use super::Session;
use crate::effect::{Effect, Event};
use crate::job::{Finding, Job, Report, Task};

impl Session {
    /// Takes in what a job has found. The report of a job that was stopped or replaced is dropped,
    /// however late it comes.
    pub fn report(&mut self, report: Report) {
        if report.job != self.last_job || !self.is_job_wanted {
            return;
        }
        match (report.finding, &mut self.thought) {
            (Finding::Rated(choice), Some(thought)) => thought.rate(choice),
            (Finding::Chosen(choice), Some(thought)) => {
                thought.conclude(choice.best_move());
                self.is_job_wanted = false;
            }
            (Finding::Failed(cause), Some(_)) => self.computer_failed(cause),
            (Finding::Hinted(choice), None) => {
                (self.hint, self.is_job_wanted) = (choice.best_move().square(), false);
                self.announce(Event::Hint(choice));
            }
            (Finding::Reviewed(review), None) => self.add_review(review),
            _ => {}
        }
    }

    /// Replaces any job that is under way.
    pub(super) fn start_job(&mut self, task: Task) {
        self.stop_job();
        (self.last_job, self.is_job_wanted) = (self.last_job.wrapping_add(1), true);
        let job = Job { id: self.last_job, game: self.game().clone(), task };
        self.effects.push(Effect::Think(Box::new(job)));
    }

    pub(super) fn stop_job(&mut self) {
        if std::mem::take(&mut self.is_job_wanted) {
            self.effects.push(Effect::Stop);
        }
    }
}

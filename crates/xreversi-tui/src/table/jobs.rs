//! Thinking, which a front end runs wherever it will not hold up the screen.

use std::ops::ControlFlow;
use std::sync::PoisonError;

use xreversi_ai::{Choice, Limits, MoveReview, Player, PlayerError, Review, Search, Stop};
use xreversi_core::Game;

use super::Table;
use super::seats::SharedPlayer;

/// The nodes for a hint, and for each move of a review, on 8x8. A larger board gets fewer.
const HINT_NODES: u64 = 1_000_000;
const REVIEW_NODES: u64 = 300_000;

pub(super) enum Task {
    Move { player: SharedPlayer, is_watched: bool, overlooks: bool },
    Hint,
    Review,
}

pub(crate) struct Job {
    ticket: u64,
    task: Task,
    game: Game,
    limits: Limits,
}

/// News of a job, for [`Table::hear`].
pub(crate) struct Report(u64, News);

enum News {
    Rated(Choice),
    Chosen(Result<Choice, PlayerError>),
    Hinted(Choice),
    Reviewed(MoveReview),
}

impl Job {
    pub(crate) fn run(self, mut send: impl FnMut(Report)) {
        let Self { ticket, task, game, limits } = self;
        let mut tell = |news| send(Report(ticket, news));
        let adviser = |nodes: u64| {
            Search::new()
                .limits(Limits::none().with_nodes(nodes * 64 / game.size().squares() as u64))
        };
        match task {
            Task::Move { player, is_watched, overlooks } => {
                let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
                let mut best = None;
                if is_watched {
                    let watch = &mut |choice: &Choice| tell(News::Rated(choice.clone()));
                    let ranked = player.rank_watching(&game, &limits, watch).unwrap_or_default();
                    best = ranked.first().cloned().filter(|_| !overlooks);
                    ranked.into_iter().map(News::Rated).for_each(&mut tell);
                }
                tell(News::Chosen(best.map_or_else(|| player.choose(&game, &limits), Ok)));
            }
            Task::Hint => adviser(HINT_NODES)
                .choose(&game, &limits)
                .map(News::Hinted)
                .into_iter()
                .for_each(tell),
            Task::Review => {
                drop(Review::new_watching(&game, &mut adviser(REVIEW_NODES), &limits, |m| {
                    if limits.is_stopped() {
                        return ControlFlow::Break(());
                    }
                    tell(News::Reviewed(m.clone()));
                    ControlFlow::Continue(())
                }))
            }
        }
    }
}

impl Table {
    /// Replaces any job that is under way.
    pub(super) fn commission(&mut self, task: Task) {
        std::mem::replace(&mut self.stop, Stop::new()).stop();
        self.ticket += 1;
        let limits =
            if matches!(task, Task::Move { .. }) { self.limits.clone() } else { Limits::none() };
        let (game, limits) = (self.game().clone(), limits.with_stop(self.stop.clone()));
        self.job = Some(Job { ticket: self.ticket, task, game, limits });
    }

    pub(crate) fn take_job(&mut self) -> Option<Job> {
        self.job.take()
    }

    pub(crate) fn hear(&mut self, Report(ticket, news): Report) {
        match (news, &mut self.thought) {
            _ if ticket != self.ticket => {}
            (News::Rated(choice), Some(thought)) => thought.rate(choice),
            (News::Chosen(Ok(choice)), Some(thought)) => thought.chosen = Some(choice.best_move()),
            (News::Chosen(Err(error)), _) => self.computer_failed(&error.to_string()),
            (News::Hinted(choice), _) => {
                self.hint = choice.best_move().square();
                let square =
                    self.hint.map(|square| self.voice().square(square)).unwrap_or_default();
                let lead = choice.score().unwrap_or(0.0).round() + 0.0;
                let how =
                    if choice.is_exact() { "with best play it ends" } else { "it should end near" };
                self.say(format!("Hint: {square}; {how} {lead:+}."));
            }
            (News::Reviewed(review), _) if review.ply() == self.review.len() + 1 => {
                self.review.push(review);
                self.comment();
            }
            _ => {}
        }
    }
}

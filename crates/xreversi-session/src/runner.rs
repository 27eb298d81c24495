//! Doing a job's thinking.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use xreversi_ai::{Choice, Limits, Player, PlayerError, Review, Search, Stop};
use xreversi_core::Game;

use crate::job::{Finding, Job, Mover, Report, Task};
use crate::participant::{Guest, Participant};

/// The nodes for a hint on 8x8. A larger board gets fewer.
const HINT_NODES: u64 = 1_000_000;

/// Runs the [`Job`]s of a session, on whichever thread calls it. Its clones share their guests.
#[derive(Clone, Default)]
#[must_use]
pub struct JobRunner {
    /// Locked, since a job that was stopped may hold one a moment longer.
    guests: Vec<Arc<Mutex<dyn Player + Send>>>,
    move_limits: Limits,
    advice_limits: Option<Limits>,
}

impl JobRunner {
    /// A runner with no guests, whose players keep only to their own limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Bounds every move of the computer's.
    pub fn move_limits(self, limits: Limits) -> Self {
        Self { move_limits: limits, ..self }
    }

    /// Gives the search these limits for a hint, and for each move of a review. Otherwise a hint
    /// has a million nodes on 8x8 and fewer on a larger board, and a [`Review`] its own limits.
    pub fn advice_limits(self, limits: Limits) -> Self {
        Self { advice_limits: Some(limits), ..self }
    }

    /// Takes a player of your own, and returns what to [seat](crate::Setup::player) for it.
    pub fn add_guest(&mut self, name: &str, player: impl Player + Send + 'static) -> Participant {
        self.guests.push(Arc::new(Mutex::new(player)));
        Participant::Guest(Guest { number: self.guests.len() - 1, name: name.into() })
    }

    /// Does the job, and calls `send` with each report. It ends soon after `stop` is stopped,
    /// which is the way to [hurry](crate::Effect::Hurry) or [stop](crate::Effect::Stop) it.
    pub fn run(&self, job: &Job, stop: Stop, mut send: impl FnMut(Report)) {
        let tell = &mut |finding| send(Report { job: job.id, finding });
        let game = &job.game;
        match &job.task {
            Task::Move { mover, is_watched } => {
                let limits = self.move_limits.clone().with_stop(stop);
                let turn = Turn { game, limits: &limits, is_watched: *is_watched };
                let choice = self.choose(mover, turn, tell);
                tell(
                    choice.map_or_else(|error| Finding::Failed(error.to_string()), Finding::Chosen),
                );
            }
            Task::Hint => {
                let nodes = HINT_NODES * 64 / game.size().squares() as u64;
                let limits = self.advice_limits.clone().unwrap_or(Limits::none().with_nodes(nodes));
                // On one thread, a hint is the same on every run.
                if let Ok(choice) = Search::new().threads(1).choose(game, &limits.with_stop(stop)) {
                    tell(Finding::Hinted(choice));
                }
            }
            Task::Review => {
                let limits = self.advice_limits.clone().unwrap_or_default().with_stop(stop);
                // It fails only for a player that gives no scores.
                let _ = Review::new_watching(game, &mut Search::new(), &limits, |review| {
                    if limits.is_stopped() {
                        return ControlFlow::Break(());
                    }
                    tell(Finding::Reviewed(review.clone()));
                    ControlFlow::Continue(())
                });
            }
        }
    }

    fn choose(
        &self,
        mover: &Mover,
        turn: Turn,
        tell: &mut dyn FnMut(Finding),
    ) -> Result<Choice, PlayerError> {
        match mover {
            Mover::BuiltIn { spec, seed } => {
                turn.take(&mut spec.build(*seed), spec.overlooks_moves(), tell)
            }
            Mover::Guest(number) => {
                let absent = || PlayerError::other("it was added to another job runner");
                let guest = self.guests.get(*number).ok_or_else(absent)?;
                turn.take(&mut *guest.lock().unwrap_or_else(PoisonError::into_inner), false, tell)
            }
        }
    }
}

impl fmt::Debug for JobRunner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobRunner").field("guests", &self.guests.len()).finish_non_exhaustive()
    }
}

/// A move that a computer is to make.
struct Turn<'a> {
    game: &'a Game,
    limits: &'a Limits,
    is_watched: bool,
}

impl Turn<'_> {
    /// A player that is watched plays the move that it rated best, unless it `overlooks` moves.
    fn take(
        self,
        player: &mut dyn Player,
        overlooks: bool,
        tell: &mut dyn FnMut(Finding),
    ) -> Result<Choice, PlayerError> {
        let Self { game, limits, is_watched } = self;
        if is_watched {
            let mut rate = |choice: &Choice| tell(Finding::Rated(choice.clone()));
            let ranked = player.rank_watching(game, limits, &mut rate).unwrap_or_default();
            ranked.iter().for_each(rate);
            if !overlooks && let Some(best) = ranked.into_iter().next() {
                return Ok(best);
            }
        }
        player.choose(game, limits)
    }
}

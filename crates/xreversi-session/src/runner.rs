//! Doing a job's thinking.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use xreversi_ai::{
    BookSource, Choice, Clock, Limits, Participant, Player, PlayerError, Reason, Resources, Review,
    Search, Stop, balanced_midgame, balanced_opening,
};
use xreversi_core::{Game, Move};

use crate::job::{Finding, Job, Mover, Report, Task};
use crate::practice::endgames;

/// The nodes for a hint on 8x8. A larger board gets fewer.
const HINT_NODES: u64 = 1_000_000;
/// The same for all the moves of a mistake that is drilled.
const JUDGE_NODES: u64 = 4_000_000;
/// The same for all the moves that a hint is held against, to find its reason.
const RIVALS_NODES: u64 = 200_000;
/// The same for each move of a kept game that is reviewed in the background.
const ASSESS_NODES: u64 = 60_000;
/// The same for a study's values, so that a position left on show does not keep the machine busy.
/// In a browser that may be a phone.
const VALUES_NODES: u64 = if cfg!(target_family = "wasm") { 200_000_000 } else { 1_000_000_000 };
/// The nodes for all of the quick look that comes before a review.
const SKETCH_NODES: u64 = 1_000_000;
/// How often a review says how far it is.
const PROGRESS_STEPS: u32 = 20;

/// Runs the [`Job`]s of a session, on whichever thread calls it. Its clones share their guests.
#[derive(Clone, Default)]
#[must_use]
pub struct JobRunner {
    /// Locked, since a job that was stopped may hold one a moment longer.
    guests: Vec<(String, Arc<Mutex<dyn Player + Send>>)>,
    move_limits: Limits,
    advice_limits: Option<Limits>,
    resources: Resources,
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

    /// Gives the search these limits for a hint, for a study's values, for a mistake that is
    /// drilled, and for each move of a review. Otherwise a hint has a million nodes on 8x8 and
    /// fewer on a larger board, the values a thousand times as many, and a [`Review`] its own limits.
    pub fn advice_limits(self, limits: Limits) -> Self {
        Self { advice_limits: Some(limits), ..self }
    }

    /// Gives the built-in players this book, as [`Resources::book`] does.
    pub fn book(mut self, book: impl Into<BookSource>) -> Self {
        self.resources.book = Some(book.into());
        self
    }

    /// Lets the table of a search take this many megabytes, as [`Search::table_megabytes`] does.
    pub fn table_megabytes(mut self, megabytes: usize) -> Self {
        self.resources.table_megabytes = Some(megabytes);
        self
    }

    /// Takes a player of your own, and returns what to [seat](crate::Setup::player) for it. A
    /// name that another guest has gets a number. No file can start a guest, whatever it names.
    pub fn add_guest(&mut self, name: &str, player: impl Player + Send + 'static) -> Participant {
        let mut names = [name.into()].into_iter().chain((2..).map(|it| format!("{name} {it}")));
        let is_free = |name: &String| self.guests.iter().all(|(taken, _)| taken != name);
        let name = names.find(is_free).unwrap_or_default();
        self.guests.push((name.clone(), Arc::new(Mutex::new(player))));
        Participant::Guest(name)
    }

    /// Does the job, and calls `send` with each report. It ends soon after `stop` is stopped,
    /// which is the way to [hurry](crate::Effect::Hurry) or [stop](crate::Effect::Stop) it.
    pub fn run(&self, job: &Job, stop: Stop, mut send: impl FnMut(Report)) {
        let tell = &mut |finding| send(Report { job: job.id, finding });
        let game = &job.game;
        let stoppable = Limits::none().with_stop(stop.clone());
        let advice = |nodes: u64| {
            let own = Limits::none().with_nodes(nodes * 64 / game.size().squares() as u64);
            stoppable.within(self.advice_limits.as_ref().unwrap_or(&own))
        };
        match job.task {
            Task::Move { ref mover, is_watched, clock } => {
                let mut limits = stoppable.within(&self.move_limits);
                if let Some((left, increment)) = clock {
                    // A search takes an increment to come before its move, and ours comes after.
                    limits =
                        limits.with_clock(Clock::new(left).with_increment(increment.min(left / 4)));
                }
                let choice = self.choose(mover, Turn { game, limits: &limits, is_watched }, tell);
                tell(
                    choice.map_or_else(|error| Finding::Failed(error.to_string()), Finding::Chosen),
                );
            }
            Task::Hint => {
                // On one thread, a hint is the same on every run.
                let mut search = self.search().threads(1);
                if let Ok(choice) = search.choose(game, &advice(HINT_NODES)) {
                    let rivals = search.rank(game, &advice(RIVALS_NODES)).unwrap_or_default();
                    let contrast = contrast(game, &choice, &rivals);
                    tell(Finding::Hinted(choice, contrast));
                }
            }
            Task::Values => {
                let rate = &mut |choice: &Choice| tell(Finding::Rated(choice.clone()));
                let ranked = self.search().rank_watching(game, &advice(VALUES_NODES), rate);
                tell(Finding::Ranked(ranked.unwrap_or_default()));
            }
            Task::Judge { is_exact } => {
                let to_the_end = stoppable.clone().with_depth(u32::MAX);
                let limits = if is_exact { to_the_end } else { advice(JUDGE_NODES) };
                let ranked = self.search().threads(1).rank(game, &limits).unwrap_or_default();
                let reason =
                    |it: &Choice| Reason::between(&game.position(), it.line(), ranked[0].line());
                tell(Finding::Judged(ranked.iter().map(|it| (it.clone(), reason(it))).collect()));
            }
            Task::Deal { empties, seed } => {
                let late = empties.map(|empties| balanced_midgame(game, empties, seed));
                tell(Finding::Prepared(Box::new(
                    late.unwrap_or_else(|| balanced_opening(game, seed)),
                )));
            }
            Task::Endgame { empties, seed } => {
                if let Some(found) = endgames::find(game.size(), empties, seed, &stoppable) {
                    tell(Finding::Prepared(Box::new(found)));
                }
            }
            Task::Assess => {
                let review =
                    Review::new(game, &mut self.search().threads(1), &advice(ASSESS_NODES));
                if let Some(review) = review.ok().filter(|_| !stoppable.is_stopped()) {
                    tell(Finding::Sketched(review.moves().into()));
                }
            }
            Task::Review => self.review(game, stop, tell),
        }
    }

    /// A review fails only for a player that gives no scores.
    fn review(&self, game: &Game, stop: Stop, tell: &mut dyn FnMut(Finding)) {
        let limits = self.advice_limits.clone().unwrap_or_default().with_stop(stop);
        let search = &mut self.search();
        if self.advice_limits.is_none() {
            let quick = limits.clone().with_nodes(SKETCH_NODES / game.size().squares() as u64);
            if let Ok(sketch) = Review::new(game, search, &quick) {
                tell(Finding::Sketched(sketch.moves().into()));
            }
        }
        // Threads decide when progress is seen, so fixed steps keep the reports the same on every run.
        let mut steps = (1..=PROGRESS_STEPS).map(|it| it as f32 / PROGRESS_STEPS as f32).peekable();
        let mut progress = |done: f64| {
            while let Some(step) = steps.next_if(|&step| f64::from(step) <= done) {
                tell(Finding::Reviewing(step));
            }
        };
        let watch = |done| {
            progress(done);
            ControlFlow::Continue(())
        };
        if let Ok(Some(review)) = Review::new_watching(game, search, &limits, watch)
            && !limits.is_stopped()
        {
            progress(1.0);
            review.moves().iter().cloned().map(Finding::Reviewed).for_each(tell);
        }
    }

    fn search(&self) -> Search {
        match self.resources.table_megabytes {
            Some(megabytes) => Search::new().table_megabytes(megabytes),
            None => Search::new(),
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
                if spec.uses_data() {
                    // This unpacks the weights, which is no part of the computer's time.
                    Search::new().evaluate(turn.game);
                }
                turn.take(
                    &mut spec.build_with(*seed, &self.resources),
                    spec.overlooks_moves(),
                    tell,
                )
            }
            Mover::Guest(name) => {
                let absent = || PlayerError::other("it was not added to this job runner");
                let (_, guest) = self.guests.iter().find(|it| it.0 == *name).ok_or_else(absent)?;
                turn.take(&mut *guest.lock().unwrap_or_else(PoisonError::into_inner), false, tell)
            }
        }
    }
}

/// The best of the moves that are ranked below the hint, and for which a reason shows.
fn contrast(game: &Game, hint: &Choice, ranked: &[Choice]) -> Option<(Move, Reason)> {
    let own = ranked.iter().find(|it| it.best_move() == hint.best_move())?;
    ranked.iter().filter(|rival| rival.score() < own.score()).find_map(|rival| {
        Some((rival.best_move(), Reason::between(&game.position(), rival.line(), hint.line())?))
    })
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
        tell(Finding::Started);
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

//! The engine that looks ahead, and the solver.
//!
//! [`Search`] turns a question into a [`Task`]. [`threads`] gives each thread a [`root`], which
//! deepens over the moves of the position, and asks its [`tree`] about each.

mod budget;
mod evaluator;
pub(crate) mod labels;
mod root;
mod selectivity;
mod solution;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod threads;
pub mod training;
mod tree;
mod window;

use std::fmt;
use std::sync::Arc;

use xreversi_core::hot::{Par, final_lead, fixed_size, usable_threads};
use xreversi_core::{BoardSize, Cpu, Game, Move, Position, Size};

pub use solution::{Goal, Solution};

use crate::eval::own;
use crate::eval::score::ScaledScore;
use crate::eval::weights::Weights;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;
use budget::Budget;
use evaluator::{Evaluator, Source};
use root::Findings;
use table::TranspositionTable;
use task::Task;
use tree::shared::{InProgress, Shared};
use window::{Bounds, Window};

/// The bound of a search that is given none: a fraction of a second on 8x8.
const DEFAULT_NODES: u64 = 2_000_000;
/// A search with fewer nodes than this is over before more threads could help.
const NODES_FOR_THREADS: f64 = 50_000.0;

type Watch<'a> = Option<&'a mut dyn FnMut(&Choice)>;

/// The engine: it looks ahead as far as its [`Limits`] allow, and to the end when it can.
///
/// It plays every size and both openings, aims at a handicap's target, and needs no data file.
/// With no bound on depth, nodes or time, it visits two million positions.
///
/// On one thread and with no bound on time, the same question always gets the same answer, and
/// so does its mirror image. Under a clock it keeps what it learned on earlier moves. Exact scores
/// never depend on either, and come with a line to the end of the game.
///
/// ```
/// use std::time::Duration;
/// use xreversi_ai::{Limits, Player, Search};
///
/// let limits = Limits::none().with_time(Duration::from_millis(20));
/// let choice = Search::new().choose(&"f5d6c3d3c4".parse()?, &limits)?;
/// println!("{:?} leads by {:?} after {} plies", choice.line(), choice.score(), choice.depth());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Search {
    threads: Option<usize>,
    table_bytes: usize,
    cpu: Cpu,
    limits: Limits,
    prunes: bool,
    variety: Option<Rng>,
    table: TranspositionTable,
    source: Source,
    /// The evaluation for the board of the last search.
    evaluation: Option<(BoardSize, Arc<dyn Evaluator>)>,
}

impl Search {
    /// An engine on all cores, with a table of up to 64 MB.
    pub fn new() -> Self {
        Self {
            threads: None,
            table_bytes: 64 << 20,
            cpu: Cpu::detect(),
            limits: Limits::none(),
            prunes: true,
            variety: None,
            table: TranspositionTable::default(),
            source: Source::BuiltIn,
            evaluation: None,
        }
    }

    /// An engine that plays by your evaluation, with our move ordering, table, clock, threads and
    /// solver.
    ///
    /// The function gives the final lead, in discs, that the side to move can expect. It sees each
    /// position in its true orientation and colours, and never a finished game, though the mover may
    /// have to pass. Its result is rounded to a 32nd of a disc and kept short of a wipe-out, and
    /// anything that is not a number counts as zero.
    ///
    /// Nothing is [pruned](Self::pruning) on its word, so a score at a given depth is that of plain
    /// minimax. A function of a plain `Position` plays every board. One of a fixed size is faster, and
    /// on any other board the engine gives a [`PlayerError`] for a move.
    ///
    /// ```
    /// use xreversi_ai::{Limits, Player, Search};
    /// use xreversi_core::{Position, S8};
    ///
    /// let mut bot = Search::with_evaluation(|p: &Position<S8>| p.legal_squares().len() as f64);
    /// let choice = bot.choose(&"f5".parse()?, &Limits::none().with_depth(1))?;
    /// assert_eq!((choice.best_move().to_string(), choice.score()), ("f6".into(), Some(-4.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_evaluation<S: Size>(
        evaluation: impl Fn(&Position<S>) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { source: Source::own(own::erased(evaluation), fixed_size::<S>()), ..Self::new() }
    }

    /// An engine that plays by these weights, on the boards that they serve.
    pub(crate) fn with_weights(weights: Arc<Weights>) -> Self {
        Self { source: Source::Weights(weights), ..Self::new() }
    }

    /// Searches on this many threads, and at most four for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Lets the transposition table take this many megabytes. It grows only as searches need.
    pub fn table_megabytes(self, megabytes: usize) -> Self {
        Self {
            table_bytes: megabytes.saturating_mul(1 << 20),
            table: TranspositionTable::default(),
            ..self
        }
    }

    /// Uses this instruction set.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Keeps to these limits, as well as to those that each call brings. So two engines in a
    /// [`Match`](crate::Match) can have different ones.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Turns off, or on again, the pruning that trusts the evaluation. Without it the engine is far
    /// weaker for its time, but a score at a given depth is that of plain minimax. It is always off with
    /// [an evaluation of your own](Self::with_evaluation).
    pub fn pruning(self, prunes: bool) -> Self {
        Self { prunes, table: TranspositionTable::default(), ..self }
    }

    /// Varies its games, by choosing among the moves that look within half a disc of the best.
    /// It still plays a solved ending perfectly.
    pub fn variety(self, seed: u64) -> Self {
        Self { variety: Some(Rng::new(seed)), ..self }
    }

    /// The static evaluation: the final lead, in discs, that the side to move can expect, with no
    /// look-ahead. A finished game has its final lead. It is not a number on a board that
    /// [your evaluation](Self::with_evaluation) does not take.
    ///
    /// ```
    /// use xreversi_ai::Search;
    ///
    /// let mut engine = Search::new();
    /// assert_eq!(engine.evaluate(&"f5".parse()?), engine.evaluate(&"d3".parse()?));
    /// # Ok::<(), xreversi_core::TranscriptError>(())
    /// ```
    pub fn evaluate(&mut self, game: &Game) -> f64 {
        if self.source.check(game.size()).is_err() {
            return f64::NAN;
        }
        let cpu = self.cpu;
        self.evaluation_for(game.size()).static_eval(cpu, &game.position(), Par::of(game)).discs()
    }

    /// Searches to the end of the game. With no limits it goes on until it has reached its goal,
    /// which can take minutes from 30 empty squares, and for ever from many more. It solves the
    /// position, whatever [candidates](Limits::with_candidates) the limits name.
    ///
    /// ```
    /// use xreversi_ai::{Goal, Limits, Search};
    /// use xreversi_core::{Game, Opening, S4};
    ///
    /// let solution = Search::new().solve(&Game::new(S4, Opening::Modern), Goal::Score, &Limits::none());
    /// assert_eq!(solution.score(), Some(-10));
    /// ```
    pub fn solve(&mut self, game: &Game, goal: Goal, limits: &Limits) -> Solution {
        self.solve_for(game, goal, limits, None)
    }

    /// As [`solve`](Self::solve), and shows `watch` its choice so far as it goes.
    pub fn solve_watching(
        &mut self,
        game: &Game,
        goal: Goal,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Solution {
        self.solve_for(game, goal, limits, Some(watch))
    }

    fn solve_for(&mut self, game: &Game, goal: Goal, limits: &Limits, watch: Watch) -> Solution {
        let (par, limits) = (Par::of(game), limits.within(&self.limits).or_defaults());
        let Ok(mut task) = self.task(game, &legal_moves(game), &limits) else {
            return Solution { choice: None, bounds: Bounds::exactly(final_lead(game)), par };
        };
        if goal == Goal::Winner {
            task.window = Window::around(par);
        }
        let Findings { choices, bounds } = self.run(&task, limits, watch);
        Solution { choice: choices.into_iter().next(), bounds, par }
    }

    /// Chooses among these legal moves.
    pub(crate) fn choose_among(
        &mut self,
        game: &Game,
        mut moves: Vec<Move>,
        limits: &Limits,
        watch: Watch,
    ) -> Result<Choice, PlayerError> {
        self.source.check(game.size())?;
        let limits = self.bounded(limits);
        let varies = !limits.is_analysis();
        if varies && let Some(rng) = &mut self.variety {
            rng.shuffle(&mut moves);
        }
        let mut task = self.task(game, &moves, &limits)?;
        if varies && let Some(rng) = &mut self.variety {
            let half_a_disc = ScaledScore::SCALE as usize / 2;
            task.root_noise.fill_with(|| ScaledScore::from_units(rng.below(half_a_disc) as i32));
        }
        // The static evaluation is of the whole position, and so says nothing of some of its moves.
        let is_static = limits.depth() == Some(0) && !limits.has_candidates();
        let choice = self.run(&task, limits, watch).choices.swap_remove(0);
        Ok(match is_static {
            true => choice.with_estimated_score(self.evaluate(game)).with_depth(0),
            false => choice,
        })
    }

    fn rank_all(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: Watch,
    ) -> Result<Vec<Choice>, PlayerError> {
        self.source.check(game.size())?;
        let limits = self.bounded(limits);
        let moves = limits.candidates_in(&game.position());
        let task = Task { scores_all: true, ..self.task(game, &moves, &limits)? };
        Ok(self.run(&task, limits, watch).choices)
    }

    fn task(&self, game: &Game, moves: &[Move], limits: &Limits) -> Result<Task, PlayerError> {
        Ok(match self.source.is_unknown() {
            true => Task { prunes: false, ..Task::unturned(game, moves)? },
            false => Task { prunes: self.prunes, ..Task::new(game, moves, limits)? },
        })
    }

    /// A copy for one thread, with a table of its own.
    fn fork(&self) -> Self {
        Self {
            threads: Some(1),
            limits: self.limits.clone(),
            variety: self.variety.clone(),
            table: TranspositionTable::default(),
            source: self.source.clone(),
            evaluation: self.evaluation.clone(),
            ..*self
        }
    }

    fn candidates(&self, game: &Game, limits: &Limits) -> Vec<Move> {
        limits.within(&self.limits).candidates_in(&game.position())
    }

    fn bounded(&self, limits: &Limits) -> Limits {
        let limits = limits.within(&self.limits).or_defaults();
        if limits.is_unbounded() { limits.with_nodes(DEFAULT_NODES) } else { limits }
    }

    fn evaluation_for(&mut self, size: BoardSize) -> Arc<dyn Evaluator> {
        if self.evaluation.take_if(|(known, _)| *known != size).is_some() {
            // The table's keys do not tell one size from another.
            self.table = TranspositionTable::default();
        }
        self.evaluation.get_or_insert_with(|| (size, self.source.prepare(size))).1.clone()
    }

    fn run(&mut self, task: &Task, limits: Limits, watch: Watch) -> Findings {
        // Unpacking the weights is no part of thinking.
        let (position, evaluation) = (&task.position, self.evaluation_for(task.position.size()));
        let wanted_threads = if limits.is_analysis() { Some(1) } else { self.threads };
        let budget = Budget::new(limits, position);
        let budget = if self.source.is_unknown() { budget.for_slow_nodes() } else { budget };
        let nodes = budget.expected_nodes(position);
        let threads = if nodes < NODES_FOR_THREADS { 1 } else { usable_threads(wanted_threads) };
        let table = self.table.prepare((4.0 * nodes) as usize, self.table_bytes, budget.is_timed());

        let in_progress = (threads > 1).then(InProgress::new);
        let shared = Shared {
            table,
            budget: &budget,
            in_progress: in_progress.as_ref(),
            prunes: task.prunes,
        };
        let new_tree = || evaluation.tree(self.cpu, shared, task);
        threads::run(threads, task, &budget, &new_tree, watch)
    }
}

fn legal_moves(game: &Game) -> Vec<Move> {
    game.position().legal_moves().into_iter().collect()
}

/// The same as [`Search::new`].
impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("threads", &self.threads)
            .field("table_megabytes", &(self.table_bytes >> 20))
            .field("cpu", &self.cpu)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

impl Player for Search {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        self.choose_among(game, self.candidates(game, limits), limits, None)
    }

    fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
        self.rank_all(game, limits, None)
    }

    fn choose_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Choice, PlayerError> {
        self.choose_among(game, self.candidates(game, limits), limits, Some(watch))
    }

    fn rank_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Vec<Choice>, PlayerError> {
        self.rank_all(game, limits, Some(watch))
    }

    fn forks(&self) -> Vec<Box<dyn Player + Send>> {
        let fork = |_| -> Box<dyn Player + Send> { Box::new(self.fork()) };
        (1..usable_threads(self.threads)).map(fork).collect()
    }
}

//! Scores and best moves for many positions at once.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use xreversi_core::hot::{distribute, final_lead, usable_threads};
use xreversi_core::{Game, Handicap, HandicapError, Positions};

use super::Search;
use crate::player::choice::Choice;
use crate::player::limits::{Limits, Stop};
use crate::player::{Player, PlayerError};

/// Labels many positions, as for training: with the engine's score and move, or with the solver's.
///
/// Each position is searched alone and on one thread, so its label is what [`Search`] gives for it,
/// whatever the other positions and the number of threads.
///
/// ```
/// use xreversi_ai::Labeler;
/// use xreversi_core::{RandomGames, S6};
///
/// let endings = RandomGames::new(S6, 20).play()?.positions(26)?;
/// let labels = Labeler::exact().threads(2).label(&endings)?;
/// assert!(labels.exact.iter().all(|&exact| exact));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Labeler {
    search: Search,
    limits: Limits,
    handicap: Option<Handicap>,
    all_moves: bool,
    threads: usize,
}

/// What a [`Labeler`] has found, a row for each position. Scores are in discs, for the side to move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Labels {
    /// The expected final lead. A finished game has its own.
    pub scores: Vec<f32>,
    /// The [index](xreversi_core::Move::index) of the best move, which may be the pass. A finished
    /// game has -1.
    pub actions: Vec<i16>,
    /// Whether the score is proven.
    pub exact: Vec<bool>,
    /// If [all moves](Labeler::all_moves) were asked for, the score of each action, with the pass
    /// last. An illegal one has NaN.
    pub move_scores: Vec<f32>,
}

/// Why a [`Labeler`] gave no labels.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
    /// The handicap is impossible on this board.
    #[error(transparent)]
    Handicap(#[from] HandicapError),
    /// The engine cannot play this board.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// There is no memory for the labels.
    #[error("the labels do not fit in memory")]
    OutOfMemory,
}

impl Labeler {
    /// Looks so many plies ahead, on one thread. At 0 the score is the static evaluation.
    pub fn to_depth(depth: u32) -> Self {
        let limits = Limits::none().with_depth(depth);
        Self { search: Search::new(), limits, handicap: None, all_moves: false, threads: 1 }
    }

    /// Searches to the end of the game, on one thread. That takes minutes from 30 empty squares.
    pub fn exact() -> Self {
        Self::to_depth(u32::MAX)
    }

    /// Visits at most so many nodes for each position.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { limits: self.limits.with_nodes(nodes), ..self }
    }

    /// Gives up once `stop` is stopped, even within a position. There are no labels then.
    pub fn stop(self, stop: Stop) -> Self {
        Self { limits: self.limits.with_stop(stop), ..self }
    }

    /// Has each thread use a copy of this engine, with its evaluation and the size of its table.
    pub fn search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Scores every position under this handicap.
    pub fn handicap(self, handicap: Handicap) -> Self {
        Self { handicap: Some(handicap), ..self }
    }

    /// Says whether every legal move gets a score, from at least one ply. The label is then the best
    /// of those.
    pub fn all_moves(self, all_moves: bool) -> Self {
        Self { all_moves, ..self }
    }

    /// Shares the positions among this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Labels the positions.
    ///
    /// # Errors
    ///
    /// If the handicap or the engine does not suit the board, memory is short, or it was
    /// [stopped](Self::stop).
    pub fn label(&self, positions: &Positions) -> Result<Labels, LabelError> {
        let labels = self.label_watching(positions, |_| ControlFlow::Continue(()))?;
        Ok(labels.ok_or_else(|| PlayerError::other("the labelling was stopped"))?)
    }

    /// As [`label`](Self::label), and tells `watcher` the fraction done, from 0 to 1, between
    /// positions. The watcher may stop the work, and then there are no labels.
    ///
    /// # Errors
    ///
    /// If the handicap or the engine does not suit the board, or memory is short.
    pub fn label_watching(
        &self,
        positions: &Positions,
        watcher: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Labels>, LabelError> {
        let (len, threads) = (positions.len(), usable_threads(Some(self.threads)));
        let each = if self.all_moves { positions.size().squares() + 1 } else { 0 };
        let mut labels = Labels {
            move_scores: filled(f32::NAN, len.saturating_mul(each))?,
            scores: filled(0.0, len)?,
            actions: filled(-1, len)?,
            exact: filled(true, len)?,
        };
        // The threads take turns at a lock for each chunk, and should finish together.
        let is_shallow = self.limits.depth() <= Some(3);
        let chunk = if is_shallow { 64 } else { 1 };
        // A search copies its stop, whose count the threads would take from each other's caches.
        let unstoppable = Limits::of(self.limits.depth(), None, self.limits.nodes());
        let limits = if is_shallow { &unstoppable } else { &self.limits };
        let Labels { scores, actions, exact, move_scores } = &mut labels;
        let rows = move_scores.chunks_mut((chunk * each).max(1));
        let rows = rows.chain(std::iter::repeat_with(|| &mut [][..]));
        let columns =
            scores.chunks_mut(chunk).zip(actions.chunks_mut(chunk)).zip(exact.chunks_mut(chunk));
        let (done, ending, halt) = (AtomicUsize::new(0), Mutex::new(Ok(())), Stop::new());
        distribute(threads.min(len.div_ceil(chunk)), columns.zip(rows).enumerate(), &|chunks| {
            let mut search = Search { variety: None, limits: Limits::none(), ..self.search.fork() };
            for (nth, (((scores, actions), exact), move_scores)) in chunks {
                let result = (0..scores.len()).try_for_each(|at| {
                    let position = positions.get(nth * chunk + at).expect("it has a label");
                    let move_scores = &mut move_scores[at * each..][..each];
                    let label = self.label_one(
                        &mut search,
                        limits,
                        Game::from_position(position),
                        move_scores,
                    )?;
                    (scores[at], actions[at], exact[at]) = label;
                    Ok(())
                });
                let done = done.fetch_add(scores.len(), Relaxed) + scores.len();
                if result.is_err()
                    || self.limits.is_stopped()
                    || watcher(done as f64 / len as f64).is_break()
                {
                    halt.stop();
                }
                if let (Err(_), Ok(mut ending)) = (&result, ending.lock()) {
                    *ending = result;
                }
                if halt.is_stopped() {
                    return;
                }
            }
        });
        ending.into_inner().unwrap_or(Ok(())).map(|()| (!halt.is_stopped()).then_some(labels))
    }

    fn label_one(
        &self,
        search: &mut Search,
        limits: &Limits,
        mut game: Game,
        move_scores: &mut [f32],
    ) -> Result<(f32, i16, bool), LabelError> {
        game.set_handicap(self.handicap)?;
        if game.to_move().is_none() {
            return Ok((final_lead(&game) as f32, -1, true));
        }
        let choices = match self.all_moves {
            true => search.rank(&game, limits)?,
            false => vec![search.choose(&game, limits)?],
        };
        let parts = |choice: &Choice| {
            (
                choice.score().unwrap_or(f64::NAN) as f32,
                choice.best_move().index(game.size()).unwrap_or(0),
            )
        };
        for (score, action) in choices.iter().map(parts).filter(|_| self.all_moves) {
            move_scores[action] = score;
        }
        let (score, action) = parts(&choices[0]);
        Ok((score, action as i16, choices[0].is_exact()))
    }
}

fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, LabelError> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| LabelError::OutOfMemory)?;
    values.resize(len, value);
    Ok(values)
}

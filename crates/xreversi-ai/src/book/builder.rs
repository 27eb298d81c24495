//! Growing a book by search.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use xreversi_core::hot::usable_threads;
use xreversi_core::{Game, Position, Size};

use super::Book;
use super::entry::{SCALE, Scored};
use super::error::{BookError, Fault};
use super::graph::Graph;
use crate::player::Player;
use crate::player::limits::Limits;
use crate::search::Search;

/// A round adds a sixteenth to the book, within these bounds. Larger rounds keep more cores busy,
/// but choose their positions on older values.
const ROUND: (usize, usize) = (4, 256);
/// The table of each thread's search.
const TABLE_MEGABYTES: usize = 32;

/// Grows a [`Book`] from our own search, along the lines that lose least.
///
/// Every move of a new position is searched. Its value then travels back to all the positions that
/// lead to it, by any order of moves, mirror image or pass. Unless the search is timed, the book is
/// the same on any number of threads.
///
/// ```
/// use xreversi_ai::{Book, BookBuilder, Limits};
/// use xreversi_core::{Position, S6};
///
/// let mut builder = BookBuilder::new(&Book::new(S6), Position::new(S6))?;
/// while builder.grow(20, &Limits::none().with_depth(2)) {
///     // Save `builder.book()` here now and then, as a checkpoint to go on from.
/// }
/// assert_eq!(builder.book()?.len(), 20);
/// # Ok::<(), xreversi_ai::BookError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BookBuilder {
    graph: Graph,
    root: Position,
    threads: Option<usize>,
}

impl BookBuilder {
    /// Goes on from `book`, which may be empty, and adds lines that begin at `root`.
    ///
    /// # Errors
    ///
    /// If `root` is on another board, or the book is Edax's.
    pub fn new<S: Size>(book: &Book, root: Position<S>) -> Result<Self, BookError> {
        let root = root.to_runtime();
        if book.is_from_edax {
            Err(Fault::FromEdax.into())
        } else if root.size() != book.size {
            Err(Fault::OtherSize { book: book.size, position: root.size() }.into())
        } else {
            Ok(Self { graph: Graph::of(book), root, threads: None })
        }
    }

    /// Searches this many positions at once. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Adds a round of positions, each searched within `limits`, up to `most` in all. Returns
    /// whether there is more to do: not once it has that many, has every position that can be
    /// reached, or is [stopped](crate::Stop). A search that was stopped adds nothing.
    pub fn grow(&mut self, most: usize, limits: &Limits) -> bool {
        let round = (self.len() / 16).clamp(ROUND.0, ROUND.1);
        let mut positions = self.graph.frontier(&self.root, round);
        positions.truncate(most.saturating_sub(self.len()));

        let next = AtomicUsize::new(0);
        let work = || {
            let mut search = Search::new().threads(1).table_megabytes(TABLE_MEGABYTES);
            let mut score_next = || {
                let at = next.fetch_add(1, Relaxed);
                Some((at, score_moves(&mut search, positions.get(at)?, limits)?))
            };
            Vec::from_iter(std::iter::from_fn(&mut score_next))
        };
        let mut found = thread::scope(|scope| {
            // Where no thread can start, as on WebAssembly, the caller does it all.
            let others = 1..usable_threads(self.threads).min(positions.len());
            let others: Vec<_> =
                others.flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            let mut found = work();
            found.extend(others.into_iter().flat_map(|other| other.join()).flatten());
            found
        });
        found.sort_by_key(|&(at, _)| at);
        for (at, (depth, moves)) in &found {
            self.graph.add(&positions[*at], *depth, moves);
        }
        self.graph.negamax();
        !found.is_empty() && self.len() < most && !limits.is_stopped()
    }

    /// The number of positions so far.
    pub fn len(&self) -> usize {
        self.graph.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The book as it stands.
    ///
    /// # Errors
    ///
    /// If it would take more than 2 GiB.
    pub fn book(&self) -> Result<Book, BookError> {
        self.graph.to_book()
    }
}

/// The depth that all the moves reached, and their scores.
fn score_moves(search: &mut Search, at: &Position, limits: &Limits) -> Option<(u8, Vec<Scored>)> {
    let ranked = search.rank(&Game::from_position(*at), limits).ok()?;
    let depth = ranked.iter().map(|choice| choice.depth()).min()?.min(u8::MAX.into());
    let scored = ranked.iter().map(|choice| {
        Some((choice.best_move(), (choice.score()? * f64::from(SCALE)).round() as i16))
    });
    (!limits.is_stopped()).then_some((depth as u8, scored.collect::<Option<_>>()?))
}

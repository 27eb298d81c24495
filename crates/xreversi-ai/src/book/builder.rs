//! Growing a book by search.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use xreversi_core::hot::usable_threads;
use xreversi_core::{Game, Position, Size};

use super::Book;
use super::entry::{self, SCALE, Scored};
use super::error::{BookError, Fault};
use super::graph::Graph;
use crate::player::Player;
use crate::player::limits::Limits;
use crate::search::Search;

/// A round adds a sixteenth to the book, and at least this many. Choosing its positions takes a pass
/// over the whole book, so rounds of a fixed size would make the time grow with the square.
const SMALLEST_ROUND: usize = 4;
/// The most positions that one call searches, so that the caller can save between them.
const BATCH: usize = 256;
/// The table of each thread's search.
const TABLE_MEGABYTES: usize = 32;

/// Grows a [`Book`] from our own search, along the lines that lose least. It also takes the lines
/// of [games](Self::add_game), and [other books](Self::merge).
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
    waiting: VecDeque<Waiting>,
    /// The hashes of all the positions that have waited.
    listed: HashSet<u64>,
}

/// A canonical position that is to be searched.
#[derive(Clone, Debug)]
struct Waiting {
    packed: Box<[u8]>,
    /// The depth and the scores of a book that has only some of its moves.
    known: (u8, Box<[Scored]>),
}

impl BookBuilder {
    /// Goes on from `book`, which may be empty, and adds lines that begin at `root`.
    ///
    /// # Errors
    ///
    /// If `root` is on another board, or the book is another program's.
    pub fn new<S: Size>(book: &Book, root: Position<S>) -> Result<Self, BookError> {
        let root = root.to_runtime();
        if let Some(maker) = book.maker {
            Err(Fault::Foreign(maker).into())
        } else if root.size() != book.size {
            Err(Fault::OtherSize { book: book.size, position: root.size() }.into())
        } else {
            let (waiting, listed) = (VecDeque::new(), HashSet::new());
            Ok(Self { graph: Graph::of(book), root, threads: None, waiting, listed })
        }
    }

    /// Searches this many positions at once. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Has every position of the game [wait](Self::search_waiting) to be added, unless the book
    /// has it.
    ///
    /// # Errors
    ///
    /// If the game is on another board.
    pub fn add_game(&mut self, game: &Game) -> Result<(), BookError> {
        if game.size() != self.graph.size() {
            return Err(Fault::OtherSize { book: self.graph.size(), position: game.size() }.into());
        }
        for position in game.history().map(|(before, _)| before).chain([game.position()]) {
            self.list(&entry::canonical(&position).0, (0, &[]));
        }
        Ok(())
    }

    /// Takes in all the positions of another book. Where both have one, the deeper search counts.
    /// One whose moves are not all scored, as in Edax's books, [waits](Self::search_waiting).
    ///
    /// # Errors
    ///
    /// If the other book is for another board.
    pub fn merge(&mut self, other: &Book) -> Result<(), BookError> {
        if other.size != self.graph.size() {
            return Err(Fault::OtherBook { book: self.graph.size(), other: other.size }.into());
        }
        for (position, entry) in other.entries() {
            let moves = entry.mirrored_moves(&position);
            if self.graph.contains(&position) {
                self.graph.deepen(&position, entry.depth, &moves);
            } else if moves.len() == position.legal_moves().len() && !position.is_over() {
                self.graph.add(&position, entry.depth, &moves);
            } else {
                self.list(&position, (entry.depth, &moves));
            }
        }
        Ok(())
    }

    fn list(&mut self, position: &Position, (depth, moves): (u8, &[Scored])) {
        // A second book's scores for a position that waits must not be lost.
        let is_new = !position.is_over()
            && !self.graph.contains(position)
            && (self.listed.insert(position.stable_hash()) || !moves.is_empty());
        if is_new {
            let packed = position.to_bytes().into();
            self.waiting.push_back(Waiting { packed, known: (depth, moves.into()) });
        }
    }

    /// How many positions wait to be searched.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Adds some of the positions that wait, each searched within `limits`. Returns whether there
    /// is more to do: not once none waits, or it is [stopped](crate::Stop).
    pub fn search_waiting(&mut self, limits: &Limits) -> bool {
        self.search(BATCH, limits) && !self.waiting.is_empty()
    }

    /// Adds some positions, each searched within `limits`, up to `most` in all. Returns whether
    /// there is more to do: not once it has that many, has every position that can be reached, or
    /// is [stopped](crate::Stop). A search that was stopped adds nothing.
    pub fn grow(&mut self, most: usize, limits: &Limits) -> bool {
        let room = most.saturating_sub(self.len());
        if self.waiting.is_empty() && room > 0 {
            self.graph.negamax();
            self.listed.clear();
            let round = (self.len() / 16).max(SMALLEST_ROUND).min(room);
            self.graph.frontier(&self.root, round).iter().for_each(|it| self.list(it, (0, &[])));
        }
        self.search(room.min(BATCH), limits) && self.len() < most
    }

    /// Searches the first `count` that wait. Returns whether any was added, with no stop.
    fn search(&mut self, count: usize, limits: &Limits) -> bool {
        let batch: Vec<_> = self.waiting.drain(..count.min(self.waiting.len())).collect();
        let positions: Vec<Position> =
            batch.iter().flat_map(|it| Position::from_bytes(&it.packed)).collect();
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
            let (known_depth, known) = &batch[*at].known;
            self.graph.add(&positions[*at], *depth, moves);
            self.graph.deepen(&positions[*at], *known_depth, known);
        }
        let is_left =
            |&(at, _): &(usize, _)| found.binary_search_by_key(&at, |&(at, _)| at).is_err();
        batch
            .into_iter()
            .enumerate()
            .filter(is_left)
            .rev()
            .for_each(|(_, it)| self.waiting.push_front(it));
        !found.is_empty() && !limits.is_stopped()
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

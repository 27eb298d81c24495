//! Opening books: looking moves up, growing a book, and playing from one.

pub(crate) mod builder;
mod edax;
mod egaroucid;
mod entry;
pub(crate) mod error;
mod file;
mod graph;
pub(crate) mod player;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

use hashbrown::HashTable;
use xreversi_core::{BoardSize, Move, Position, Size};

use crate::checksum::checksum;
use crate::data;
use crate::player::choice::Choice;
use entry::{Entry, SCALE, Scored};
use error::{BookError, Fault};

/// Scores for the moves of many positions, on one size of board. A position is found in any mirror
/// image, by any order of moves, and with the colours swapped.
///
/// [`Book::read`] takes our format, Edax's and Egaroucid's. A [`BookBuilder`](crate::BookBuilder) grows one, and
/// a [`BookPlayer`](crate::BookPlayer) plays from one.
///
/// ```
/// use xreversi_ai::Book;
/// use xreversi_core::{Game, S8};
///
/// let book = Book::built_in(S8).unwrap();
/// for choice in book.moves("f5".parse::<Game>()?.position()) {
///     println!("{} {:+}", choice.best_move(), choice.score().unwrap());
/// }
/// # Ok::<(), xreversi_core::TranscriptError>(())
/// ```
#[derive(Clone)]
pub struct Book {
    size: BoardSize,
    /// The entries, end to end.
    bytes: Cow<'static, [u8]>,
    /// Where each begins.
    index: HashTable<u32>,
    hasher: RandomState,
    /// The other program that made it. Those score only some of the moves of a position.
    maker: Option<&'static str>,
}

impl Book {
    /// A book with no positions.
    pub fn new(size: impl Size) -> Self {
        Self {
            size: size.board_size(),
            bytes: Cow::Borrowed(&[]),
            index: HashTable::new(),
            hasher: RandomState::new(),
            maker: None,
        }
    }

    /// Our own small book for this board. There is one for 8x8, and one for 10x10.
    pub fn built_in(size: impl Size) -> Option<&'static Self> {
        static ALL: [OnceLock<Option<Book>>; 2] = [const { OnceLock::new() }; 2];
        let at = data::book_for(size.board_size())?;
        let bytes = data::BOOKS[at].bytes()?;
        ALL[at].get_or_init(|| Self::from_static(bytes).ok()).as_ref()
    }

    /// Indexes entries. Of two for one position, the first counts.
    fn from_entries(size: BoardSize, bytes: Cow<'static, [u8]>) -> Result<Self, BookError> {
        let (mut rest, mut count) = (&*bytes, 0);
        while !rest.is_empty() {
            (rest, count) = (Entry::split(size, rest).ok_or(Fault::Damaged)?.1, count + 1);
        }
        let mut book = Self { bytes, ..Self::new(size) };
        let (bytes, length) = (&*book.bytes, entry::key_length(size));
        let key = |&at: &u32| &bytes[at as usize..][..length];
        let hash = |at: &u32| book.hasher.hash_one(key(at));
        book.index.try_reserve(count, hash).map_err(|_| Fault::Memory)?;
        rest = bytes;
        while let Some((entry, after)) = Entry::split(size, rest) {
            let at = (bytes.len() - rest.len()) as u32;
            book.index.entry(hash(&at), |other| key(other) == entry.key, hash).or_insert(at);
            rest = after;
        }
        Ok(book)
    }

    /// The board that it is for.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The number of positions, with mirror images as one.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether it has no positions.
    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    /// The moves that it has for a position, the best first, or none. Each has its score in discs,
    /// and the book's best line after it. Our books score every legal move, and others only some.
    pub fn moves<S: Size>(&self, position: Position<S>) -> Vec<Choice> {
        let position = position.to_runtime();
        let Some((depth, moves)) = self.scores(&position) else { return Vec::new() };
        let choice = |(m, score): Scored| {
            let mut at = position.after_unchecked(m);
            let replies = std::iter::from_fn(|| {
                let best = self.scores(&at)?.1.first()?.0;
                at = at.after_unchecked(best);
                Some(best)
            });
            let choice = Choice::new(m).with_replies(replies).with_depth(depth.into());
            let discs = f64::from(score) / f64::from(SCALE);
            choice.with_estimated_score(discs).in_book()
        };
        moves.into_iter().map(choice).collect()
    }

    /// Tells it from a book with other positions or scores.
    pub(crate) fn checksum(&self) -> u64 {
        checksum(self.size.side() as u16, &self.bytes)
    }

    /// The depth of a position's search, and its moves from the best down.
    fn scores(&self, position: &Position) -> Option<(u8, Vec<Scored>)> {
        let (image, symmetry) = entry::canonical(position);
        let entry = self.find(&image)?;
        let mut moves = entry.mirrored_moves(&image);
        for (m, _) in &mut moves {
            *m = m.transformed(symmetry.inverse(), self.size);
        }
        moves.sort_by_key(|&(m, score): &(Move, _)| (Reverse(score), m.index(self.size)));
        Some((entry.depth, moves))
    }

    /// The entry of a canonical position.
    fn find(&self, position: &Position) -> Option<Entry<'_>> {
        let key = (position.size() == self.size).then(|| entry::key(position))?;
        let is_it = |&at: &u32| self.bytes[at as usize..].starts_with(&key);
        let at = *self.index.find(self.hasher.hash_one(&key[..]), is_it)?;
        Some(Entry::split(self.size, &self.bytes[at as usize..])?.0)
    }

    /// Every position with its entry, in the order of the file.
    fn entries(&self) -> impl Iterator<Item = (Position, Entry<'_>)> {
        let first = Entry::split(self.size, &self.bytes);
        let all = std::iter::successors(first, |(_, rest)| Entry::split(self.size, rest));
        all.filter_map(|(entry, _)| Some((entry.position()?, entry)))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({}, {} positions)", self.size, self.len())
    }
}

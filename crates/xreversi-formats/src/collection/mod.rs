//! Many games at once: listing, searching and exploring them.

pub(crate) mod explorer;
pub(crate) mod summary;

use std::fmt;

use xreversi_core::{BoardSize, Game, Move, Opening, Position, Size};

use crate::error::{Fault, ReadError, malformed};
use crate::limit::Limit;
use crate::record::Record;
use crate::record::verdict::Verdict;
use explorer::Explorer;
use summary::Summary;

/// Up to a million games in memory, to list, search and explore. Each keeps the number that it has
/// in its file.
///
/// ```
/// use xreversi_core::{Position, S8};
/// use xreversi_formats::{Collection, Reader};
///
/// let file = "(;GM[2]PB[Ann];B[fe]) (;GM[2];B[aa]) (;GM[2]PB[Bob];B[dc];W[cc])";
/// let games = Collection::read(Reader::new(file.as_bytes()))?;
/// assert_eq!((games.summaries().len(), games.damaged()), (2, 1));
///
/// let found = games.summaries().iter().find(|summary| summary.matches("bob")).unwrap();
/// assert_eq!(games.record(found.index).unwrap().game().transcript(), "d3c3");
/// assert_eq!(games.explore(Position::new(S8)).games(), [1, 3]);
/// # Ok::<(), xreversi_formats::ReadError>(())
/// ```
#[derive(Default)]
pub struct Collection {
    /// The games' summaries, in order of their numbers.
    summaries: Vec<Summary>,
    games: Vec<Stored>,
    damaged: usize,
    first_damage: Option<ReadError>,
}

/// A whole record takes kilobytes, and an ordinary game far less.
enum Stored {
    Ordinary(Ordinary),
    Whole(Box<Record>),
}

/// What a [`Summary`] leaves out of a game such as WTHOR has.
struct Ordinary {
    size: BoardSize,
    moves: Box<[Move]>,
    date: Option<String>,
    result: Option<Verdict>,
    /// A recorded score, with the number of moves before it.
    score: Option<(usize, f64)>,
}

impl Ordinary {
    /// `None` if that would not be all of the record.
    fn of(record: &Record, summary: &Summary) -> Option<Self> {
        let is_modern = record.root().position() == Position::new(record.size());
        let scores =
            record.nodes().enumerate().filter_map(|(ply, it)| Some((ply, it.notes().score?)));
        let ordinary = Self {
            size: record.size(),
            moves: record.end().line().into(),
            date: record.date.clone(),
            result: record.recorded_result(),
            score: scores.take(1).find(|&(ply, _)| ply <= record.end().line().len()),
        };
        (is_modern && ordinary.record(summary) == *record).then_some(ordinary)
    }

    fn record(&self, summary: &Summary) -> Record {
        let mut record = Record::new(Game::new(self.size, Opening::Modern));
        let Summary { black, white, event, place, .. } = summary.clone();
        (record.black, record.white, record.event, record.place) = (black, white, event, place);
        record.date.clone_from(&self.date);
        let end = record.tree.add_line(&self.moves);
        record.end_at(end);
        record.set_result(self.result);
        if let Some((ply, score)) = self.score {
            let node = record.tree.add_line(&self.moves[..ply]);
            record.tree.notes_mut(node).score = Some(score);
        }
        record
    }
}

impl Collection {
    /// Takes all the games of a [`Reader`](crate::Reader), and passes over the
    /// [damaged](Self::damaged) ones.
    ///
    /// # Errors
    ///
    /// If there is damage and no game could be read, or if there are more than a million.
    pub fn read(
        records: impl IntoIterator<Item = Result<Record, ReadError>>,
    ) -> Result<Self, ReadError> {
        let mut collection = Self::default();
        for (index, record) in (1..).zip(records) {
            match record {
                Ok(record) => collection.push(index, record)?,
                Err(error) => {
                    Limit::Games.check(index).map_err(Fault::from)?;
                    collection.damaged += 1;
                    collection.first_damage.get_or_insert(error);
                }
            }
        }
        let is_empty = collection.games.is_empty();
        collection.first_damage.take_if(|_| is_empty).map_or(Ok(collection), Err)
    }

    /// Has `read` read games on a board of `size`. If that finds none, it tries the board that the
    /// error [suggests](ReadError::likely_size), since a list of moves names no board.
    ///
    /// # Errors
    ///
    /// That of the last board that was tried.
    pub fn on_fitting_board(
        size: BoardSize,
        mut read: impl FnMut(BoardSize) -> Result<Self, ReadError>,
    ) -> Result<Self, ReadError> {
        let (mut games, mut tried) = (read(size), vec![size]);
        while let Some(likely) = games.as_ref().err().and_then(ReadError::likely_size) {
            if tried.contains(&likely) {
                break;
            }
            tried.push(likely);
            games = read(likely);
        }
        games
    }

    /// Adds the game with this number.
    ///
    /// # Errors
    ///
    /// If there are a million already, or the number is not above all before it.
    pub fn push(&mut self, index: usize, record: Record) -> Result<(), ReadError> {
        Limit::Games.check(self.games.len() + 1).map_err(Fault::from)?;
        if self.summaries.last().is_some_and(|last| last.index >= index) {
            return Err(malformed!("game {index} is out of order").into());
        }
        let summary = Summary::new(index, &record);
        let ordinary = Ordinary::of(&record, &summary);
        self.games.push(ordinary.map_or_else(|| Stored::Whole(Box::new(record)), Stored::Ordinary));
        self.summaries.push(summary);
        Ok(())
    }

    /// A line for each game, in the order of the file.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// The line of the game with this number.
    pub fn summary(&self, index: usize) -> Option<&Summary> {
        Some(&self.summaries[self.place_of(index)?])
    }

    /// The game with this number, as it was read.
    pub fn record(&self, index: usize) -> Option<Record> {
        let place = self.place_of(index)?;
        Some(match &self.games[place] {
            Stored::Whole(record) => (**record).clone(),
            Stored::Ordinary(game) => game.record(&self.summaries[place]),
        })
    }

    /// What was played from this position in all the games.
    pub fn explore<S: Size>(&self, position: Position<S>) -> Explorer {
        let start = Position::new(position.size().board_size());
        let mut explorer = Explorer::new(position);
        for (summary, game) in self.summaries.iter().zip(&self.games) {
            match game {
                Stored::Whole(record) => explorer.add(summary.index, record),
                Stored::Ordinary(Ordinary { size, moves, .. }) if *size == start.size() => {
                    explorer.add_moves(summary.index, &start, moves, summary.result);
                }
                Stored::Ordinary(_) => {}
            }
        }
        explorer
    }

    /// The numbers of the games that [match](Summary::matches) the query, of all or of those that
    /// an explorer has found.
    pub fn find(&self, query: &str, among: Option<&Explorer>) -> Vec<usize> {
        let is_wanted = |summary: &&Summary| {
            among.is_none_or(|explorer| explorer.games().binary_search(&summary.index).is_ok())
                && (query.is_empty() || summary.matches(query))
        };
        self.summaries.iter().filter(is_wanted).map(|summary| summary.index).collect()
    }

    /// How many faults were passed over.
    pub fn damaged(&self) -> usize {
        self.damaged
    }

    /// The first of them.
    pub fn first_damage(&self) -> Option<&ReadError> {
        self.first_damage.as_ref()
    }

    fn place_of(&self, index: usize) -> Option<usize> {
        self.summaries.binary_search_by_key(&index, |summary| summary.index).ok()
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("games", &self.games.len()).finish_non_exhaustive()
    }
}

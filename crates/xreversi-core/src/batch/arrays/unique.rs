//! Finding the games that are the same but for a symmetry.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use alloc::vec::Vec;

use crate::batch::arrays::error::ArrayError;
use crate::batch::arrays::games::Games;
use crate::batch::arrays::reserve;
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::notation::packed::mix;
use crate::rules::position::Position;

impl Games {
    /// The first of each set of games that are the same or mirror images, in their order and as they
    /// are. A game that stops early is not the same as one that goes on.
    ///
    /// ```
    /// use xreversi_core::{Games, S8};
    ///
    /// let mut games = Games::new(S8);
    /// for moves in ["f5d6", "f5f6", "d3c5"] {
    ///     games.push(&moves.parse()?)?;
    /// }
    /// assert_eq!(games.unique()?, games.select([0, 1])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory is short.
    pub fn unique(&self) -> Result<Self, ArrayError> {
        self.select(
            self.unique_indexes_watching(|_| ControlFlow::Continue(()))?.unwrap_or_default(),
        )
    }

    /// The indexes of the games that [`unique`](Self::unique) keeps. It tells `watcher` the fraction
    /// done, from 0 to 1. The watcher may stop it, and then there are none.
    ///
    /// # Errors
    ///
    /// If memory is short.
    pub fn unique_indexes_watching(
        &self,
        mut watcher: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<Vec<usize>>, ArrayError> {
        let (mut images, mut hashes, mut kept) = (Images::new(self), Vec::new(), Vec::new());
        reserve(&mut hashes, self.len(), 1)?;
        reserve(&mut kept, self.len(), 1)?;
        for index in 0..self.len() {
            if index % 4096 == 0 && watcher(index as f64 / self.len() as f64).is_break() {
                return Ok(None);
            }
            let (start, way) = images.least(index);
            let actions = images.actions(index, way);
            let hash = actions.fold(start.stable_hash(), |hash, action| mix(hash ^ action as u64));
            hashes.push((hash, index));
        }
        hashes.sort_unstable();
        for alike in hashes.chunk_by(|a, b| a.0 == b.0) {
            let first = kept.len();
            for &(_, index) in alike {
                if !kept[first..].iter().any(|&other| images.are_same(index, other)) {
                    kept.push(index);
                }
            }
        }
        kept.sort_unstable();
        Ok(Some(kept))
    }
}

/// The images of each game.
struct Images<'a> {
    games: &'a Games,
    /// For each symmetry, the image of each action.
    tables: [Vec<i16>; 8],
    /// The start that was last looked at, its least image, and the symmetries that lead to that.
    last: Option<(usize, Position, Vec<usize>)>,
}

impl<'a> Images<'a> {
    fn new(games: &'a Games) -> Self {
        let size = games.size();
        let table = |way| {
            let image = |square: Square| square.transformed(way, size).index(size);
            Square::all(size).filter_map(image).map(|action| action as i16).collect()
        };
        Self { games, tables: Symmetry::ALL.map(table), last: None }
    }

    /// What is not a square stays as it is.
    fn actions(&self, index: usize, way: usize) -> impl Iterator<Item = i16> {
        let image = move |&action: &i16| *self.tables[way].get(action as usize).unwrap_or(&action);
        self.games.row(index).iter().map(image)
    }

    /// The least image of a game's start, and of the symmetries that lead to it, the one that makes
    /// its actions least.
    fn least(&mut self, index: usize) -> (Position, usize) {
        let at = self.games.start_of[index];
        let known = self.last.take().filter(|(known, ..)| *known == at);
        let (_, least, ways) = known.unwrap_or_else(|| {
            let start = self.games.starts.at(at, self.games.size());
            let least = start.canonical().0;
            (
                at,
                least,
                (0..8).filter(|&way| start.transformed(Symmetry::ALL[way]) == least).collect(),
            )
        });
        let order = |&a: &usize, &b: &usize| -> Ordering {
            self.actions(index, a).cmp(self.actions(index, b))
        };
        let way = ways.iter().copied().min_by(order).unwrap_or_default();
        self.last = Some((at, least, ways));
        (least, way)
    }

    fn are_same(&mut self, first: usize, second: usize) -> bool {
        let (a, b) = (self.least(first), self.least(second));
        a.0 == b.0 && self.actions(first, a.1).eq(self.actions(second, b.1))
    }
}

//! Playing from a book.

use std::sync::Arc;

use xreversi_core::{BoardSize, Game};

use super::Book;
use super::entry::SCALE;
use super::error::{BookError, Fault};
use crate::data;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;

/// Which book a player has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BookSource {
    /// No book.
    None,
    /// [Ours](Book::built_in), on the boards that have one.
    BuiltIn,
    /// This one. On another board its player refuses to move.
    Own(Arc<Book>),
}

impl BookSource {
    /// The book for this board, if there is one.
    pub fn get(&self, size: BoardSize) -> Option<&Book> {
        match self {
            Self::None => None,
            Self::BuiltIn => Book::built_in(size),
            Self::Own(book) => Some(&**book).filter(|book| book.size == size),
        }
    }

    /// Refuses a book that was asked for, and would go unused on this board.
    ///
    /// # Errors
    ///
    /// If the book is for another board, or this one has none built in.
    pub fn check(&self, size: BoardSize) -> Result<(), BookError> {
        match self {
            Self::Own(book) if book.size != size => {
                Err(Fault::OtherSize { book: book.size, position: size }.into())
            }
            Self::BuiltIn if data::book_for(size).is_none() => Err(Fault::NoBuiltIn(size).into()),
            _ => Ok(()),
        }
    }
}

impl From<Book> for BookSource {
    fn from(book: Book) -> Self {
        Self::Own(Arc::new(book))
    }
}

/// A book, and the way to choose among its moves.
#[derive(Clone, Debug)]
pub(crate) struct Repertoire {
    pub(crate) source: BookSource,
    /// With the discs that one side's moves may lose in a whole game.
    pub(crate) variety: Option<(Rng, f64)>,
}

impl Repertoire {
    /// `None` if the book has no move here.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Option<Choice>, PlayerError> {
        self.check_size(game, limits)?;
        Ok(self.pick(game, limits))
    }

    fn check_size(&self, game: &Game, limits: &Limits) -> Result<(), PlayerError> {
        let is_meant = matches!(self.source, BookSource::Own(_)) && !limits.is_analysis();
        if is_meant { self.source.check(game.size()).map_err(PlayerError::other) } else { Ok(()) }
    }

    fn pick(&mut self, game: &Game, limits: &Limits) -> Option<Choice> {
        let (book, mut moves) = (self.source.get(game.size())?, self.moves(game, limits));
        let best = moves.first()?.score()?;
        let at = self.variety.as_mut().map_or(0, |(rng, most_loss)| {
            // Scores are whole units, so half of one absorbs the rounding.
            let spare = (*most_loss - lost_so_far(book, game)).max(0.0) + 0.5 / f64::from(SCALE);
            rng.below(moves.partition_point(|choice| choice.score() >= Some(best - spare)))
        });
        Some(moves.swap_remove(at))
    }

    /// The book's moves, and then any that it lacks, as `rank_all` has them.
    pub(crate) fn rank(
        &self,
        game: &Game,
        limits: &Limits,
        rank_all: impl FnOnce() -> Result<Vec<Choice>, PlayerError>,
    ) -> Result<Vec<Choice>, PlayerError> {
        self.check_size(game, limits)?;
        let mut ranked = self.moves(game, limits);
        if ranked.is_empty() || ranked.len() < limits.candidates_in(&game.position()).len() {
            let mut others = rank_all()?;
            others.retain(|other| ranked.iter().all(|it| it.best_move() != other.best_move()));
            ranked.extend(others);
        }
        Ok(ranked)
    }

    /// The book's moves that the limits allow, the best first.
    fn moves(&self, game: &Game, limits: &Limits) -> Vec<Choice> {
        let book = self.source.get(game.size()).filter(|_| !limits.is_analysis());
        let mut moves = book.map(|book| book.moves(game.position())).unwrap_or_default();
        if limits.has_candidates() {
            let candidates = limits.candidates_in(&game.position());
            moves.retain(|choice| candidates.contains(&choice.best_move()));
        }
        moves
    }
}

/// The discs that the moves of the side to move have lost, as far as the book knows.
fn lost_so_far(book: &Book, game: &Game) -> f64 {
    let own = game.history().filter(|(before, _)| before.to_move() == game.position().to_move());
    let losses = own.filter_map(|(before, played)| {
        let (_, moves) = book.scores(&before)?;
        Some(f64::from(moves.first()?.1 - moves.iter().find(|(m, _)| *m == played)?.1))
    });
    losses.sum::<f64>() / f64::from(SCALE)
}

/// Gives any player a book. It plays the book's best move where there is one, and otherwise thinks.
///
/// It ranks the book's moves first. A [`Review`](crate::Review) uses no book.
///
/// ```
/// use xreversi_ai::{BookPlayer, BookSource, Greedy, Limits, Player};
///
/// let mut player = BookPlayer::new(Greedy::new(1), BookSource::BuiltIn).variety(7, 2.0);
/// assert!(player.choose(&"f5".parse()?, &Limits::none())?.is_from_book());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BookPlayer<P> {
    player: P,
    repertoire: Repertoire,
}

impl<P: Player> BookPlayer<P> {
    /// `book` may be a [`Book`].
    pub fn new(player: P, book: impl Into<BookSource>) -> Self {
        Self { player, repertoire: Repertoire { source: book.into(), variety: None } }
    }

    /// Chooses at random among the book's moves, such that those of one side lose at most
    /// `most_loss` discs in a whole game, by the book's scores.
    pub fn variety(mut self, seed: u64, most_loss: f64) -> Self {
        self.repertoire.variety = Some((Rng::new(seed), most_loss));
        self
    }
}

impl<P: Player> Player for BookPlayer<P> {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        self.repertoire.choose(game, limits)?.map_or_else(|| self.player.choose(game, limits), Ok)
    }

    fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
        self.repertoire.rank(game, limits, || self.player.rank(game, limits))
    }

    fn choose_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Choice, PlayerError> {
        let from_book = self.repertoire.choose(game, limits)?;
        from_book.map_or_else(|| self.player.choose_watching(game, limits, watch), Ok)
    }

    fn rank_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Vec<Choice>, PlayerError> {
        self.repertoire.rank(game, limits, || self.player.rank_watching(game, limits, watch))
    }

    fn forks(&self) -> Vec<Box<dyn Player + Send>> {
        let with_book = |player| -> Box<dyn Player + Send> {
            Box::new(BookPlayer { player, repertoire: self.repertoire.clone() })
        };
        self.player.forks().into_iter().map(with_book).collect()
    }
}

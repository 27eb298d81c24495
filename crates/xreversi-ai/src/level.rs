//! Opponents for people, from one that a child can beat.

use xreversi_core::{Cpu, Game, Move, Position};

use crate::book::player::{BookSource, Repertoire};
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;
use crate::search::Search;

/// For each level, the percentage of its legal moves that it notices, and its nodes for a move.
const LEVELS: [(usize, u64); 10] = [
    (0, 0),
    (20, 0),
    (45, 0),
    (70, 0),
    (100, 0),
    (100, 250),
    (100, 2_000),
    (100, 15_000),
    (100, 100_000),
    (100, 800_000),
];
/// From this level up, a player that is short of discs takes care not to be wiped out.
const FIRST_WARY_LEVEL: u32 = 4;
/// It then notices every move, and has at least these nodes for each row of the board.
const WARY_NODES: u64 = 40;
/// It also tries to keep this many discs through the reply, or early on a quarter of its opponent's.
const WARY_DISCS: usize = 6;
/// From this level up, a player has the built-in book.
const FIRST_BOOK_LEVEL: u32 = 7;
/// The discs that its book moves may lose in a whole game, for the sake of variety.
const BOOK_LOSS: f64 = 2.0;

/// An opponent of a set strength, from 1 to 10. Each level beats the one below in most games.
///
/// Level 1 is generous: of two moves that it picks at random, it plays the worse. Levels 2 to 4
/// overlook some of their moves, as beginners do. Level 5 sees them all, and those above look
/// ahead. From level 4 up, a player that is short of discs guards against a wipe-out. From
/// level 7 up, it varies its openings by the built-in [book](crate::Book), and gives away at most
/// two discs a game for that. Strength is set by nodes and not by time, so a seed gives the same
/// game on any machine.
///
/// ```
/// use xreversi_ai::{Level, Match};
///
/// let level = |level| move |seed| Level::new(level, seed).unwrap();
/// assert!(Match::new(20).run(&level(5), &level(1))?.score() > 0.9);
/// # Ok::<(), xreversi_ai::PlayerError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Level {
    level: u32,
    rng: Rng,
    search: Search,
    repertoire: Repertoire,
}

impl Level {
    /// The strongest level.
    pub const MAX: u32 = LEVELS.len() as u32;

    /// The seed varies its games.
    ///
    /// # Errors
    ///
    /// If `level` is not from 1 to [`MAX`](Self::MAX).
    pub fn new(level: u32, seed: u64) -> Result<Self, LevelError> {
        if !(1..=Self::MAX).contains(&level) {
            return Err(LevelError(level));
        }
        let mut rng = Rng::new(seed);
        let search = Search::new().threads(1).table_megabytes(8).variety(rng.seed());
        let source = if Self::has_book(level) { BookSource::BuiltIn } else { BookSource::None };
        let repertoire = Repertoire { source, variety: Some((Rng::new(!seed), BOOK_LOSS)) };
        Ok(Self { level, rng, search, repertoire })
    }

    /// Gives it another book, or none, whatever its level.
    pub fn book(mut self, book: impl Into<BookSource>) -> Self {
        self.repertoire.source = book.into();
        self
    }

    /// Whether this level has a book unless it is told otherwise.
    pub(crate) fn has_book(level: u32) -> bool {
        level >= FIRST_BOOK_LEVEL
    }

    /// The nodes that a level visits for a move.
    pub(crate) fn nodes(level: u32) -> u64 {
        LEVELS[level as usize - 1].1
    }

    /// Uses this instruction set, which changes nothing but its speed.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { search: self.search.cpu(cpu), ..self }
    }

    /// Whether this level may play another move than the one that it ranks first.
    pub(crate) fn overlooks_moves(level: u32) -> bool {
        LEVELS[level as usize - 1].0 < 100
    }

    fn is_wary(&self, game: &Game) -> bool {
        let position = game.position();
        let discs = |color| position.discs(color).len();
        let (own, other) = (discs(position.to_move()), discs(!position.to_move()));
        self.level >= FIRST_WARY_LEVEL && own <= 2 + other / 4
    }

    /// The given limits, and its own.
    fn limits(&self, game: &Game, given: &Limits) -> Limits {
        let least = if self.is_wary(game) { WARY_NODES * game.size().side() as u64 } else { 0 };
        given.within(&Limits::none().with_nodes(Self::nodes(self.level).max(least)))
    }

    /// The moves that it chooses among.
    fn noticed(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Move>, PlayerError> {
        let mut moves = limits.candidates_in(&game.position());
        if limits.is_analysis() {
            return Ok(moves);
        } else if self.level == 1 {
            let ranked = self.search.rank(game, limits)?;
            let worse = self.rng.below(ranked.len()).max(self.rng.below(ranked.len()));
            return Ok(vec![ranked[worse].best_move()]);
        }
        let (percent, _) = LEVELS[self.level as usize - 1];
        self.rng.shuffle(&mut moves);
        if self.is_wary(game) {
            keep_the_safest(&game.position(), &mut moves);
        } else {
            let count = moves.iter().filter(|_| self.rng.below(100) < percent).count();
            moves.truncate(count.max(1));
        }
        Ok(moves)
    }

    fn decide(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: Option<&mut dyn FnMut(&Choice)>,
    ) -> Result<Choice, PlayerError> {
        if let Some(choice) = self.repertoire.choose(game, limits)? {
            return Ok(choice);
        }
        let limits = self.limits(game, limits);
        let moves = self.noticed(game, &limits)?;
        self.search.choose_among(game, moves, &limits, watch)
    }
}

/// Keeps the moves that leave the mover enough discs after the worst reply, or else the most.
fn keep_the_safest(position: &Position, moves: &mut Vec<Move>) {
    let enough = WARY_DISCS.min(1 + position.opponent_discs().len() / 4);
    let discs_kept = |&m: &Move| {
        let next = position.after_unchecked(m);
        let replies = next.legal_moves().into_iter();
        replies
            .map(|reply| next.after_unchecked(reply).mover_discs().len())
            .fold(enough, usize::min)
    };
    let most = moves.iter().map(discs_kept).max();
    moves.retain(|m| Some(discs_kept(m)) == most);
}

/// It ranks the moves as well as it can see them, though a low level may then play another.
impl Player for Level {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        self.decide(game, limits, None)
    }

    fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
        let limits = self.limits(game, limits);
        self.repertoire.rank(game, &limits, || self.search.rank(game, &limits))
    }

    fn choose_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Choice, PlayerError> {
        self.decide(game, limits, Some(watch))
    }

    fn rank_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Vec<Choice>, PlayerError> {
        let limits = self.limits(game, limits);
        self.repertoire.rank(game, &limits, || self.search.rank_watching(game, &limits, watch))
    }
}

/// A [`Level`] that there is not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0}; the levels are 1 to {max}", max = Level::MAX)]
pub struct LevelError(pub(crate) u32);

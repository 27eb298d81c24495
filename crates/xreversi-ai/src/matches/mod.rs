//! Matches: many games between two players, and what they show.

mod game;
mod standing;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use xreversi_core::hot::usable_threads;
use xreversi_core::{Color, Game, Opening, Size};

pub use game::{Forfeit, MatchGame};
pub use standing::Standing;

use crate::player::dice::Dice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};

/// Makes a fresh player for each game of a [`Match`], so that no game depends on another.
///
/// Any function from a seed to a player is one, such as `Rated::new`. Implement the trait
/// yourself for a player whose making can fail.
///
/// ```
/// use xreversi_ai::{Entrant, Match, Player, PlayerError, Random, Rated, Ratings};
///
/// struct Tuned(Vec<xreversi_ai::Stage>);
///
/// impl Entrant for Tuned {
///     fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
///         let ratings = Ratings::new(self.0.clone()).map_err(PlayerError::other)?;
///         Ok(Box::new(Rated::with_ratings(seed, ratings)))
///     }
/// }
/// assert!(Match::new(2).run(&Tuned(Vec::new()), &Random::new).is_err());
/// ```
#[diagnostic::on_unimplemented(
    note = "a match makes a new player for each game, so give it a function from a seed: `&|_seed| MyBot` or `&Rated::new`"
)]
pub trait Entrant: Sync {
    /// A player whose random choices, if it has any, come from `seed`.
    ///
    /// # Errors
    ///
    /// If the player cannot be made, which ends the match.
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError>;
}

#[diagnostic::do_not_recommend]
impl<P: Player + 'static, F: Fn(u64) -> P + Sync> Entrant for F {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(Box::new(self(seed)))
    }
}

/// Games between two players, in pairs: both games of a pair have the same start, with the
/// colours swapped.
///
/// Unless a player watches the clock, the result depends on the seed but not on the threads.
///
/// ```
/// use xreversi_ai::{Greedy, Match, Rated};
/// use xreversi_core::S10;
///
/// let standing = Match::new(100).size(S10).run(&Rated::new, &Greedy::new)?;
/// assert!(standing.score() > 0.8);
/// println!("{standing}");
/// # Ok::<(), xreversi_ai::PlayerError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    games: u64,
    /// Never empty.
    starts: Vec<Game>,
    random_moves: Option<usize>,
    seed: u64,
    threads: Option<usize>,
    limits: Limits,
}

impl Match {
    /// A match of `games` games on 8x8, with seed 0, on all cores.
    pub fn new(games: u64) -> Self {
        let (starts, limits) = (vec![Game::default()], Limits::none());
        Self { games, starts, random_moves: None, seed: 0, threads: None, limits }
    }

    /// Plays on this board, from the modern start.
    pub fn size(self, size: impl Size) -> Self {
        self.starting_from(Game::new(size, Opening::Modern))
    }

    /// Goes on from this game, with its size and handicap. The handicap stays with its colour.
    pub fn starting_from(self, start: Game) -> Self {
        self.starting_from_each([start])
    }

    /// Goes on from each of these games in turn, a pair from each. If there are none, nothing
    /// changes.
    pub fn starting_from_each(self, starts: impl IntoIterator<Item = Game>) -> Self {
        let starts: Vec<_> = starts.into_iter().collect();
        if starts.is_empty() { self } else { Self { starts, ..self } }
    }

    /// Varies the start of each pair by this many random moves. The default is 8, or fewer on the
    /// two smallest boards.
    pub fn random_moves(self, moves: usize) -> Self {
        Self { random_moves: Some(moves), ..self }
    }

    /// Draws the starts, and the players' seeds, from this seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays up to this many games at once, and at most four for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Gives both players these limits for every move. A clock among them is each side's at the
    /// start of a game, and runs down. Nobody loses on time.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Plays the match, and returns how `first` did. A player that fails, or chooses an illegal
    /// move, forfeits that game.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player.
    pub fn run(&self, first: &dyn Entrant, second: &dyn Entrant) -> Result<Standing, PlayerError> {
        self.run_watching(first, second, |_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and shows `watch` each game in order, on the calling thread. It may
    /// end the match there.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player.
    pub fn run_watching(
        &self,
        first: &dyn Entrant,
        second: &dyn Entrant,
        mut watch: impl FnMut(&MatchGame) -> ControlFlow<()>,
    ) -> Result<Standing, PlayerError> {
        let threads = (usable_threads(self.threads) as u64).min(self.games);
        let next = AtomicU64::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(64);
            for _ in 0..if threads > 1 { threads } else { 0 } {
                let (sender, next) = (sender.clone(), &next);
                let work = move || {
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut numbers = numbers.take_while(|&number| number < self.games);
                    // A panic is sent on, or the caller would wait for its game until the last.
                    let play = |n| catch_unwind(AssertUnwindSafe(|| self.play(n, first, second)));
                    numbers.try_for_each(|n| sender.send((n, play(n))).ok())
                };
                // Where no thread can start, as on WebAssembly, the games are played below.
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            drop(sender);

            let (mut standing, mut early) = (Standing::default(), BTreeMap::new());
            for number in 0..self.games {
                while !early.contains_key(&number)
                    && let Ok((finished, game)) = receiver.recv()
                {
                    early.insert(finished, game.unwrap_or_else(|panic| resume_unwind(panic)));
                }
                let game =
                    early.remove(&number).unwrap_or_else(|| self.play(number, first, second))?;
                standing.add(&game);
                if watch(&game).is_break() {
                    break;
                }
            }
            Ok(standing)
        })
    }

    fn play(
        &self,
        number: u64,
        first: &dyn Entrant,
        second: &dyn Entrant,
    ) -> Result<MatchGame, PlayerError> {
        let (pair, swapped) = (number / 2, (number % 2) as usize);
        let mut dice = Dice::stream(self.seed, pair);
        let mut game = self.starts[(pair % self.starts.len() as u64) as usize].clone();
        for _ in 0..self.random_moves.unwrap_or((2 * game.size().side() - 6).min(8)) {
            // Leave the players something to decide.
            let goes_on = |&m: &_| !game.position().after_unchecked(m).is_over();
            let Some(m) = dice.any_move(&game.position()).filter(goes_on) else { break };
            game.play(m).map_err(PlayerError::other)?;
        }
        let seeds = [[dice.seed(), dice.seed()], [dice.seed(), dice.seed()]][swapped];
        let players = [first.player(seeds[0])?, second.player(seeds[1])?];
        Ok(MatchGame::play(game, Color::ALL[swapped], players, &self.limits))
    }
}

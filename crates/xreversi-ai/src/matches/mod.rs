//! Matches: many games between two players, and what they show.

mod abreast;
#[cfg(feature = "search")]
pub(crate) mod balanced;
mod bradley_terry;
mod crosstable;
mod fingerprint;
mod game;
mod identity;
#[cfg(feature = "search")]
pub(crate) mod late_start;
mod results;
mod resume;
mod schedule;
mod sprt;
mod standing;
mod starts;
mod tournament;

use std::ops::ControlFlow;

use xreversi_core::{Game, Opening, Size};

pub use crosstable::{Crosstable, EloRating};
pub use game::{Forfeit, MatchGame};
pub use identity::Doubt;
pub use results::Results;
pub use resume::{ResumeError, ResumedMatch};
pub use sprt::{Hypothesis, Sprt, SprtError};
pub use standing::Standing;
pub use tournament::Tournament;

use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::policy::Policy;
#[cfg(feature = "search")]
use crate::spec::{PlayerSpec, Resources};
use schedule::Schedule;
use starts::Starts;

/// Makes a fresh player for each game of a [`Match`], so that no game depends on another.
///
/// Any function from a seed to a player is one, such as `Rated::new`, and so are a `PlayerSpec` and
/// a [`Policy`]. Implement the trait yourself for a player whose making can fail.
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

    /// The policy that it plays by, if it is one. A match then plays its games abreast.
    fn policy(&self) -> Option<&Policy> {
        None
    }

    /// How many of its players may live at once, when games are played abreast against a [`Policy`].
    /// The default is 1,024. Give fewer for a player that takes much memory, or is a process.
    fn players_at_once(&self) -> usize {
        1024
    }
}

#[diagnostic::do_not_recommend]
impl<P: Player + 'static, F: Fn(u64) -> P + Sync> Entrant for F {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(Box::new(self(seed)))
    }
}

/// Each of its searches has one thread, since a match plays several games at once.
impl Entrant for Policy {
    fn player(&self, _: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(Box::new(self.clone()))
    }

    fn policy(&self) -> Option<&Policy> {
        Some(self)
    }
}

#[cfg(feature = "search")]
impl Entrant for PlayerSpec {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        self.load()?;
        Ok(self.build_with(seed, &Resources { threads: Some(1), ..Resources::default() }))
    }

    fn players_at_once(&self) -> usize {
        ((512 << 20) / (self.most_table_bytes() + (256 << 10))).clamp(16, 1024)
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
    starts: Starts,
    is_balanced: bool,
    sprt: Option<Sprt>,
    seed: u64,
    threads: Option<usize>,
    limits: Limits,
    /// What the built-in players add to its identity.
    player_terms: Vec<identity::Term>,
}

impl Match {
    /// A match of `games` games on 8x8, with seed 0, on all cores.
    pub fn new(games: u64) -> Self {
        Self {
            games,
            starts: Starts { games: vec![Game::default()], random_moves: None },
            is_balanced: false,
            sprt: None,
            seed: 0,
            threads: None,
            limits: Limits::none(),
            player_terms: Vec::new(),
        }
    }

    /// Plays on this board, from the modern start.
    pub fn size(self, size: impl Size) -> Self {
        self.starting_from(Game::new(size, Opening::Modern))
    }

    /// Goes on from this game, with its size and handicap. The handicap stays with its colour.
    pub fn starting_from(self, start: Game) -> Self {
        self.starting_from_each([start])
    }

    /// Goes on from each of these games in turn, a pair from each. If there are several, they get
    /// no [random moves](Self::random_moves) by default. If there are none, nothing changes.
    pub fn starting_from_each(self, starts: impl IntoIterator<Item = Game>) -> Self {
        let games: Vec<_> = starts.into_iter().collect();
        if games.is_empty() {
            self
        } else {
            Self { starts: Starts { games, ..self.starts }, ..self }
        }
    }

    /// Varies the start of each pair by this many random moves. The default is 8, fewer on the
    /// two smallest boards, and none if there are several starts.
    pub fn random_moves(self, moves: usize) -> Self {
        Self { starts: Starts { random_moves: Some(moves), ..self.starts }, ..self }
    }

    /// Plays only openings that are even, and that differ by more than symmetry or the order of
    /// their moves. Level is within two discs of a draw, or of a handicap's target, by a short
    /// search.
    ///
    /// When those of a single start run out, it tries longer ones, unless the
    /// [random moves](Self::random_moves) were set. After that they come round again, which
    /// [`Standing::distinct_openings`] shows. If none is even, the nearest to it are played.
    #[cfg(feature = "search")]
    pub fn balanced(self) -> Self {
        Self { is_balanced: true, ..self }
    }

    /// Stops after the pair with which this test reaches a [verdict](Sprt::verdict). It also stops,
    /// with none, after 1,000 [repeated pairs](Standing::repeated_pairs) in a row.
    pub fn sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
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
    /// If an entrant cannot make a player, or a policy fails.
    pub fn run(&self, first: &dyn Entrant, second: &dyn Entrant) -> Result<Standing, PlayerError> {
        self.run_watching(first, second, |_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and shows `watch` each game in order, on the calling thread. It may
    /// end the match there.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player, or a policy fails.
    pub fn run_watching(
        &self,
        first: &dyn Entrant,
        second: &dyn Entrant,
        watch: impl FnMut(&MatchGame) -> ControlFlow<()>,
    ) -> Result<Standing, PlayerError> {
        Schedule::new(self.clone()).run(Standing::default(), [first, second], watch)
    }
}

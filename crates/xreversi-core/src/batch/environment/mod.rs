//! Many games stepped together, for reinforcement learning.

mod error;
pub(crate) mod observe;
mod rules;
pub(crate) mod slots;
mod starts;
mod step;
mod workers;

use core::fmt;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use error::EnvironmentError;
use rules::{Origin, Rules};
use slots::{Arrays, Games, Slot};
use workers::Workers;

use crate::board::size::{BoardSize, Size};
use crate::kernel::cpu::Cpu;
use crate::rules::handicap::{Handicap, HandicapError};
use crate::rules::moves::Move;
use crate::rules::opening::Opening;
use crate::rules::position::Position;

/// Many games of one size, which take an action each at every step and are read as arrays.
///
/// An action is a [`Move::index`], and a forced pass is one too. A reward is for the side that just
/// moved. A finished game starts again within the same step. Stepping and observing allocate
/// nothing, and no result depends on the instruction set or the threads.
///
/// ```
/// use xreversi_core::{Environment, S8};
///
/// let mut games = Environment::new(S8, 256);
/// let (mut planes, mut masks) = (vec![0u8; 256 * 3 * 64], vec![false; 256 * 65]);
/// let mut finished = 0;
/// for _ in 0..70 {
///     games.observe(&mut planes, &mut masks)?;
///     let first_legal = |mask: &[bool]| mask.iter().take_while(|&&legal| !legal).count() as u16;
///     let actions: Vec<u16> = masks.chunks(65).map(first_legal).collect();
///     games.step(&actions)?;
///     finished += games.done().iter().filter(|&&done| done).count();
/// }
/// assert_eq!(finished, 256);
/// # Ok::<(), xreversi_core::EnvironmentError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Environment {
    rules: Rules,
    /// As asked for. Past the limit, or the memory, there are no games, and every call says so.
    wanted: usize,
    games: Box<dyn Games>,
    rewards: Vec<f32>,
    done: Vec<bool>,
    workers: Workers,
}

impl Environment {
    /// The most games that one environment holds. They take up to 3 GB.
    pub const MAX_GAMES: usize = 1 << 22;

    /// `games` games from the modern start, on one thread with the best instruction set. Where
    /// [`try_new`](Self::try_new) would fail it is empty, and refuses to step or be observed.
    pub fn new(size: impl Size, games: usize) -> Self {
        let empty = || Self::with_games(size.board_size(), 0).expect("no games take no memory");
        Self::try_new(size, games).unwrap_or_else(|_| Self { wanted: games, ..empty() })
    }

    /// As [`new`](Self::new), and says at once if there cannot be so many games.
    ///
    /// # Errors
    ///
    /// If they are more than [`MAX_GAMES`](Self::MAX_GAMES), or do not fit in memory.
    pub fn try_new(size: impl Size, games: usize) -> Result<Self, EnvironmentError> {
        let made = (games <= Self::MAX_GAMES).then(|| Self::with_games(size.board_size(), games));
        made.flatten().ok_or(Self::refusal_of(games))
    }

    fn with_games(size: BoardSize, len: usize) -> Option<Self> {
        let origin = Origin::Opening(Opening::Modern);
        let rules = Rules { size, len, origin, handicap: None, restarts: true, cpu: Cpu::detect() };
        let (mut rewards, mut done) = (slots::with_room(len)?, slots::with_room(len)?);
        rewards.resize(len, 0.0);
        done.resize(len, false);
        Some(Self {
            wanted: len,
            games: slots::new(&rules)?,
            rules,
            rewards,
            done,
            workers: Workers::new(1),
        })
    }

    fn refusal_of(games: usize) -> EnvironmentError {
        match games > Self::MAX_GAMES {
            true => EnvironmentError::TooManyGames { games },
            false => EnvironmentError::OutOfMemory { games },
        }
    }

    /// Starts again, with every game from this opening. The 1888 placements are actions. A
    /// simulated opening is drawn anew for each game: [game number](Self::starts) `n` adds `n` to
    /// the seed.
    pub fn opening(mut self, opening: Opening) -> Self {
        self.rules.origin = Origin::Opening(opening);
        self.reset();
        self
    }

    /// Starts again, with the games taking these positions in turn. The game at `index` has the
    /// number `index`, then `index + len`, and so on, and game number `n` starts from
    /// `starts[n % starts.len()]`.
    ///
    /// # Errors
    ///
    /// If there are none, or one is on another board or is over.
    pub fn starts<S: Size>(mut self, starts: &[Position<S>]) -> Result<Self, EnvironmentError> {
        self.rules.origin = Origin::list(starts, self.size())?;
        self.reset();
        Ok(self)
    }

    /// Decides each game by this handicap.
    ///
    /// # Errors
    ///
    /// If it is impossible on this board.
    pub fn handicap(mut self, handicap: Handicap) -> Result<Self, HandicapError> {
        handicap.check(self.size())?;
        self.rules.handicap = Some(handicap);
        Ok(self)
    }

    /// Starts again, and says whether a finished game does. One that does not stays
    /// [`done`](Self::done), takes only the pass, and gets no more reward.
    pub fn restarts(mut self, restarts: bool) -> Self {
        self.rules.restarts = restarts;
        self.reset();
        self
    }

    /// Uses this instruction set.
    pub fn cpu(mut self, cpu: Cpu) -> Self {
        self.rules.cpu = cpu;
        self.games.equip(&self.rules, &self.workers);
        self
    }

    /// Uses up to this many threads, which wait between calls. Without the `std` feature there is
    /// only one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.workers = Workers::new(threads.min(self.len()));
        self.games.equip(&self.rules, &self.workers);
        self
    }

    /// Puts every game back at its first start.
    pub fn reset(&mut self) {
        self.games.reset(&self.rules);
        self.rewards.fill(0.0);
        self.done.fill(false);
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.rules.size
    }

    /// The handicap that decides each game, if there is one.
    pub fn handicap_in_force(&self) -> Option<Handicap> {
        self.rules.handicap
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.rules.len
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Writes three planes for each game, as [`Position::write_planes`] does, and its mask of legal
    /// actions, with the pass last.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length. Nothing is written.
    pub fn observe<T: PlaneValue>(
        &self,
        planes: &mut [T],
        masks: &mut [bool],
    ) -> Result<(), EnvironmentError> {
        let squares = self.size().squares();
        self.check_length("planes", planes.len(), 3 * squares)?;
        self.check_length("masks", masks.len(), squares + 1)?;
        self.games.observe(&self.rules, &self.workers, T::arrays(planes), masks);
        Ok(())
    }

    /// Plays one action in each game.
    ///
    /// # Errors
    ///
    /// If an action is not legal, or there is not one for each game. Nothing is played.
    pub fn step(&mut self, actions: &[u16]) -> Result<(), EnvironmentError> {
        self.check_length("actions", actions.len(), 1)?;
        if let Some(index) = self.games.first_illegal(self.rules.cpu, actions) {
            let (action, size) = (actions[index], self.size());
            return Err(match Move::from_index(action.into(), size) {
                Some(m) => {
                    EnvironmentError::Illegal { index, error: self.games.position(index).refuse(m) }
                }
                None => EnvironmentError::NoSuchAction { index, action, size },
            });
        }
        self.games.play(&self.rules, &self.workers, actions, &mut self.rewards, &mut self.done);
        Ok(())
    }

    /// For the side that moved in the last step: 1, 0 or -1 if that ended the game, the handicap
    /// counted, and otherwise 0.
    pub fn rewards(&self) -> &[f32] {
        &self.rewards
    }

    /// Whether the last step ended each game.
    pub fn done(&self) -> &[bool] {
        &self.done
    }

    /// The position that the game at `index` is in, or `None` past the last game.
    pub fn position(&self, index: usize) -> Option<Position> {
        (index < self.len()).then(|| self.games.position(index))
    }

    /// The position in which the game at `index` ended, if it is [`done`](Self::done).
    pub fn last_position(&self, index: usize) -> Option<Position> {
        self.done.get(index)?.then(|| self.games.last_position(index))
    }

    /// All of the game at `index`, as for a checkpoint, or `None` past the last game.
    pub fn slot(&self, index: usize) -> Option<Slot> {
        let (position, last_position) = (self.position(index)?, self.last_position(index));
        let (number, reward) = (self.games.number(index), self.rewards[index]);
        Some(Slot { position, last_position, number, reward })
    }

    /// Replaces the game at `index`. An environment that was built alike, and is given all the
    /// [slots](Self::slot) of another, goes on as that one does.
    ///
    /// # Errors
    ///
    /// If there is no such game, or a position is on another board. Nothing changes then.
    pub fn set_slot(&mut self, index: usize, slot: &Slot) -> Result<(), EnvironmentError> {
        let (games, size) = (self.len(), self.size());
        let mut sizes = slot.last_position.iter().chain([&slot.position]).map(Position::size);
        if index >= games {
            return Err(EnvironmentError::NoSuchGame { index, games });
        } else if let Some(found) = sizes.find(|&found| found != size) {
            return Err(EnvironmentError::SlotOfOtherSize { index, found, size });
        }
        self.games.put(index, slot);
        (self.rewards[index], self.done[index]) = (slot.reward, slot.last_position.is_some());
        Ok(())
    }

    fn check_length(
        &self,
        name: &'static str,
        given: usize,
        each: usize,
    ) -> Result<(), EnvironmentError> {
        if self.wanted != self.len() {
            Err(Self::refusal_of(self.wanted))
        } else if Some(given) != self.len().checked_mul(each) {
            Err(EnvironmentError::Length { name, given, games: self.len(), each })
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Environment");
        fields.field("size", &self.size()).field("len", &self.len()).finish_non_exhaustive()
    }
}

/// What the planes of an [`Environment`] may be made of: `u8` or `f32`. This trait is sealed.
pub trait PlaneValue: sealed::Sealed {}

impl PlaneValue for u8 {}
impl PlaneValue for f32 {}

mod sealed {
    use super::Arrays;

    /// Picks among writers that are compiled in this crate, and not in each caller.
    pub trait Sealed: Sized {
        fn arrays(planes: &mut [Self]) -> Arrays<'_>;
    }

    impl Sealed for u8 {
        fn arrays(planes: &mut [Self]) -> Arrays<'_> {
            Arrays::Bytes(planes)
        }
    }

    impl Sealed for f32 {
        fn arrays(planes: &mut [Self]) -> Arrays<'_> {
            Arrays::Floats(planes)
        }
    }
}

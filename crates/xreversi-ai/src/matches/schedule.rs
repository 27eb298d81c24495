//! Playing the games of a match on several threads, and counting them in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
#[cfg(feature = "search")]
use std::sync::{Mutex, PoisonError};
use std::thread;

use xreversi_core::hot::usable_threads;
use xreversi_core::{Color, Game};

#[cfg(feature = "search")]
use super::balanced::BalancedOpenings;
use super::game::Running;
use super::{Entrant, Match, MatchGame, Standing, abreast};
use crate::player::PlayerError;
use crate::rng::Rng;

/// A match with its openings. Each game follows from its number alone.
pub(super) struct Schedule {
    pub(super) contest: Match,
    #[cfg(feature = "search")]
    balanced: Option<Mutex<BalancedOpenings>>,
}

impl Schedule {
    pub(super) fn new(contest: Match) -> Self {
        Self {
            #[cfg(feature = "search")]
            balanced: (contest.is_balanced)
                .then(|| Mutex::new(BalancedOpenings::new(&contest.starts, contest.seed))),
            contest,
        }
    }

    /// The opening of a pair, and the generator for its players' seeds.
    pub(super) fn opening(&self, pair: u64) -> (Game, Rng) {
        let (starts, mut rng) = (&self.contest.starts, Rng::stream(self.contest.seed, pair));
        #[cfg(feature = "search")]
        if let Some(openings) = &self.balanced {
            let mut openings = openings.lock().unwrap_or_else(PoisonError::into_inner);
            return (openings.get(starts, pair), rng);
        }
        (starts.varied(pair, starts.random_moves(), &mut rng), rng)
    }

    /// Plays the games that follow those of `standing`.
    pub(super) fn run(
        &self,
        mut standing: Standing,
        entrants: [&dyn Entrant; 2],
        mut watch: impl FnMut(&MatchGame) -> ControlFlow<()>,
    ) -> Result<Standing, PlayerError> {
        let Match { games, threads, sprt, .. } = self.contest;
        let is_settled = |standing: &Standing| sprt.is_some_and(|sprt| sprt.ends(standing));
        if is_settled(&standing) {
            return Ok(standing);
        }
        if let Some(batch) = entrants.iter().filter_map(|it| it.policy()).map(|it| it.batch).min() {
            let at_once =
                entrants.map(|it| it.policy().map_or_else(|| it.players_at_once(), |_| batch));
            let batch = batch.min(at_once[0]).min(at_once[1]).max(1);
            for first in (standing.games()..games).step_by(batch) {
                let numbers = first..games.min(first.saturating_add(batch as u64));
                for game in abreast::play(self, numbers, entrants, usable_threads(threads))? {
                    standing.add(&game);
                    if watch(&game).is_break() || is_settled(&standing) {
                        return Ok(standing);
                    }
                }
            }
            return Ok(standing);
        }
        let threads = (usable_threads(threads) as u64).min(games.saturating_sub(standing.games()));
        let next = AtomicU64::new(standing.games());
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(64);
            for _ in 0..if threads > 1 { threads } else { 0 } {
                let (sender, next) = (sender.clone(), &next);
                let work = move || {
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut numbers = numbers.take_while(|&number| number < games);
                    // A panic is sent on, or the caller would wait for its game until the last.
                    let play = |n| catch_unwind(AssertUnwindSafe(|| self.play(n, entrants)));
                    numbers.try_for_each(|n| sender.send((n, play(n))).ok())
                };
                // Where no thread can start, as on WebAssembly, the games are played below.
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            drop(sender);

            let mut early = BTreeMap::new();
            for number in standing.games()..games {
                while !early.contains_key(&number)
                    && let Ok((finished, game)) = receiver.recv()
                {
                    early.insert(finished, game.unwrap_or_else(|panic| resume_unwind(panic)));
                }
                let game = early.remove(&number).unwrap_or_else(|| self.play(number, entrants))?;
                standing.add(&game);
                if watch(&game).is_break() || is_settled(&standing) {
                    break;
                }
            }
            Ok(standing)
        })
    }

    fn play(&self, number: u64, entrants: [&dyn Entrant; 2]) -> Result<MatchGame, PlayerError> {
        self.begin(number, entrants).map(Running::finish)
    }

    /// The game with this number, at the end of its opening.
    pub(super) fn begin<'a>(
        &self,
        number: u64,
        entrants: [&'a dyn Entrant; 2],
    ) -> Result<Running<'a>, PlayerError> {
        let ((opening, mut rng), swapped) = (self.opening(number / 2), (number % 2) as usize);
        let seeds = [[rng.seed(), rng.seed()], [rng.seed(), rng.seed()]][swapped];
        let players = [entrants[0].player(seeds[0])?, entrants[1].player(seeds[1])?];
        Ok(Running::new(opening, Color::ALL[swapped], players, &self.contest.limits))
    }
}

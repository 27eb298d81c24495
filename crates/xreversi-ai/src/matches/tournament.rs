//! All play all.

use std::ops::ControlFlow;

use super::schedule::Schedule;
use super::{Crosstable, Entrant, Match, MatchGame, Standing};
use crate::player::{Player, PlayerError};
use crate::policy::Policy;
use crate::rng::Rng;

/// A round robin: every two entrants play the same [`Match`], from the same openings.
///
/// ```
/// use xreversi_ai::{Greedy, Match, Random, Rated, Tournament};
///
/// let table = Tournament::new(Match::new(20)).run(&[&Rated::new, &Greedy::new, &Random::new])?;
/// let ratings = table.ratings();
/// assert_eq!(ratings[0].games(), 40);
/// assert!(ratings[0].elo() > ratings[2].elo());
/// # Ok::<(), xreversi_ai::PlayerError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    pairing: Match,
}

impl Tournament {
    /// A tournament in which each pairing is this match.
    pub fn new(pairing: Match) -> Self {
        Self { pairing }
    }

    /// Plays the pairings, one after another. In each, the earlier entrant is the first.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player.
    pub fn run(&self, entrants: &[&dyn Entrant]) -> Result<Crosstable, PlayerError> {
        self.run_watching(entrants, |_, _| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and shows `watch` each game in order with its pairing, on the calling
    /// thread. It may end the tournament there.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player.
    pub fn run_watching(
        &self,
        entrants: &[&dyn Entrant],
        mut watch: impl FnMut([usize; 2], &MatchGame) -> ControlFlow<()>,
    ) -> Result<Crosstable, PlayerError> {
        // A later entrant that cannot play must not waste the pairings before its own.
        for entrant in entrants.iter().skip(2) {
            entrant.player(self.pairing.seed)?;
        }
        let (schedule, mut table) = (Schedule::new(self.pairing.clone()), Crosstable::default());
        let count = entrants.len();
        let pairings = (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other]));
        for (stream, pairing) in (0..).zip(pairings) {
            let [first, second] = pairing.map(|at| Reseeded { entrant: entrants[at], stream });
            let mut flow = ControlFlow::Continue(());
            let standing = schedule.run(Standing::default(), [&first, &second], |game| {
                flow = watch(pairing, game);
                flow
            })?;
            if standing.games() > 0 {
                table.pairings.insert(pairing, standing);
            }
            if flow.is_break() {
                break;
            }
        }
        Ok(table)
    }
}

/// An entrant with other seeds in each pairing, or it would have the same luck in all of them.
struct Reseeded<'a> {
    entrant: &'a dyn Entrant,
    stream: u64,
}

impl Entrant for Reseeded<'_> {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        self.entrant.player(Rng::stream(seed, self.stream).seed())
    }

    fn policy(&self) -> Option<&Policy> {
        self.entrant.policy()
    }

    fn players_at_once(&self) -> usize {
        self.entrant.players_at_once()
    }
}

//! Going on with a match from the games that it has played.

use std::fmt;
use std::ops::ControlFlow;

use xreversi_core::{Color, Game};

use super::identity::{Doubt, Identity, Mismatch};
use super::schedule::Schedule;
use super::{Entrant, Match, MatchGame, Standing};
use crate::player::PlayerError;

/// A [`Match`] that is given back the games that it has played, and then plays the rest. Unless a
/// player watches the clock, it ends as it would have without the stop.
///
/// ```
/// use std::ops::ControlFlow;
/// use xreversi_ai::{Greedy, Match, Rated};
///
/// let (contest, mut kept) = (Match::new(10).seed(7), Vec::new());
/// contest.run_watching(&Rated::new, &Greedy::new, |game| {
///     kept.push((game.game().clone(), contest.event()));
///     if kept.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// })?;
///
/// let mut resumed = contest.resume();
/// for (game, event) in kept {
///     resumed.add(game, &event)?;
/// }
/// assert_eq!(resumed.run(&Rated::new, &Greedy::new)?, contest.run(&Rated::new, &Greedy::new)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct ResumedMatch {
    schedule: Schedule,
    identity: Identity,
    standing: Standing,
    accepts_doubts: bool,
    doubt: Option<Doubt>,
}

/// A game that is not the next of a [`ResumedMatch`]. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ResumeError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Event(Mismatch),
    #[error(transparent)]
    Doubt(Doubt),
    #[error("it does not open as this game of the match does")]
    Opening,
    #[error("the match has only {0} games")]
    TooMany(u64),
}

impl Match {
    /// The match with none of its games yet, ready to be given those already played.
    pub fn resume(&self) -> ResumedMatch {
        let (schedule, standing) = (Schedule::new(self.clone()), Standing::default());
        ResumedMatch {
            schedule,
            identity: self.identity(),
            standing,
            accepts_doubts: false,
            doubt: None,
        }
    }
}

impl ResumedMatch {
    /// Has [`add`](Self::add) take the games of another version of the engine, and any others that
    /// are in [`Doubt`].
    pub fn accept_doubts(&mut self) {
        self.accepts_doubts = true;
    }

    /// The doubt about the last game that was added, if there is one.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.doubt.as_ref()
    }

    /// Whether it has all its games, or its test has ended.
    pub fn is_finished(&self) -> bool {
        let Match { games, sprt, .. } = self.schedule.contest;
        self.standing.games() >= games || sprt.is_some_and(|sprt| sprt.ends(&self.standing))
    }

    /// Counts the next game, which was kept with this [`event`](Match::event). If it is not over,
    /// the side to move forfeited it. Who played it is for the caller to check.
    ///
    /// # Errors
    ///
    /// If the event or the opening is not this match's, if the game is in [`Doubt`], or if the
    /// match has all its games. Nothing is counted then.
    pub fn add(&mut self, game: Game, event: &str) -> Result<MatchGame, ResumeError> {
        let compared = Identity::read(event).and_then(|stored| self.identity.compare(&stored));
        let doubt = compared.map_err(|it| ResumeError(Fault::Event(it)))?;
        if let Some(doubt) = doubt.clone().filter(|_| !self.accepts_doubts) {
            return Err(ResumeError(Fault::Doubt(doubt)));
        }
        let number = self.standing.games();
        if number >= self.schedule.contest.games {
            return Err(ResumeError(Fault::TooMany(number)));
        }
        // Another engine found other openings balanced. Format 1 does not say where they end.
        let is_unknown = self.schedule.contest.is_balanced && doubt == Some(Doubt::OtherEngine);
        let own = || {
            game.up_to(
                game.dealt()
                    .max(self.schedule.contest.starts.random_moves())
                    .min(game.placements()),
            )
        };
        let opening =
            is_unknown.then(own).flatten().unwrap_or_else(|| self.schedule.opening(number / 2).0);
        if (game.start(), game.handicap()) != (opening.start(), opening.handicap())
            || !game.moves().starts_with(opening.moves())
        {
            return Err(ResumeError(Fault::Opening));
        }
        let game = MatchGame::restored(game, &opening, Color::ALL[(number % 2) as usize]);
        self.standing.add(&game);
        self.doubt = doubt;
        Ok(game)
    }

    /// The standing of the games added so far.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// Plays the rest, and returns how `first` did in the whole match.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player.
    pub fn run(self, first: &dyn Entrant, second: &dyn Entrant) -> Result<Standing, PlayerError> {
        self.run_watching(first, second, |_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and shows `watch` each new game, as [`Match::run_watching`] does.
    ///
    /// # Errors
    ///
    /// If an entrant cannot make a player.
    pub fn run_watching(
        self,
        first: &dyn Entrant,
        second: &dyn Entrant,
        watch: impl FnMut(&MatchGame) -> ControlFlow<()>,
    ) -> Result<Standing, PlayerError> {
        self.schedule.run(self.standing, [first, second], watch)
    }
}

impl fmt::Debug for ResumedMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResumedMatch")
            .field("identity", &self.identity)
            .field("standing", &self.standing)
            .finish_non_exhaustive()
    }
}

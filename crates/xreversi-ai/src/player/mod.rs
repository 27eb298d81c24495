//! What every player is, what it is allowed, and what it answers.

pub(crate) mod choice;
pub(crate) mod clock;
pub(crate) mod limits;
pub(crate) mod sized;

use std::error::Error;

use xreversi_core::{Environment, Game, Move};

use crate::player::choice::Choice;
use crate::player::limits::Limits;

/// Anything that can choose a move: one of ours, another program, or a bot of your own.
///
/// ```
/// use xreversi_ai::{Choice, Limits, Player, PlayerError};
/// use xreversi_core::Game;
///
/// /// Leaves the opponent as few moves as it can.
/// struct Miser;
///
/// impl Player for Miser {
///     fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
///         let position = game.position();
///         let replies = |&m: &_| position.after_unchecked(m).legal_squares().len();
///         let best = position.legal_moves().iter().min_by_key(replies);
///         best.map(Choice::new).ok_or(PlayerError::GameOver)
///     }
/// }
/// assert_eq!(Miser.choose(&"f5".parse()?, &Limits::none())?.best_move().to_string(), "f6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player {
    /// Chooses a legal move for the side to move, which is a pass when that is forced.
    ///
    /// # Errors
    ///
    /// If the game is over, or the player cannot play it.
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError>;

    /// Judges the legal moves, and lists them from the best down. Our players list them all. By
    /// default only the move of [`choose`](Self::choose) is listed.
    ///
    /// # Errors
    ///
    /// As for [`choose`](Self::choose).
    fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
        Ok(vec![self.choose(game, limits)?])
    }

    /// As [`choose`](Self::choose), and shows `watch` its choice so far whenever that changes or
    /// has been looked into more deeply. A player that answers at once shows nothing.
    ///
    /// # Errors
    ///
    /// As for [`choose`](Self::choose).
    fn choose_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Choice, PlayerError> {
        let _ = watch;
        self.choose(game, limits)
    }

    /// As [`rank`](Self::rank), and shows `watch` each move whenever it has been judged anew. A
    /// player that answers at once shows nothing.
    ///
    /// # Errors
    ///
    /// As for [`choose`](Self::choose).
    fn rank_watching(
        &mut self,
        game: &Game,
        limits: &Limits,
        watch: &mut dyn FnMut(&Choice),
    ) -> Result<Vec<Choice>, PlayerError> {
        let _ = watch;
        self.rank(game, limits)
    }

    /// The action that it chooses in each game of an environment, in order. In a finished game, that
    /// is the pass. [`Random`](crate::Random), [`Greedy`](crate::Greedy) and [`Rated`](crate::Rated)
    /// do this many times faster than they choose one by one, and break ties by other draws.
    ///
    /// ```
    /// use xreversi_ai::{Greedy, Limits, Player};
    /// use xreversi_core::{Environment, S10};
    ///
    /// let mut games = Environment::new(S10, 4096);
    /// games.step(&Greedy::new(1).actions(&games, &Limits::none())?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the player cannot play a game, or the limits were stopped before the last.
    fn actions(&mut self, games: &Environment, limits: &Limits) -> Result<Vec<u16>, PlayerError> {
        one_by_one(self, games, limits)
    }

    /// A copy of this player for each further thread that it may use, among which a review shares
    /// out its positions. By default there are none, which is slower and changes no number.
    ///
    /// A copy must answer as this player does [in analysis](Limits::for_analysis). So a wrapper
    /// that changes the answers must wrap each copy too, or give none.
    fn forks(&self) -> Vec<Box<dyn Player + Send>> {
        Vec::new()
    }
}

/// What [`Player::actions`] does by default.
pub(crate) fn one_by_one(
    player: &mut (impl Player + ?Sized),
    games: &Environment,
    limits: &Limits,
) -> Result<Vec<u16>, PlayerError> {
    let action = |position| {
        let mut game = Game::from_position(position);
        game.set_handicap(games.handicap_in_force()).map_err(PlayerError::other)?;
        let m = match game.to_move() {
            _ if limits.is_stopped() => return Err(PlayerError::other("it was stopped")),
            Some(_) => player.choose(&game, limits)?.best_move(),
            None => Move::Pass,
        };
        let off_the_board = || PlayerError::other(format!("{m} is off the board"));
        m.index(game.size()).map(|action| action as u16).ok_or_else(off_the_board)
    };
    (0..).map_while(|index| games.position(index)).map(action).collect()
}

macro_rules! forward_player {
    ($($pointer:ty),*) => {$(
        impl<P: Player + ?Sized> Player for $pointer {
            fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
                (**self).choose(game, limits)
            }

            fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
                (**self).rank(game, limits)
            }

            fn choose_watching(
                &mut self,
                game: &Game,
                limits: &Limits,
                watch: &mut dyn FnMut(&Choice),
            ) -> Result<Choice, PlayerError> {
                (**self).choose_watching(game, limits, watch)
            }

            fn rank_watching(
                &mut self,
                game: &Game,
                limits: &Limits,
                watch: &mut dyn FnMut(&Choice),
            ) -> Result<Vec<Choice>, PlayerError> {
                (**self).rank_watching(game, limits, watch)
            }

            fn actions(&mut self, games: &Environment, limits: &Limits) -> Result<Vec<u16>, PlayerError> {
                (**self).actions(games, limits)
            }

            fn forks(&self) -> Vec<Box<dyn Player + Send>> {
                (**self).forks()
            }
        }
    )*};
}

forward_player!(Box<P>, &mut P);

/// Why a [`Player`] chose no move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// There is no move to choose.
    #[error("the game is over, so there is no move to choose")]
    GameOver,
    /// Any other cause; see [`PlayerError::other`].
    #[error(transparent)]
    Other(Box<dyn Error + Send + Sync>),
}

impl PlayerError {
    /// Wraps an error or a message of the player's own.
    pub fn other(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Other(cause.into())
    }
}

//! One game of a match.

use std::fmt;

use web_time::Instant;
use xreversi_core::{Color, Game};

use super::fingerprint::Fingerprint;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};

/// A game of a [`Match`](crate::Match), played to its end or forfeited.
///
/// ```
/// use std::ops::ControlFlow;
/// use xreversi_ai::{Greedy, Match, Rated};
///
/// Match::new(4).run_watching(&Rated::new, &Greedy::new, |game| {
///     println!("Rated had {}, and {:?} won: {}", game.first_color(), game.winner(), game.game());
///     ControlFlow::Continue(())
/// })?;
/// # Ok::<(), xreversi_ai::PlayerError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchGame {
    game: Game,
    /// The fingerprint of the position in which the players took over.
    pub(super) opening: Fingerprint,
    first_color: Color,
    forfeit: Option<Forfeit>,
}

/// A game that is being played. Side 0 is the first entrant's.
pub(super) struct Running<'a> {
    so_far: MatchGame,
    players: [Box<dyn Player + 'a>; 2],
    limits: [Limits; 2],
}

impl<'a> Running<'a> {
    pub(super) fn new(
        game: Game,
        first_color: Color,
        players: [Box<dyn Player + 'a>; 2],
        limits: &Limits,
    ) -> Self {
        let opening = Fingerprint::of_position(&game);
        let so_far = MatchGame { game, opening, first_color, forfeit: None };
        Self { so_far, players, limits: [limits.clone(), limits.clone()] }
    }

    pub(super) fn game(&self) -> &Game {
        &self.so_far.game
    }

    /// `None` once the game is over or forfeited.
    pub(super) fn side_to_move(&self) -> Option<usize> {
        let color = self.game().to_move().filter(|_| self.so_far.forfeit.is_none())?;
        Some(usize::from(color != self.so_far.first_color))
    }

    /// Has the side to move choose, on its clock, and plays that.
    pub(super) fn think(&mut self) {
        let Some(side) = self.side_to_move() else { return };
        let limits = &mut self.limits[side];
        let running = limits.clock().map(|clock| (clock, Instant::now()));
        let choice = self.players[side].choose(&self.so_far.game, limits);
        if let Some((clock, began)) = running {
            *limits = limits.clone().with_clock(clock.after_move(began.elapsed()));
        }
        self.take(choice);
    }

    /// Plays the choice of the side to move, or has that side forfeit.
    pub(super) fn take(&mut self, choice: Result<Choice, PlayerError>) {
        let MatchGame { game, forfeit, .. } = &mut self.so_far;
        let color = game.position().to_move();
        let played =
            choice.and_then(|choice| game.play(choice.best_move()).map_err(PlayerError::other));
        let cause = |error| match error {
            PlayerError::GameOver => {
                "it took the game for over; a side with no move must choose to pass".into()
            }
            error => error.to_string(),
        };
        *forfeit = played.err().map(|error| Forfeit { color, cause: cause(error) });
    }

    /// Plays whatever is left of it.
    pub(super) fn finish(mut self) -> MatchGame {
        while self.side_to_move().is_some() {
            self.think();
        }
        self.so_far
    }
}

impl MatchGame {
    /// From its moves alone, which do not say why it was forfeited, nor how many were dealt.
    pub(super) fn restored(mut game: Game, opening: &Game, first_color: Color) -> Self {
        game.set_dealt(opening.dealt());
        let cause = || "it left the game unfinished".into();
        let forfeit = game.to_move().map(|color| Forfeit { color, cause: cause() });
        Self { game, opening: Fingerprint::of_position(opening), first_color, forfeit }
    }

    /// The moves, of which those of the opening are [dealt](Game::dealt).
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The colour that the first entrant had.
    pub fn first_color(&self) -> Color {
        self.first_color
    }

    /// Who forfeited and why, if anyone did.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// The winner, on the board or by forfeit, or `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        match &self.forfeit {
            Some(forfeit) => Some(!forfeit.color),
            None => self.game.outcome()?.winner(),
        }
    }
}

/// A game lost because a player failed or chose an illegal move. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    color: Color,
    cause: String,
}

impl Forfeit {
    /// The side that forfeited.
    pub fn color(&self) -> Color {
        self.color
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

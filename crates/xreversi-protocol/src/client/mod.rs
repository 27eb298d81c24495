//! Other programs as players.

mod driver;
mod gtp;
mod nboard;
pub(crate) mod process;

use std::time::Duration;

use xreversi_ai::{Choice, Entrant, Limits, Player, PlayerError};
use xreversi_core::{Game, Move};

use crate::client::driver::Driver;
use crate::client::process::{EngineError, Process};
use crate::protocol::Protocol;

/// Another program that plays Reversi, and how to start it.
///
/// It is an [`Entrant`] for a match, which starts the program afresh for each game. For a single
/// [`Player`], call [`start`](Self::start). A program that crashes, hangs or chooses an illegal
/// move gives an error that says so.
///
/// ```no_run
/// use xreversi_ai::{Limits, Player};
/// use xreversi_protocol::{Engine, Protocol};
///
/// let edax = Engine::new(Protocol::Nboard, "edax -nboard")?.limits(Limits::none().with_depth(12));
/// let choice = edax.start()?.choose(&"f5d6".parse()?, &Limits::none())?;
/// println!("{} scores {:?}", choice.best_move(), choice.score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Engine {
    protocol: Protocol,
    /// The program, then its arguments.
    words: Vec<String>,
    timeout: Duration,
    limits: Limits,
}

impl Engine {
    /// The command is split into words as a shell would, by spaces and quotes, but is never given
    /// to one: `$`, `*`, `;` and `|` mean nothing.
    ///
    /// # Errors
    ///
    /// If the command is empty, or a quote is not closed.
    pub fn new(protocol: Protocol, command: &str) -> Result<Self, CommandError> {
        // On Windows a backslash is part of a path, not an escape.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
        let words =
            shell_words::split(&command).or(Err(CommandError("has a quote that is not closed")))?;
        if words.is_empty() {
            return Err(CommandError("is empty"));
        }
        Ok(Self { protocol, words, timeout: Duration::from_secs(60), limits: Limits::none() })
    }

    /// Sets how long the program may take over an answer, on top of any time limit for the move,
    /// before it counts as hung. The default is a minute.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Gives the program these limits, as well as those that each call brings. GTP can pass on
    /// the time or the clock, in whole seconds, and NBoard the depth and the clock.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Starts the program, and waits until it is ready. It is ended, with any programs that it
    /// started, when the player is dropped or fails.
    ///
    /// # Errors
    ///
    /// If the program cannot be started.
    pub fn start(&self) -> Result<impl Player + Send + use<>, PlayerError> {
        let mut process = Process::spawn(&self.words).map_err(PlayerError::other)?;
        let mut driver: Box<dyn Driver> = match self.protocol {
            Protocol::Gtp => Box::<gtp::Gtp>::default(),
            Protocol::Nboard => Box::<nboard::Nboard>::default(),
        };
        process.start_timeout(self.timeout);
        // A program that starts and then fails forfeits at its first move.
        let process = driver.handshake(&mut process, &self.limits).map(|()| process);
        Ok(EnginePlayer { process, driver, timeout: self.timeout, limits: self.limits.clone() })
    }
}

impl Entrant for Engine {
    fn player(&self, _seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(Box::new(self.start()?))
    }
}

/// A command line that names no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine's command {0}")]
pub struct CommandError(&'static str);

/// An engine that has been started.
struct EnginePlayer {
    process: Result<Process, EngineError>,
    driver: Box<dyn Driver>,
    timeout: Duration,
    limits: Limits,
}

impl EnginePlayer {
    fn take_process(&mut self) -> Result<Process, EngineError> {
        std::mem::replace(&mut self.process, Err(EngineError::AlreadyFailed))
    }
}

impl Player for EnginePlayer {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        let position = game.position();
        let first = position.legal_moves().iter().next().ok_or(PlayerError::GameOver)?;
        // Engines disagree about passes, and know nothing of the 1888 placements.
        if first == Move::Pass || position.in_opening() {
            return Ok(Choice::new(first));
        }
        let mut process = self.take_process().map_err(PlayerError::other)?;
        let limits = limits.within(&self.limits);
        let allowed = limits.time().or(limits.clock().map(|clock| clock.left()));
        process.start_timeout(self.timeout.saturating_add(allowed.unwrap_or_default()));
        let choice =
            self.driver.request_move(&mut process, game, &limits).map_err(PlayerError::other)?;
        game.clone().play(choice.best_move()).map_err(PlayerError::other)?;
        self.process = Ok(process);
        Ok(choice)
    }
}

impl Drop for EnginePlayer {
    fn drop(&mut self) {
        if let Ok(process) = self.take_process() {
            process.quit();
        }
    }
}

//! Other programs as players.

mod driver;
mod error;
pub(crate) mod group;
mod gtp;
mod nboard;
mod player;
mod process;
mod warning;

use std::time::Duration;

use xreversi_ai::{Entrant, Limits, Player, PlayerError};

use crate::client::driver::Driver;
use crate::client::player::EnginePlayer;
use crate::client::process::Process;
use crate::client::warning::Audience;
use crate::protocol::Protocol;

/// Another program that plays Reversi, and how to start it.
///
/// It is an [`Entrant`] for a match, which starts the program afresh for each game. For a single
/// [`Player`], call [`start`](Self::start). A program that crashes, hangs or chooses an illegal
/// move gives an error that says so.
///
/// A [`Stop`](xreversi_ai::Stop) asks the program to answer now. If it has not in half a second,
/// [`Rated`](xreversi_ai::Rated) chooses that move for it, and the program goes on with the next.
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
    audience: Audience,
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
        let (timeout, limits) = (Duration::from_secs(60), Limits::none());
        Ok(Self { protocol, words, timeout, limits, audience: Audience::default() })
    }

    /// Sets how long the program may take over an answer, on top of any time limit for the move,
    /// before it counts as hung. It has as long to leave after `quit`. The default is a minute.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Gives the program these limits, as well as those that each call brings. GTP can pass on
    /// the time or the clock, in whole seconds, and NBoard the depth and the clock.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Keeps to these limits too, beside those that it has.
    #[cfg(feature = "search")]
    pub(crate) fn within(self, limits: &Limits) -> Self {
        Self { limits: self.limits.within(limits), ..self }
    }

    /// Calls `listener` with a message when the program cannot be given a limit, or has to be
    /// killed after `quit`. Each message comes once, however often this engine or its clones are
    /// started.
    pub fn on_warning(self, listener: impl FnMut(&str) + Send + 'static) -> Self {
        Self { audience: Audience::new(Box::new(listener)), ..self }
    }

    /// Starts the program, and waits until it is ready. It is ended, with any programs that it
    /// started, when the player is dropped or fails. Dropping waits for it to leave by itself, up
    /// to the [`timeout`](Self::timeout), since it may have a book to save.
    ///
    /// # Errors
    ///
    /// If the program cannot be started.
    pub fn start(&self) -> Result<impl Player + Send + use<>, PlayerError> {
        let process = Process::spawn(&self.words).map_err(PlayerError::other)?;
        let driver: Box<dyn Driver> = match self.protocol {
            Protocol::Gtp => Box::<gtp::Gtp>::default(),
            Protocol::Nboard => Box::<nboard::Nboard>::default(),
        };
        Ok(EnginePlayer::new(
            process,
            driver,
            self.timeout,
            self.limits.clone(),
            self.audience.clone(),
        ))
    }
}

impl Entrant for Engine {
    fn player(&self, _seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(Box::new(self.start()?))
    }

    /// Few players run at once, since each is a process.
    fn players_at_once(&self) -> usize {
        8
    }
}

/// A command line that names no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine's command {0}")]
pub struct CommandError(&'static str);

//! An engine that has been started.

use std::time::Duration;

use xreversi_ai::{Choice, Limits, Player, PlayerError, Rated};
use xreversi_core::{Game, Move};

use crate::client::driver::Driver;
use crate::client::error::EngineError;
use crate::client::process::Process;
use crate::client::warning::{Audience, Warning};

pub(super) struct EnginePlayer {
    process: Result<Process, EngineError>,
    driver: Box<dyn Driver>,
    timeout: Duration,
    limits: Limits,
    audience: Audience,
}

impl EnginePlayer {
    /// Waits until the program is ready. One that fails instead forfeits at its first move.
    pub(super) fn new(
        mut process: Process,
        mut driver: Box<dyn Driver>,
        timeout: Duration,
        limits: Limits,
        audience: Audience,
    ) -> Self {
        process.begin_wait(timeout, &limits);
        let process = match driver.handshake(&mut process, &limits) {
            Ok(()) => {
                audience.tell(driver.unmet(&limits));
                Ok(process)
            }
            Err(EngineError::Stopped) => Ok(process),
            Err(error) => Err(error),
        };
        Self { process, driver, timeout, limits, audience }
    }

    fn take_process(&mut self) -> Result<Process, EngineError> {
        std::mem::replace(&mut self.process, Err(EngineError::AlreadyFailed))
    }

    fn ask(
        &mut self,
        process: &mut Process,
        game: &Game,
        limits: &Limits,
    ) -> Result<Choice, EngineError> {
        let allowed = limits.time().or(limits.clock().map(|clock| clock.left()));
        let timeout = self.timeout.saturating_add(allowed.unwrap_or_default());
        if process.is_busy() {
            process.begin_wait(timeout, limits);
            self.driver.handshake(process, limits)?;
        }
        process.begin_wait(timeout, limits);
        let choice = self.driver.request_move(process, game, limits);
        self.audience.tell(self.driver.unmet(limits));
        choice
    }

    fn quit(&self, process: Process) {
        self.audience.tell(process.quit(self.timeout).err().map(|_| Warning::Killed));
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
        let choice = match self.ask(&mut process, game, &limits) {
            Ok(choice) => choice,
            // A player that is stopped still gives a move. The score would not be the engine's.
            Err(EngineError::Stopped) => {
                Choice::new(Rated::new(0).choose(game, &limits)?.best_move())
            }
            Err(error) => {
                // Nothing is wrong with the program, so it gets to save what it has learned.
                if matches!(error, EngineError::Resigned | EngineError::Unreachable) {
                    self.quit(process);
                }
                return Err(PlayerError::other(error));
            }
        };
        game.clone().play(choice.best_move()).map_err(PlayerError::other)?;
        self.process = Ok(process);
        Ok(choice)
    }
}

impl Drop for EnginePlayer {
    fn drop(&mut self) {
        if let Ok(process) = self.take_process() {
            self.quit(process);
        }
    }
}

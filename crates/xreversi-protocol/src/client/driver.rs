//! What a protocol must supply to drive an engine.

use xreversi_ai::{Choice, Limits};
use xreversi_core::Game;

use crate::client::error::EngineError;
use crate::client::process::Process;
use crate::client::warning::Warning;

/// One protocol's way of asking for a move.
pub(super) trait Driver: Send {
    /// Waits out the program's start-up, or a search that was given up, so that no move's time
    /// pays for it.
    fn handshake(&mut self, process: &mut Process, limits: &Limits) -> Result<(), EngineError>;

    /// Asks for a move. The side to move must have a square to play on, and the centre be full.
    fn request_move(
        &mut self,
        process: &mut Process,
        game: &Game,
        limits: &Limits,
    ) -> Result<Choice, EngineError>;

    /// Which of these limits the engine cannot be given, as far as is known after the handshake.
    fn unmet(&self, limits: &Limits) -> Vec<Warning>;
}

//! An engine for the full-screen game, which may end with it still on another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xreversi_ai::{Choice, Limits, Player, PlayerError};
use xreversi_core::Game;

type Slot = Option<Box<dyn Player + Send>>;

/// An engine whose clones are all the same engine.
#[derive(Clone)]
pub struct EngineHandle(Arc<Mutex<Slot>>);

impl EngineHandle {
    pub fn new(engine: Box<dyn Player + Send>) -> Self {
        Self(Arc::new(Mutex::new(Some(engine))))
    }

    /// Waits for any move that is being chosen, and then for the engine to leave.
    pub fn end(self) {
        self.slot().take();
    }

    fn slot(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Player for EngineHandle {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        self.slot().as_mut().ok_or(PlayerError::GameOver)?.choose(game, limits)
    }
}

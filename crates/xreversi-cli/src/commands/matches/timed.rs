//! Adding up how long a player thinks, so that a match can show that it was fair.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use xreversi_ai::{Choice, Entrant, Limits, Player, PlayerError};
use xreversi_core::Game;
use xreversi_protocol::Computer;

use crate::players::Allowance;

pub struct Timed<'a> {
    computer: &'a Computer,
    allowance: Allowance,
    nanoseconds: AtomicU64,
}

impl<'a> Timed<'a> {
    pub fn new(computer: &'a Computer, allowance: Allowance) -> Self {
        Self { computer, allowance, nanoseconds: AtomicU64::new(0) }
    }

    pub fn thought(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Relaxed))
    }
}

impl Entrant for Timed<'_> {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(Box::new(Watched(self.allowance.start(self.computer, seed)?, &self.nanoseconds)))
    }
}

struct Watched<'a>(Box<dyn Player>, &'a AtomicU64);

impl Player for Watched<'_> {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        let began = Instant::now();
        let choice = self.0.choose(game, limits);
        self.1.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        choice
    }
}

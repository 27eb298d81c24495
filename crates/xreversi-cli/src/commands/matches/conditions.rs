//! What the players of a match or a tournament are allowed.

use std::time::Duration;

use anyhow::Result;
use xreversi_ai::{Clock, Limits};
use xreversi_core::hot::usable_threads;
use xreversi_protocol::Computer;

use crate::players::{Allowance, Thinking, memory};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Conditions {
    /// Each side's time for a whole game, as in 30s; nobody loses on time
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    clock: Option<Duration>,
    #[command(flatten)]
    thinking: Thinking,
}

impl Conditions {
    pub fn limits(&self) -> Limits {
        let limits = self.thinking.limits();
        match self.clock {
            Some(time) => limits.with_clock(Clock::new(time)),
            None => limits,
        }
    }

    /// What each player is allowed, and how many of these games to play at once. The threads all go
    /// to that.
    pub fn allowance(
        &self,
        players: &[&Computer],
        games: u64,
        shared: &Shared,
    ) -> Result<(Allowance, usize)> {
        let at_once = (usable_threads(Some(shared.threads())) as u64).min(games) as usize;
        let at_once = memory::threads_that_fit(at_once);
        let built_in = players.iter().filter_map(|player| player.spec());
        let mut allowance = self.thinking.allowance(shared)?.shared_by(built_in, at_once);
        allowance.resources.threads = Some(1);
        Ok((allowance, at_once))
    }
}

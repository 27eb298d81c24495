//! Starting computer players, with what they are allowed.

mod names;

use std::time::Duration;

use anyhow::Result;
use xreversi_ai::{Greedy, Level, Limits, Player, PlayerError, Random, Rated, Search};
use xreversi_core::Cpu;

pub use names::{Computer, NAMES, Participant};

use crate::shared::Shared;
use names::Kind;

/// What computer players are allowed.
#[derive(clap::Args)]
pub struct Thinking {
    /// The most plies that a player may look ahead [default for nboard engines: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The most time that a player may take over a move, as in 100ms or 2s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    table: TableSize,
    /// How much longer another program may stay silent before it counts as hung
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "60s")]
    timeout: Duration,
}

#[derive(clap::Args, Clone, Copy)]
pub struct TableSize {
    /// The size of the search's transposition table, in megabytes
    #[arg(long = "table", value_name = "MB", default_value_t = 64)]
    pub megabytes: usize,
}

impl Thinking {
    pub fn limits(&self) -> Limits {
        let limits = self.depth.into_iter().fold(Limits::none(), Limits::with_depth);
        self.time.into_iter().fold(limits, Limits::with_time)
    }

    pub fn resources(&self, shared: &Shared) -> Result<Resources> {
        let (threads, cpu) = (shared.threads(), shared.cpu()?);
        Ok(Resources { threads, cpu, table: self.table, timeout: self.timeout })
    }

    /// A seed is drawn only if it changes the play.
    pub fn start(&self, computer: &Computer, shared: &Shared) -> Result<Box<dyn Player + Send>> {
        let seed =
            if let Kind::Search(_) | Kind::Engine(_) = computer.kind { 0 } else { shared.seed() };
        Ok(computer.start(self.resources(shared)?, seed)?)
    }
}

/// What a player may use of the machine.
#[derive(Clone, Copy)]
pub struct Resources {
    pub threads: usize,
    cpu: Cpu,
    table: TableSize,
    timeout: Duration,
}

impl Computer {
    pub fn start(
        &self,
        resources: Resources,
        seed: u64,
    ) -> Result<Box<dyn Player + Send>, PlayerError> {
        let Resources { threads, cpu, table, timeout } = resources;
        Ok(match &self.kind {
            Kind::Random => Box::new(Random::new(seed)),
            Kind::Greedy => Box::new(Greedy::new(seed)),
            Kind::Rated => Box::new(Rated::new(seed)),
            Kind::Level(level) => {
                Box::new(Level::new(*level, seed).map_err(PlayerError::other)?.cpu(cpu))
            }
            Kind::Search(limits) => {
                let search =
                    Search::new().threads(threads).cpu(cpu).table_megabytes(table.megabytes);
                Box::new(search.limits(limits.clone().unwrap_or_default()))
            }
            Kind::Engine(engine) => {
                crate::interrupt::clean_up_first();
                Box::new(engine.clone().timeout(timeout).start()?)
            }
        })
    }
}

//! Starting computer players, with what they are allowed.

mod engine_handle;
pub mod memory;
mod names;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use xreversi_ai::{Limits, Player, PlayerError, PlayerSpec, Resources};
use xreversi_core::BoardSize;
use xreversi_protocol::Computer;

pub use engine_handle::EngineHandle;
pub use names::{computer, participant};

use crate::books;
use crate::output::note;
use crate::shared::Shared;

/// What computer players are allowed.
#[derive(clap::Args)]
pub struct Thinking {
    /// The most plies that a player may look ahead [default for nboard engines: 6]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most time that a player may take over a move, as in 100ms or 2s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    table: TableSize,
    /// The opening book of search and of levels 7 to 10: a file, built-in or none [default:
    /// built-in for those levels, none for search]
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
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
        limits(self.depth, self.time)
    }

    pub fn allowance(&self, shared: &Shared) -> Result<Allowance> {
        let mut resources = Resources::default();
        resources.threads = Some(shared.threads());
        resources.cpu = Some(shared.cpu()?);
        resources.table_megabytes = Some(self.table.megabytes);
        resources.book = self.book.as_deref().map(books::named).transpose()?;
        Ok(Allowance { resources, timeout: self.timeout, depth: self.depth, time: self.time })
    }
}

fn limits(depth: Option<u32>, time: Option<Duration>) -> Limits {
    let limits = depth.into_iter().fold(Limits::none(), Limits::with_depth);
    time.into_iter().fold(limits, Limits::with_time)
}

/// What a built-in player may use of the machine, and what another program is started with.
#[derive(Clone)]
pub struct Allowance {
    pub resources: Resources,
    timeout: Duration,
    depth: Option<u32>,
    time: Option<Duration>,
}

impl Allowance {
    /// With tables small enough for this many games at once, between two of these built-in players.
    pub fn shared_by<'a>(
        mut self,
        players: impl Iterator<Item = &'a PlayerSpec>,
        games: usize,
    ) -> Self {
        let tables = games * players.filter(|spec| spec.takes_table()).take(2).count();
        if let Some(megabytes) = &mut self.resources.table_megabytes {
            let fitting = memory::table_that_fits(*megabytes, tables, games);
            if fitting < *megabytes {
                note(format_args!(
                    "warning: {tables} x {megabytes} MB of tables do not fit in memory; each gets {fitting} MB"
                ));
                *megabytes = fitting;
            }
        }
        self
    }

    /// Refuses a `--book` that would go unused on this board.
    pub fn check_book(&self, size: BoardSize) -> Result<()> {
        self.resources.book.iter().try_for_each(|book| book.check(size)).context("--book")
    }

    /// For a command's only player. A seed is drawn only if it changes the play.
    pub fn start_alone(
        &self,
        computer: &Computer,
        shared: &Shared,
    ) -> Result<Box<dyn Player + Send>> {
        let seed =
            if computer.spec().is_some_and(PlayerSpec::uses_seed) { shared.seed() } else { 0 };
        Ok(self.start(computer, seed)?)
    }

    pub fn start(
        &self,
        computer: &Computer,
        seed: u64,
    ) -> Result<Box<dyn Player + Send>, PlayerError> {
        if computer.spec().is_none() {
            crate::interrupt::clean_up_first();
        }
        // Given now, so that any warning comes before a game takes the screen.
        let limits = limits(self.depth, self.time);
        computer.clone().timeout(self.timeout).program_limits(&limits).start(seed, &self.resources)
    }
}

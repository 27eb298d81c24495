//! Players by name.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail};
use xreversi_ai::{Greedy, Level, Limits, Player, PlayerError, Random, Rated, Search};
use xreversi_core::Cpu;
use xreversi_protocol::{Engine, Protocol};

use crate::shared::Shared;

/// The names that [`Computer`] reads, for help texts.
pub const NAMES: &str = "random, greedy, rated, level:1 to level:10, search, search:depth=8, \
                         search:time=100ms, gtp:COMMAND or nboard:COMMAND";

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
}

/// What a player may use of the machine.
#[derive(Clone, Copy)]
pub struct Resources {
    pub threads: usize,
    cpu: Cpu,
    table: TableSize,
    timeout: Duration,
}

#[derive(Clone, Debug)]
pub struct Computer {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Random,
    Greedy,
    Rated,
    Level(u32),
    Search(Option<Limits>),
    Engine(Engine),
}

impl FromStr for Computer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let (family, detail) =
            name.split_once(':').map_or((name, None), |(family, detail)| (family, Some(detail)));
        let kind = match (family.to_ascii_lowercase().as_str(), detail) {
            ("random", None) => Kind::Random,
            ("greedy", None) => Kind::Greedy,
            ("rated", None) => Kind::Rated,
            ("level", Some(level)) => {
                let level = level.parse().ok().context("a level is a number from 1 to 10")?;
                Level::new(level, 0).map(|_| Kind::Level(level))?
            }
            ("search", limits) => Kind::Search(limits.map(parse_limits).transpose()?),
            ("gtp", Some(command)) => Kind::Engine(parse_engine(Protocol::Gtp, command)?),
            ("nboard", Some(command)) => Kind::Engine(parse_engine(Protocol::Nboard, command)?),
            ("human", None) => bail!("a human can play only in `play`; choose {NAMES}"),
            _ => bail!("there is no such player; choose {NAMES}"),
        };
        Ok(Self { name: xreversi_formats::printable(name).into(), kind })
    }
}

/// `depth=8,time=100ms,nodes=50000`, or any part of it.
fn parse_limits(text: &str) -> Result<Limits> {
    text.split(',').try_fold(Limits::none(), |limits, setting| {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let wrong = || format!("{name} is a whole number from 1, not {value:?}");
        Ok(match name.to_ascii_lowercase().as_str() {
            "depth" => {
                limits.with_depth(value.parse().ok().filter(|&n| n > 0).with_context(wrong)?)
            }
            "nodes" => {
                limits.with_nodes(value.parse().ok().filter(|&n| n > 0).with_context(wrong)?)
            }
            "time" => limits.with_time(humantime::parse_duration(value)?),
            _ => bail!("there is no limit {name:?}; write depth=8, time=100ms or nodes=50000"),
        })
    })
}

/// A command, which may follow limits of its own and a colon.
fn parse_engine(protocol: Protocol, text: &str) -> Result<Engine> {
    let has_limits = ["depth=", "time="].iter().any(|name| text.starts_with(name));
    Ok(match text.split_once(':').filter(|_| has_limits) {
        Some((limits, command)) => Engine::new(protocol, command)?.limits(parse_limits(limits)?),
        None => Engine::new(protocol, text)?,
    })
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Computer {
    /// Whether it is `search`, with no limits of its own.
    pub fn is_plain_search(&self) -> bool {
        matches!(self.kind, Kind::Search(None))
    }

    /// Whether its seed changes its play.
    fn is_seeded(&self) -> bool {
        !matches!(self.kind, Kind::Search(_) | Kind::Engine(_))
    }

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

    /// As [`start`](Self::start), by the options. A seed is drawn only if it matters.
    pub fn start_by(&self, thinking: &Thinking, shared: &Shared) -> Result<Box<dyn Player + Send>> {
        let seed = if self.is_seeded() { shared.seed() } else { 0 };
        Ok(self.start(thinking.resources(shared)?, seed)?)
    }
}

/// Whoever takes a side in `play`.
#[derive(Clone, Debug)]
pub enum Participant {
    Human,
    Computer(Computer),
}

impl FromStr for Participant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name.eq_ignore_ascii_case("human") {
            Ok(Self::Human)
        } else {
            name.parse().map(Self::Computer)
        }
    }
}

//! Players by name.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Error, Result, bail};
use xreversi_ai::{Entrant, Greedy, Limits, Player, PlayerError, Random, Rated};
use xreversi_protocol::{Engine, Protocol};

/// The names that [`Computer`] reads, for help texts.
pub const NAMES: &str = "random, greedy, rated, gtp:COMMAND or nboard:COMMAND";

/// What computer players are allowed.
#[derive(clap::Args)]
pub struct Thinking {
    /// The most plies that a player may look ahead [default for nboard engines: 6]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most time that a player may take over a move, as in 100ms or 2s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// How much longer another program may stay silent before it counts as hung
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "60s")]
    timeout: Duration,
}

impl Thinking {
    pub fn limits(&self) -> Limits {
        let limits = self.depth.into_iter().fold(Limits::none(), Limits::with_depth);
        self.time.into_iter().fold(limits, Limits::with_time)
    }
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
            ("gtp", Some(command)) => Kind::Engine(Engine::new(Protocol::Gtp, command)?),
            ("nboard", Some(command)) => Kind::Engine(Engine::new(Protocol::Nboard, command)?),
            ("human", None) => bail!("a human can play only in `play`; choose {NAMES}"),
            _ => bail!("there is no such player; choose {NAMES}"),
        };
        Ok(Self { name: xreversi_formats::printable(name).into(), kind })
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Computer {
    /// The player, under these options.
    pub fn entrant<'a>(&'a self, thinking: &Thinking) -> Entered<'a> {
        Entered { kind: &self.kind, timeout: thinking.timeout }
    }

    pub fn start(&self, thinking: &Thinking, seed: u64) -> Result<Box<dyn Player>> {
        Ok(self.entrant(thinking).start(seed)?)
    }
}

pub struct Entered<'a> {
    kind: &'a Kind,
    timeout: Duration,
}

impl Entered<'_> {
    fn start(&self, seed: u64) -> Result<Box<dyn Player>, PlayerError> {
        Ok(match self.kind {
            Kind::Random => Box::new(Random::new(seed)),
            Kind::Greedy => Box::new(Greedy::new(seed)),
            Kind::Rated => Box::new(Rated::new(seed)),
            Kind::Engine(engine) => {
                crate::interrupt::clean_up_first();
                Box::new(engine.clone().timeout(self.timeout).start()?)
            }
        })
    }
}

impl Entrant for Entered<'_> {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        self.start(seed)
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

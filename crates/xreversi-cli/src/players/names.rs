//! Players by name.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail};
use xreversi_ai::{Level, Limits};
use xreversi_formats::printable;
use xreversi_protocol::{Engine, Protocol};

/// The names that [`Computer`] reads, for help texts.
pub const NAMES: &str = "random, greedy, rated, level:1 to level:10, search, search:depth=8, \
                         search:time=100ms, search:nodes=50000, gtp:COMMAND or nboard:COMMAND";

#[derive(Clone, Debug)]
pub struct Computer {
    name: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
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
        Ok(Self { name: printable(name).into(), kind })
    }
}

/// `depth=8,time=100ms,nodes=50000`, or any part of it.
fn parse_limits(text: &str) -> Result<Limits> {
    text.split(',').try_fold(Limits::none(), |limits, setting| {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let wrong = || format!("{name} is a whole number from 1");
        Ok(match name.to_ascii_lowercase().as_str() {
            "depth" => {
                limits.with_depth(value.parse().ok().filter(|&n| n > 0).with_context(wrong)?)
            }
            "nodes" => {
                limits.with_nodes(value.parse().ok().filter(|&n| n > 0).with_context(wrong)?)
            }
            "time" => limits.with_time(
                humantime::parse_duration(value)
                    .map_err(|error| anyhow!("{:.200}", printable(&error.to_string())))?,
            ),
            _ => bail!(
                "there is no limit \"{:.24}\"; write depth=8, time=100ms or nodes=50000",
                printable(name)
            ),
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

#[cfg(test)]
#[test]
fn a_refusal_is_short_however_long_the_name() {
    for start in ["search:", "search:depth=", "search:time=1", "level:", ""] {
        let name = format!("{start}{}", "x".repeat(1000));
        assert!(name.parse::<Computer>().unwrap_err().to_string().len() <= 200, "{start}");
    }
}

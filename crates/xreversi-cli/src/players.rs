//! Players by name.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use xreversi_ai::{Entrant, Greedy, Player, PlayerError, Random, Rated};

/// The names that [`Computer`] reads, for help texts.
pub const NAMES: &str = "random, greedy or rated";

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
}

impl FromStr for Computer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let kind = match name.to_ascii_lowercase().as_str() {
            "random" => Kind::Random,
            "greedy" => Kind::Greedy,
            "rated" => Kind::Rated,
            "human" => bail!("a human can play only in `play`; choose {NAMES}"),
            _ => bail!("there is no such player; choose {NAMES}"),
        };
        Ok(Self { name: name.into(), kind })
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Entrant for Computer {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(match &self.kind {
            Kind::Random => Box::new(Random::new(seed)),
            Kind::Greedy => Box::new(Greedy::new(seed)),
            Kind::Rated => Box::new(Rated::new(seed)),
        })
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

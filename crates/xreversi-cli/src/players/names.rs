//! Players by name.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use xreversi_ai::{Limits, PlayerSpec, SpecError};
use xreversi_formats::printable;
use xreversi_protocol::{Engine, EngineName};

use crate::output::note;

/// The names that [`Computer`] reads, for help texts.
pub fn names() -> String {
    format!("{}, gtp:COMMAND or nboard:COMMAND", PlayerSpec::NAMES)
}

/// A built-in player or another program, under the name that was typed.
#[derive(Clone, Debug)]
pub struct Computer {
    name: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    BuiltIn(PlayerSpec),
    /// With the limits that are for it alone.
    Engine(Box<Engine>, Limits),
}

impl FromStr for Computer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let kind = match EngineName::split(name) {
            Some(parts) => parse_engine(parts, name)?,
            None if name.eq_ignore_ascii_case("human") => {
                bail!("a human can play only in `play`; choose {}", names())
            }
            None => match name.parse() {
                Err(SpecError::UnknownPlayer) => {
                    bail!("there is no such player; choose {}", names())
                }
                spec => Kind::BuiltIn(spec?),
            },
        };
        Ok(Self { name: printable(name).into(), kind })
    }
}

fn parse_engine(parts: EngineName, name: &str) -> Result<Kind> {
    let engine = Engine::new(parts.protocol, parts.command)?;
    let limits = parts.limits.map_or(Ok(Limits::none()), str::parse)?;
    let name = name.to_owned();
    let warn = move |warning: &str| note(format_args!("warning: {name}: {warning}"));
    Ok(Kind::Engine(Box::new(engine.on_warning(warn)), limits))
}

impl From<PlayerSpec> for Computer {
    fn from(spec: PlayerSpec) -> Self {
        Self { name: spec.to_string(), kind: Kind::BuiltIn(spec) }
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Computer {
    /// Whether it is `search`, with any limits: the only player that takes `--table`.
    pub fn is_search(&self) -> bool {
        self.spec().is_some_and(|spec| spec.to_string().starts_with("search"))
    }

    /// The built-in player that it is, if it is one.
    pub fn spec(&self) -> Option<&PlayerSpec> {
        match &self.kind {
            Kind::BuiltIn(spec) => Some(spec),
            Kind::Engine(..) => None,
        }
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

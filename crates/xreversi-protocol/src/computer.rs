//! Starting any computer player by its name.

use std::fmt;
use std::time::Duration;

use xreversi_ai::{
    Entrant, Limits, Participant, Player, PlayerError, PlayerSpec, Resources, SpecError,
};
use xreversi_formats::printable;

use crate::client::{CommandError, Engine};
use crate::protocol::Protocol;

/// A [`Participant`] that can be started: a built-in player, or another program.
///
/// It is an [`Entrant`] for a match. It displays as the name that it was given, with any control
/// characters made harmless.
///
/// ```
/// use xreversi_ai::Match;
/// use xreversi_protocol::Computer;
///
/// let (rated, greedy) = (Computer::named("rated")?, Computer::named("greedy")?);
/// assert_eq!(Match::new(2).run(&rated, &greedy)?.games(), 2);
///
/// let edax = Computer::named("nboard:depth=12:edax -nboard")?; // which starts nothing yet
/// assert_eq!(edax.spec(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Computer {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    BuiltIn(PlayerSpec),
    Program(Box<Engine>),
}

impl Computer {
    /// The names that are read, for a help text.
    pub fn names() -> String {
        format!("{}, gtp:COMMAND or nboard:COMMAND", PlayerSpec::NAMES)
    }

    /// Reads a [`PlayerSpec`], `gtp:COMMAND` or `nboard:COMMAND`. Limits for that program alone go
    /// before its command, as in `nboard:depth=12:COMMAND`.
    ///
    /// # Errors
    ///
    /// If the name is a person's or nobody's, or its options or its command cannot be read.
    pub fn named(name: &str) -> Result<Self, NameError> {
        let kind = match name.parse()? {
            Participant::Person => return Err(NameError::Person),
            Participant::BuiltIn(spec) => Kind::BuiltIn(spec),
            Participant::Guest(name) => Kind::Program(Box::new(program(&name)?)),
        };
        Ok(Self { name: name.into(), kind })
    }

    /// The built-in player that it is, if it is one.
    pub fn spec(&self) -> Option<&PlayerSpec> {
        if let Kind::BuiltIn(spec) = &self.kind { Some(spec) } else { None }
    }

    /// Sets another program's [timeout](Engine::timeout).
    pub fn timeout(self, timeout: Duration) -> Self {
        self.map_program(|engine| engine.timeout(timeout))
    }

    /// Starts another program with these limits, as well as those in its name. It can then
    /// [warn](Self::on_warning) of any that it cannot be given before it is asked for a move.
    pub fn program_limits(self, limits: &Limits) -> Self {
        self.map_program(|engine| engine.within(limits))
    }

    /// Has `listener` hear another program's [warnings](Engine::on_warning).
    pub fn on_warning(self, listener: impl FnMut(&str) + Send + 'static) -> Self {
        self.map_program(|engine| engine.on_warning(listener))
    }

    /// Builds the player from the seed and the resources, or [starts](Engine::start) the program.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, or the player's file of weights cannot be read.
    pub fn start(
        &self,
        seed: u64,
        resources: &Resources,
    ) -> Result<Box<dyn Player + Send>, PlayerError> {
        Ok(match &self.kind {
            Kind::BuiltIn(spec) => spec.load().map(|()| spec.build_with(seed, resources))?,
            Kind::Program(engine) => Box::new(engine.start()?),
        })
    }

    fn map_program(mut self, change: impl FnOnce(Engine) -> Engine) -> Self {
        if let Kind::Program(engine) = self.kind {
            self.kind = Kind::Program(Box::new(change(*engine)));
        }
        self
    }
}

fn program(name: &str) -> Result<Engine, NameError> {
    let (family, rest) = name.split_once(':').ok_or(NameError::Unknown)?;
    let protocol = match family.to_ascii_lowercase().as_str() {
        "gtp" => Protocol::Gtp,
        "nboard" => Protocol::Nboard,
        _ => return Err(NameError::Unknown),
    };
    let has_limits = ["depth=", "time="].iter().any(|name| rest.starts_with(name));
    Ok(match rest.split_once(':').filter(|_| has_limits) {
        Some((limits, command)) => Engine::new(protocol, command)?.limits(limits.parse()?),
        None => Engine::new(protocol, rest)?,
    })
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.name))
    }
}

impl Entrant for Computer {
    fn player(&self, seed: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
        Ok(self.start(seed, &Resources::default())?)
    }

    fn players_at_once(&self) -> usize {
        match &self.kind {
            Kind::BuiltIn(spec) => spec.players_at_once(),
            Kind::Program(engine) => engine.players_at_once(),
        }
    }
}

/// Text that names no [`Computer`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// Nobody has that name.
    #[error("there is no such player; choose {}", Computer::names())]
    Unknown,
    /// The name is that of a [`Participant::Person`].
    #[error("a human is not a computer player; choose {}", Computer::names())]
    Person,
    /// A player's options, or a program's limits, are wrong.
    #[error(transparent)]
    Options(SpecError),
    /// A program's command is wrong.
    #[error(transparent)]
    Command(#[from] CommandError),
}

impl From<SpecError> for NameError {
    fn from(error: SpecError) -> Self {
        if error == SpecError::UnknownPlayer { Self::Unknown } else { Self::Options(error) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_its_cause() {
        for (name, cause) in [
            ("clever", "nboard:COMMAND"),
            ("Human", "not a computer"),
            ("level:11", "no level 11"),
            ("gtp:", "is empty"),
            ("GTP:'edax", "not closed"),
            ("nboard:depth=x:edax", "depth is a whole number"),
        ] {
            let error = Computer::named(name).unwrap_err().to_string();
            assert!(error.contains(cause), "{name}: {error}");
        }
    }

    #[test]
    fn a_name_displays_as_it_was_given_but_harmless() {
        let shown = |name| Computer::named(name).unwrap().to_string();
        assert_eq!(shown("Search:depth=4"), "Search:depth=4");
        assert_eq!(shown("gtp:a\nb"), "gtp:a b");
    }
}

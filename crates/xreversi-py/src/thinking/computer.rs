//! Players by name: one that is built in, or another program.

use pyo3::prelude::*;
use xreversi_ai::{Limits, Player, PlayerError, PlayerSpec, Resources};
use xreversi_protocol::{Engine, EngineName};

use crate::plumbing::errors::{bad_value, warn};

pub type Started = Box<dyn Player + Send>;

#[derive(Clone)]
pub enum Computer {
    BuiltIn(PlayerSpec),
    Engine(Box<Engine>),
}

impl Computer {
    pub fn named(name: &str) -> PyResult<Self> {
        let Some(parts) = EngineName::split(name) else {
            let refuse = |cause| bad_value(format!("{name:?}: {cause}"));
            return name.parse().map(Self::BuiltIn).map_err(refuse);
        };
        let limits = parts.limits.map_or(Ok(Limits::none()), str::parse).map_err(bad_value)?;
        let engine = Engine::new(parts.protocol, parts.command).map_err(bad_value)?;
        let name = name.to_owned();
        let tell = move |warning: &str| {
            Python::try_attach(|py| {
                if let Err(error) = warn(py, format!("{name:?}: {warning}")) {
                    error.write_unraisable(py, None);
                }
            });
        };
        Ok(Self::Engine(Box::new(engine.limits(limits).on_warning(tell))))
    }

    pub fn uses_seed(&self) -> bool {
        matches!(self, Self::BuiltIn(spec) if spec.uses_seed())
    }

    /// Whether every move takes so little time that Ctrl-C can wait for it.
    pub fn is_quick(&self) -> bool {
        matches!(self, Self::BuiltIn(spec) if PlayerSpec::opponents().any(|other| other == *spec))
    }

    pub fn start(&self, seed: u64, threads: Option<usize>) -> Result<Started, PlayerError> {
        let mut resources = Resources::default();
        resources.threads = threads;
        Ok(match self {
            Self::BuiltIn(spec) => spec.build_with(seed, &resources),
            Self::Engine(engine) => Box::new(engine.start()?),
        })
    }
}

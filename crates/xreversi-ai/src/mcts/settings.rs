//! What a tree search has been asked for.

use xreversi_core::Handicap;

use super::error::TreeSearchError;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) simulations: u32,
    pub(super) rule: Rule,
    /// The concentration of the root's noise, and its share of the prior.
    pub(super) root_noise: Option<(f32, f32)>,
    pub(super) temperature: f32,
    /// From this many discs, the temperature is 0.
    pub(super) cold_discs: u32,
    pub(super) reuses: bool,
    /// For all the trees as it is asked for, and for each tree once a search has started.
    pub(super) bytes: usize,
    pub(super) handicap: Option<Handicap>,
}

/// How a simulation selects its moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Puct { exploration: f32 },
    Gumbel { considered: u32 },
}

impl Settings {
    pub(super) fn new(simulations: u32) -> Self {
        Self {
            simulations,
            rule: Rule::Puct { exploration: 1.25 },
            root_noise: None,
            temperature: 0.0,
            cold_discs: u32::MAX,
            reuses: false,
            bytes: 1 << 30,
            handicap: None,
        }
    }

    pub(super) fn check(&self) -> Result<(), TreeSearchError> {
        let check = |name, given: f32, least, most, range| match (least..=most).contains(&given) {
            true => Ok(()),
            false => Err(TreeSearchError::Setting { name, given, range }),
        };
        match self.rule {
            Rule::Puct { exploration } => {
                check("exploration", exploration, 0.0, 1e6, "from 0 to a million")?;
            }
            Rule::Gumbel { considered } => {
                check("number of moves considered", considered as f32, 1.0, f32::MAX, "1 or more")?;
            }
        }
        if let Some((alpha, share)) = self.root_noise {
            check("alpha of the root noise", alpha, 0.01, 1e6, "from 0.01 to a million")?;
            check("share of the root noise", share, 0.0, 1.0, "from 0 to 1")?;
        }
        check("temperature", self.temperature, 0.0, 1e6, "from 0 to a million")
    }
}

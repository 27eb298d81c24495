//! The file of weights that a player's name gives.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::sync::{Arc, OnceLock};

use xreversi_core::Game;

use crate::checksum::checksum;
use crate::eval::weights::Weights;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};

/// Far more than any weights take.
const MAX_MEBIBYTES: u64 = 64;

/// A path, which is read once, when a player is first built. Reading a name must touch no file,
/// since names also come from other people's records.
#[derive(Debug)]
pub(crate) struct WeightsFile {
    pub(crate) path: String,
    loaded: OnceLock<Result<Loaded, String>>,
}

#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) weights: Arc<Weights>,
    pub(crate) checksum: u64,
}

impl WeightsFile {
    pub(crate) fn new(path: &str) -> Self {
        Self { path: path.into(), loaded: OnceLock::new() }
    }

    pub(crate) fn load(&self) -> Result<&Loaded, Unplayable> {
        let read = || -> Result<_, Box<dyn std::error::Error>> {
            let mut bytes = Vec::new();
            File::open(&self.path)?.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > MAX_MEBIBYTES << 20 {
                return Err(format!("it is larger than the limit of {MAX_MEBIBYTES} MiB").into());
            }
            Ok(Loaded {
                weights: Weights::from_bytes(&bytes)?.into(),
                checksum: checksum(0, &bytes),
            })
        };
        let described = |cause| format!("{:?}: {cause}", format!("{:.200}", self.path));
        let loaded = self.loaded.get_or_init(|| read().map_err(described));
        loaded.as_ref().map_err(|cause| Unplayable(cause.clone()))
    }
}

impl PartialEq for WeightsFile {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for WeightsFile {}

impl Hash for WeightsFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

/// Stands in for a player whose weights cannot be read, and says why at every move.
pub(crate) struct Unplayable(pub(crate) String);

impl Player for Unplayable {
    fn choose(&mut self, _: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        Err(PlayerError::other(self.0.clone()))
    }
}

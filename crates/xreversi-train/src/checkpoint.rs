//! Keeping the state of a long run, so that it can go on after a stop.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let state = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => {
            bytes.map_err(anyhow::Error::from).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
        }
    };
    state.with_context(|| format!("cannot read the checkpoint {}", path.display()))
}

/// Writes through a rename, so that a stop never leaves half a file.
pub fn save(path: &Path, state: &impl Serialize) -> Result<()> {
    let write = || -> Result<()> {
        let partial = path.with_extension("partial");
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&partial, serde_json::to_vec(state)?)?;
        Ok(fs::rename(partial, path)?)
    };
    write().with_context(|| format!("cannot write the checkpoint {}", path.display()))
}

//! Keeping the state of a long run, so that it can go on after a stop.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let state = load_bytes(path)?.map(|bytes| serde_json::from_slice(&bytes)).transpose();
    state.with_context(|| format!("cannot read the checkpoint {}", path.display()))
}

pub fn load_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes
            .map(Some)
            .with_context(|| format!("cannot read the checkpoint {}", path.display())),
    }
}

pub fn save(path: &Path, state: &impl Serialize) -> Result<()> {
    save_bytes(path, &serde_json::to_vec(state)?)
}

/// Writes through a rename, so that a stop never leaves half a file.
pub fn save_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let partial = path.with_extension("partial");
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&partial, bytes)?;
        fs::rename(partial, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

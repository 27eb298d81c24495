//! Reading the names of players, so that a wrong one is refused before anything starts.

use anyhow::{Result, bail};
use xreversi_ai::Participant;
use xreversi_protocol::{Computer, NameError};

use crate::output::note;

/// The computer of this name, whose warnings go to standard error.
pub fn computer(name: &str) -> Result<Computer> {
    let computer = match Computer::named(name) {
        Err(NameError::Person) => {
            bail!("a human can play only in `play`; choose {}", Computer::names())
        }
        computer => computer?,
    };
    let name = name.to_owned();
    Ok(computer.on_warning(move |warning| note(format_args!("warning: {name}: {warning}"))))
}

/// Whoever takes a side in `play`: a person, or any [`computer`].
pub fn participant(name: &str) -> Result<Participant> {
    match Computer::named(name) {
        Ok(_) | Err(NameError::Person) => Ok(name.parse()?),
        Err(error) => Err(error.into()),
    }
}

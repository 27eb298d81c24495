//! Writing games.

use std::path::Path;

use anyhow::{Result, ensure};
use xreversi_formats::{Format, Omission, Record, Writer};

use crate::output::destination::Destination;
use crate::output::note;
use crate::shared::Shared;

pub struct Sink {
    /// Holds the games that have not been sent.
    writer: Writer<Vec<u8>>,
    format: Format,
    destination: Destination,
    warned_of: Vec<Omission>,
}

/// The file that `--out` names, or `None` for standard output.
pub fn file_named(out: Option<&Path>) -> Option<&Path> {
    out.filter(|path| path.as_os_str() != "-")
}

impl Sink {
    /// `None` is standard output.
    pub fn new(path: Option<&Path>, format: Format, shared: &Shared) -> Result<Self> {
        ensure!(
            path.is_some() || !shared.json,
            "--json needs --out FILE, since the games are not JSON"
        );
        let destination = path.map_or_else(|| Ok(Destination::stdout()), Destination::open)?;
        Ok(Self::to(destination, format, shared))
    }

    pub fn to(destination: Destination, format: Format, shared: &Shared) -> Self {
        let writer = Writer::new(Vec::new(), format).size(shared.size());
        Self { writer, format, destination, warned_of: Vec::new() }
    }

    pub fn is_stream(&self) -> bool {
        self.destination.is_stream()
    }

    /// Writes these games in one piece, and warns once of each kind of thing that the format drops.
    pub fn write(&mut self, records: impl IntoIterator<Item = Record>) -> Result<()> {
        self.writer.get_mut().clear();
        for record in records {
            for omission in self.writer.write(&record)? {
                if !self.warned_of.contains(&omission) {
                    note(format_args!("warning: writing {} drops {omission}", self.format));
                    self.warned_of.push(omission);
                }
            }
        }
        self.destination.write(self.writer.get_mut())
    }

    /// As [`Destination::commit`].
    pub fn commit(self) -> Result<Self> {
        Ok(Self { destination: self.destination.commit()?, ..self })
    }
}

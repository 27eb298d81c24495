//! Writing games.

use std::path::Path;

use anyhow::{Result, ensure};
use xreversi_files::{Loss, Origin};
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
    /// `None` is standard output. A file is opened by `open`.
    pub fn new(
        path: Option<&Path>,
        open: fn(&Path, &Shared) -> Result<Destination>,
        format: Format,
        shared: &Shared,
    ) -> Result<Self> {
        ensure!(
            path.is_some() || !shared.json,
            "--json needs --out FILE, since the games are not JSON"
        );
        let destination =
            path.map_or_else(|| Ok(Destination::stdout()), |path| open(path, shared))?;
        Ok(Self::to(destination, format, shared))
    }

    pub fn to(destination: Destination, format: Format, shared: &Shared) -> Self {
        let writer = Writer::new(Vec::new(), format).size(shared.size());
        Self { writer, format, destination, warned_of: Vec::new() }
    }

    pub fn is_stream(&self) -> bool {
        self.destination.is_stream()
    }

    pub fn destination(&mut self) -> &mut Destination {
        &mut self.destination
    }

    /// Writes these games in one piece.
    pub fn write(&mut self, records: impl IntoIterator<Item = Record>) -> Result<()> {
        self.writer.get_mut().clear();
        for record in records {
            let omissions = self.writer.write(&record)?;
            self.warn_of(omissions);
        }
        self.destination.write(self.writer.get_mut())
    }

    /// Writes a game that was read from `origin`, unless a poorer copy would replace it there.
    pub fn write_copy(&mut self, record: &Record, origin: Origin) -> Result<()> {
        self.writer.get_mut().clear();
        let omissions = self.writer.write(record)?;
        if !omissions.is_empty() {
            self.destination.allow_loss(
                Loss::Omissions(omissions.clone()),
                origin,
                Some(record),
            )?;
        }
        self.warn_of(omissions);
        self.destination.write(self.writer.get_mut())
    }

    /// Once for each kind of thing that the format drops.
    fn warn_of(&mut self, omissions: Vec<Omission>) {
        for omission in omissions {
            if !self.warned_of.contains(&omission) {
                note(format_args!("warning: writing {} drops {omission}", self.format));
                self.warned_of.push(omission);
            }
        }
    }

    /// As [`Destination::commit`].
    pub fn commit(self) -> Result<Self> {
        Ok(Self { destination: self.destination.commit()?, ..self })
    }
}

//! Where games are written: standard output, or a file that appears only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xreversi_formats::replacement::Replacement;
use xreversi_formats::{Format, Omission, Record, WriteError, Writer};

use crate::output::{OutputFailed, note};
use crate::shared::Shared;

pub struct Sink {
    writer: Writer<BufWriter<Box<dyn Write>>>,
    format: Format,
    name: String,
    /// Dropping it leaves the old file as it was.
    replacement: Option<Replacement>,
    warned_of: Vec<Omission>,
}

impl Sink {
    pub fn new(path: Option<&PathBuf>, format: Format, shared: &Shared) -> Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        ensure!(
            path.is_some() || !shared.json,
            "--json needs --out FILE, since the games are not JSON"
        );
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let opened =
            path.map_or_else(|| Ok((Box::new(io::stdout()) as _, None)), |path| open(path));
        let (out, replacement) =
            opened.map_err(|cause| OutputFailed { target: name.clone(), cause })?;
        let writer =
            Writer::new(BufWriter::with_capacity(1 << 16, out), format).size(shared.size());
        Ok(Self { writer, format, name, replacement, warned_of: Vec::new() })
    }

    /// Warns once of each kind of thing that the format drops.
    pub fn write(&mut self, record: &Record) -> Result<()> {
        let omissions = match self.writer.write(record) {
            Err(WriteError::Io(cause)) => {
                return Err(OutputFailed { target: self.name.clone(), cause }.into());
            }
            written => written?,
        };
        for omission in omissions {
            if !self.warned_of.contains(&omission) {
                note(format_args!("warning: writing {} drops {omission}", self.format));
                self.warned_of.push(omission);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let flushed = self.writer.into_inner().flush();
        let finished = flushed.and_then(|()| self.replacement.map_or(Ok(()), Replacement::finish));
        Ok(finished.map_err(|cause| OutputFailed { target: self.name, cause })?)
    }
}

/// Writes a whole file, or leaves the old one as it was.
pub fn write_file(path: &Path, text: &str) -> Result<()> {
    let written = open(path).and_then(|(mut out, replacement)| {
        out.write_all(text.as_bytes())?;
        replacement.map_or(Ok(()), Replacement::finish)
    });
    Ok(written.map_err(|cause| OutputFailed { target: path.display().to_string(), cause })?)
}

fn open(path: &Path) -> io::Result<(Box<dyn Write>, Option<Replacement>)> {
    // A device or a pipe must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Ok((Box::new(File::create(path)?), None));
    }
    let replacement = Replacement::begin(path)?;
    crate::interrupt::remove_first(replacement.temporary_path().into());
    Ok((Box::new(replacement.file().try_clone()?), Some(replacement)))
}

//! Where games are written: standard output, or a file that appears only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempPath;
use xreversi_formats::{Format, Loss, Record, WriteError, Writer};

use crate::output::{OutputFailed, note};
use crate::shared::Shared;

pub struct Sink {
    writer: Writer<BufWriter<Box<dyn Write>>>,
    format: Format,
    name: String,
    /// Dropping it leaves the old file as it was.
    replacement: Option<Replacement>,
    warned_of: Vec<Loss>,
}

/// A temporary file, and the file that it is to become.
struct Replacement {
    file: File,
    temporary: TempPath,
    target: PathBuf,
}

impl Sink {
    pub fn new(path: Option<&PathBuf>, format: Format, shared: &Shared) -> Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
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
        let losses = match self.writer.write(record) {
            Err(WriteError::Io(cause)) => {
                return Err(OutputFailed { target: self.name.clone(), cause }.into());
            }
            written => written?,
        };
        for loss in losses {
            if !self.warned_of.contains(&loss) {
                note(format_args!("warning: writing {} drops {loss}", self.format));
                self.warned_of.push(loss);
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

impl Replacement {
    fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        Ok(self.temporary.persist(self.target)?)
    }
}

fn open(path: &Path) -> io::Result<(Box<dyn Write>, Option<Replacement>)> {
    let old = fs::metadata(path).ok();
    // A device or a pipe must be written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok((Box::new(File::create(path)?), None));
    }
    // Through a link, the file that it points to is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Made like any new file: a temporary one would be private to its owner.
    let make = |path: &Path| File::create_new(path);
    let made = tempfile::Builder::new()
        .prefix(".xreversi-")
        .make_in(target.parent().unwrap_or(&target), make);
    let (file, temporary) = made?.into_parts();
    crate::interrupt::remove_first(temporary.to_path_buf());
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    Ok((Box::new(file.try_clone()?), Some(Replacement { file, temporary, target })))
}

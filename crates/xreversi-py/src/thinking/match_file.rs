//! The file in which `match` keeps its games.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use xreversi_ai::{MatchGame, ResumedMatch};
use xreversi_files::{Claim, FileError, Heading, Keep, MatchFile, Replacement};
use xreversi_formats::{Format, Writer};

use crate::plumbing::errors::{bad_record, bad_value, os_error};
use crate::records::writing::as_io_error;

/// A file that has been claimed, before the match is known.
pub struct Claimed {
    path: PathBuf,
    format: Format,
    /// The file to go on with, or else the draft of a new one.
    file: Result<MatchFile, Replacement>,
}

pub struct Keeper {
    path: PathBuf,
    heading: Heading,
    writer: Writer<Vec<u8>>,
    /// An old file stays as it is until there is a game to replace it by.
    draft: Option<Replacement>,
    file: Option<Claim>,
}

fn failure(path: &Path, error: FileError) -> PyErr {
    Python::attach(|py| os_error(py, as_io_error(error), path))
}

impl Claimed {
    pub fn new(path: PathBuf, resumes: bool, force: bool) -> PyResult<Self> {
        let format = Format::from_path(&path).unwrap_or(Format::Sgf);
        let keep = if force { Keep::Nothing } else { Keep::Games };
        let file = match resumes {
            true => Ok(MatchFile::open(&path, format)
                .map_err(|cause| refusal(&path, cause))?
                .forced(force)),
            false => Err(Claim::new(&path)
                .and_then(|claim| Replacement::of(claim, keep))
                .map_err(|error| failure(&path, error))?),
        };
        Ok(Self { path, format, file })
    }

    /// The seed of the games in the file.
    pub fn seed(&mut self) -> Option<u64> {
        self.file.as_mut().ok()?.seed()
    }

    /// Gives the match the games that the file holds.
    pub fn restore(self, contest: &mut ResumedMatch, heading: Heading) -> PyResult<Keeper> {
        let Self { path, format, file } = self;
        let (draft, file) = match file {
            Ok(file) => (
                None,
                Some(file.restore(contest, &heading).map_err(|cause| refusal(&path, cause))?.claim),
            ),
            Err(draft) => (Some(draft), None),
        };
        Ok(Keeper { path, heading, writer: Writer::new(Vec::new(), format), draft, file })
    }
}

fn refusal(path: &Path, cause: xreversi_files::MatchFileError) -> PyErr {
    let advice = if cause.can_be_forced() { "; pass force=True to go on" } else { "" };
    bad_value(format!("cannot resume from {path:?}: {cause}{advice}"))
}

impl Keeper {
    pub fn keep(&mut self, game: &MatchGame) -> PyResult<()> {
        self.writer.write(&self.heading.record(game)).map_err(bad_record)?;
        let text = std::mem::take(self.writer.get_mut());
        let kept = match self.draft.take() {
            Some(mut draft) => draft
                .write_all(&text)
                .map_err(FileError::from)
                .and_then(|()| draft.finish())
                .map(|file| self.file = Some(file)),
            None => self
                .file
                .as_mut()
                .map_or(Ok(()), |file| file.append(&text))
                .map_err(FileError::from),
        };
        kept.map_err(|error| failure(&self.path, error))
    }
}

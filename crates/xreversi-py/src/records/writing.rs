//! Writing games to a file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use xreversi_files::{FileError, Keep, Origin, Replacement};
use xreversi_formats::{self as formats, Format, Omission, WriteError, Writer};

use crate::plumbing::errors::{bad_record, bad_type, bad_value, os_error, warn};
use crate::records::record::Record;
use crate::rules::game;

/// How many records are taken from Python before they are written without the GIL.
const BATCH: usize = 64;

/// A record, and the file that it was read from.
type Given = (formats::Record, Option<Arc<Path>>);

struct Output {
    file: Replacement,
    writer: Writer<Vec<u8>>,
    games: u64,
    dropped: Vec<Omission>,
}

enum Failure {
    Game(WriteError),
    File(FileError),
}

impl Output {
    fn write(&mut self, (record, origin): Given) -> Result<(), Failure> {
        self.games += 1;
        let omissions = self.writer.write(&record).map_err(Failure::Game)?;
        if let Some(path) = origin {
            self.file
                .allow_copy(Origin::File(&path), &record, &omissions)
                .map_err(Failure::File)?;
        }
        for omission in omissions {
            self.dropped.extend((!self.dropped.contains(&omission)).then_some(omission));
        }
        let text = std::mem::take(self.writer.get_mut());
        self.file.write_all(&text).map_err(|error| Failure::File(error.into()))
    }
}

/// Writes a record, a game or a position, or an iterable of them, and returns how many.
///
/// The format is "sgf", "ggf", "pgn", "obf" or "transcript", by default as the name's extension
/// says. It warns of whatever the format cannot keep. After an exception, an old file is as it was.
///
/// Without `force`, it raises `FileExistsError` rather than replace an opening book, a match's
/// file, or the file that a record was read from by a copy that drops some of that record.
#[pyfunction]
#[pyo3(signature = (path, records, *, format=None, force=false))]
pub fn write(
    path: PathBuf,
    records: &Bound<PyAny>,
    format: Option<&str>,
    force: bool,
) -> PyResult<u64> {
    let py = records.py();
    let format: Format = match format {
        Some(name) => name.parse().map_err(bad_value)?,
        None => Format::from_path(&path).ok_or_else(|| {
            bad_value(format!(
                "the name {path:?} does not tell the format; give one, as format='sgf'"
            ))
        })?,
    };
    let failed = |error| os_error(py, as_io_error(error), &path);
    let mut records = match records.try_iter() {
        Ok(records) => records,
        Err(_) => (records,).into_pyobject(py)?.try_iter()?,
    };

    let keep = if force { Keep::Nothing } else { Keep::BooksAndMatches };
    let file = py.detach(|| Replacement::begin(&path, keep)).map_err(failed)?;
    let mut out =
        Output { file, writer: Writer::new(Vec::new(), format), games: 0, dropped: Vec::new() };
    loop {
        py.check_signals()?;
        let batch = records.by_ref().take(BATCH).map(|given| extract(&given?));
        let (batch, told) = (batch.collect::<PyResult<Vec<_>>>()?, out.dropped.len());
        let is_last = batch.len() < BATCH;
        match py.detach(|| batch.into_iter().try_for_each(|given| out.write(given))) {
            Err(Failure::Game(error)) => {
                return Err(bad_record(format!("game {}: {error}", out.games)));
            }
            Err(Failure::File(error)) => return Err(failed(error)),
            Ok(()) => {}
        }
        for omission in &out.dropped[told..] {
            warn(py, format!("writing {format} drops {omission}"))?;
        }
        if is_last {
            py.detach(|| out.file.finish().map(drop)).map_err(failed)?;
            return Ok(out.games);
        }
    }
}

pub fn extract(given: &Bound<PyAny>) -> PyResult<Given> {
    let Ok(record) = given.cast::<Record>() else {
        let game = game::extract(given)
            .map_err(|_| bad_type("give a Record, a Game or a Position", given))?;
        return Ok((game.into(), None));
    };
    let record = record.try_borrow()?;
    Ok((record.whole(given.py())?, record.origin.clone()))
}

pub fn as_io_error(error: FileError) -> io::Error {
    match error {
        FileError::Io(error) => error,
        FileError::WouldLose(loss) => {
            let message = format!("replacing it would lose {loss}; pass force=True to do so");
            io::Error::new(ErrorKind::AlreadyExists, message)
        }
        other => io::Error::other(other.to_string()),
    }
}

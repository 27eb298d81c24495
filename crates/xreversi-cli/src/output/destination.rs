//! Where output goes: a stream, or a file that changes only when there is something whole for it.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::Result;
use xreversi_files::{Replacement, open_stream};

use crate::interrupt;
use crate::output::OutputFailed;

pub struct Destination {
    name: String,
    state: State,
}

enum State {
    Stream(Box<dyn Write + Send>),
    /// The old file is still as it was.
    Draft(Replacement),
    /// The file is the new one, and is added to.
    Committed(File),
}

impl Destination {
    pub fn stdout() -> Self {
        Self { name: "standard output".into(), state: State::Stream(Box::new(io::stdout())) }
    }

    /// Refuses what cannot be written, but changes no file yet.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let state = open_stream(path).and_then(|stream| match stream {
            Some(stream) => Ok(State::Stream(stream)),
            None => Replacement::begin(path).map(State::Draft),
        });
        Ok(Self { state: state.map_err(failure(&name))?, name })
    }

    /// Adds to `file`, which is the one at `path`.
    pub fn after(path: &Path, file: File) -> Self {
        Self { name: path.display().to_string(), state: State::Committed(file) }
    }

    /// Whether what is written goes out at once, with no way back.
    pub fn is_stream(&self) -> bool {
        matches!(self.state, State::Stream(_))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.state {
            State::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            State::Draft(draft) => draft.write_all(bytes),
            State::Committed(file) => append_whole(file, bytes),
        };
        Ok(written.map_err(failure(&self.name))?)
    }

    /// Replaces the old file by what has been written. Whatever follows is added at once.
    pub fn commit(self) -> Result<Self> {
        let State::Draft(draft) = self.state else { return Ok(self) };
        interrupt::clean_up_first();
        let file = draft.finish().map_err(failure(&self.name))?;
        // Where there are no locks, the file is as good without.
        let _ = claim(&file);
        Ok(Self { name: self.name, state: State::Committed(file) })
    }
}

/// Tells other runs that the file is being added to, until it is closed. A lock on Windows would
/// keep readers out too.
fn claim(file: &File) -> Result<(), TryLockError> {
    if cfg!(unix) { file.try_lock() } else { Ok(()) }
}

fn failure(name: &str) -> impl Fn(io::Error) -> OutputFailed {
    move |cause| OutputFailed { target: name.into(), cause }
}

/// A full disk must not leave half a game.
fn append_whole(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let length = file.stream_position()?;
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))
}

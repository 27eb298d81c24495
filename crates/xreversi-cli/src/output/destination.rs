//! Where output goes: a stream, or a file that changes only when there is something whole for it.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use xreversi_files::{Claim, FileError, Keep, Loss, Origin, Replacement, open_stream};
use xreversi_formats::{Omission, Record};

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
    Committed(Claim),
}

impl Destination {
    pub fn stdout() -> Self {
        Self { name: "standard output".into(), state: State::Stream(Box::new(io::stdout())) }
    }

    /// For output that can be made again. It refuses what cannot be written or must be kept, and
    /// changes no file yet.
    pub fn open(path: &Path, force: bool) -> Result<Self> {
        let keep = if force { Keep::Nothing } else { Keep::BooksAndMatches };
        Self::new(path, || Replacement::begin(path, keep))
    }

    /// For the games of a match, which replace no others, and which no other run may replace.
    pub fn claim(path: &Path, force: bool) -> Result<Self> {
        interrupt::clean_up_first();
        let keep = if force { Keep::Nothing } else { Keep::Games };
        Self::new(path, || Replacement::of(Claim::new(path)?, keep))
    }

    fn new(path: &Path, begin: impl FnOnce() -> Result<Replacement, FileError>) -> Result<Self> {
        let name = path.display().to_string();
        let state = open_stream(path).map_err(FileError::from).and_then(|stream| match stream {
            Some(stream) => Ok(State::Stream(stream)),
            None => begin().map(State::Draft),
        });
        Ok(Self { state: state.map_err(failure(&name))?, name })
    }

    /// Adds to the file at `path`, which has been claimed.
    pub fn after(path: &Path, claim: Claim) -> Self {
        Self { name: path.display().to_string(), state: State::Committed(claim) }
    }

    /// Whether what is written goes out at once, with no way back.
    pub fn is_stream(&self) -> bool {
        matches!(self.state, State::Stream(_))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.state {
            State::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            State::Draft(draft) => draft.write_all(bytes),
            State::Committed(claim) => claim.append(bytes),
        };
        Ok(written.map_err(FileError::from).map_err(failure(&self.name))?)
    }

    /// As [`Replacement::allow_loss`].
    pub fn allow_loss(&mut self, loss: Loss, origin: Origin, game: Option<&Record>) -> Result<()> {
        let State::Draft(draft) = &mut self.state else { return Ok(()) };
        Ok(draft.allow_loss(loss, origin, game).map_err(failure(&self.name))?)
    }

    /// As [`Replacement::allow_copy`].
    pub fn allow_copy(
        &mut self,
        origin: Origin,
        game: &Record,
        omissions: &[Omission],
    ) -> Result<()> {
        let State::Draft(draft) = &mut self.state else { return Ok(()) };
        Ok(draft.allow_copy(origin, game, omissions).map_err(failure(&self.name))?)
    }

    /// As [`Replacement::allow_choice`].
    pub fn allow_choice(&mut self, origin: Origin, game: &Record) -> Result<()> {
        let State::Draft(draft) = &mut self.state else { return Ok(()) };
        Ok(draft.allow_choice(origin, game).map_err(failure(&self.name))?)
    }

    /// Replaces the old file by what has been written. Whatever follows is added at once.
    pub fn commit(self) -> Result<Self> {
        let State::Draft(draft) = self.state else { return Ok(self) };
        interrupt::clean_up_first();
        let claim = draft.finish().map_err(failure(&self.name))?;
        Ok(Self { name: self.name, state: State::Committed(claim) })
    }
}

/// Says what to do about a refusal.
pub fn failure(name: &str) -> impl Fn(FileError) -> OutputFailed {
    move |error| {
        let cause = match error {
            FileError::Io(cause) => cause,
            FileError::WouldLose(Loss::Match) => io::Error::other(format!(
                "{error}; `match --resume` goes on with it, and --force replaces it"
            )),
            FileError::WouldLose(_) => {
                io::Error::other(format!("{error}; give another name, or --force to replace it"))
            }
            _ => io::Error::other(error),
        };
        OutputFailed { target: name.into(), cause }
    }
}

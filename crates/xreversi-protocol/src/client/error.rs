//! Why an engine gave no move.

use std::io;
use std::time::Duration;

use xreversi_formats::printable;

#[derive(Debug, thiserror::Error)]
pub(super) enum EngineError {
    #[error("cannot start {program}: {cause}")]
    Start { program: String, cause: io::Error },
    #[error("the engine ended{0}")]
    Ended(String),
    #[error("the engine gave no answer in {0:?}")]
    Hung(Duration),
    #[error("the engine answered \"{}\" to \"{command}\"", excerpt(.answer))]
    Answer { command: String, answer: String },
    #[error("the engine resigned")]
    Resigned,
    #[error("the engine can only be sent moves, and no moves from the modern start lead here")]
    Unreachable,
    #[error("the wait for the engine was stopped")]
    Stopped,
    #[error("the engine has already failed")]
    AlreadyFailed,
}

pub(super) fn excerpt(text: &str) -> String {
    printable(text).chars().take(200).collect()
}

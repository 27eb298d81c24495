//! The `xreversi` command: arguments in, library calls, text or JSON out.

#![forbid(unsafe_code)]

mod args;
mod commands;
mod input;
mod output;
mod players;
mod shared;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    let (command, shared) = args::parse();
    match command.run(&shared) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// A reader that has seen enough, like `head`, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

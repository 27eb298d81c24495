//! The `xreversi` command: arguments in, library calls, text or JSON out.

mod args;
mod books;
mod choices;
mod commands;
mod input;
mod interrupt;
mod output;
mod players;
mod shared;
mod sink;
mod symmetry;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::CommandFactory;

use args::Cli;
use output::OutputFailed;

fn main() -> ExitCode {
    let (command, shared) = args::parse();
    let result = command.run(&shared, Cli::command);
    interrupt::exit_if_interrupted();
    match result {
        Err(error) if !is_closed_pipe(&error) => match error.downcast_ref::<OutputFailed>() {
            Some(failure) => output::note(format_args!("error: {failure}")),
            None => output::note(format_args!("error: {error:#}")),
        },
        _ if shared.failures() > 0 => {
            output::note(format_args!("passed over: {}", shared.failures()))
        }
        _ => return ExitCode::SUCCESS,
    }
    ExitCode::FAILURE
}

/// A reader that has seen enough, like `head`, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<OutputFailed>().map(|failure| &failure.cause);
    cause
        .or(error.downcast_ref::<io::Error>())
        .is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

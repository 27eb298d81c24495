//! Standard output and standard error, and the files that commands write.

pub mod destination;
pub mod progress;

use std::fmt::Display;
use std::io::{self, Write};

use xreversi_formats::printable;

use destination::Destination;

/// A failure to write, as opposed to a fault of the input.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to {target}: {cause}")]
pub struct OutputFailed {
    pub target: String,
    pub cause: io::Error,
}

/// A line on standard output, sent at once. Unlike `println!`, it does not panic at a closed pipe.
pub fn print(line: String) -> anyhow::Result<()> {
    Destination::stdout().write((line + "\n").as_bytes())
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// `1,234,567`.
pub fn grouped(number: u64) -> impl Display {
    indicatif::HumanCount(number)
}

/// `in 0.123 s, 4,567 a second`.
pub fn pace(count: u64, seconds: f64) -> String {
    format!("in {seconds:.3} s, {} a second", grouped((count as f64 / seconds.max(1e-9)) as u64))
}

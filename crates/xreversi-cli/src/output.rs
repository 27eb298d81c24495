//! Standard output, standard error and progress bars.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use xreversi_formats::printable;

/// A failure to write, as opposed to a fault of the input.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to {target}: {cause}")]
pub struct OutputFailed {
    pub target: String,
    pub cause: io::Error,
}

/// A line on standard output. Unlike `println!`, it does not panic at a closed pipe.
pub fn print(line: String) -> anyhow::Result<()> {
    let written = io::stdout().write_all((line + "\n").as_bytes());
    Ok(written.map_err(|cause| OutputFailed { target: "standard output".into(), cause })?)
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// A bar on standard error that shows only on a terminal, and clears itself.
pub struct Progress(ProgressBar);

impl Progress {
    const STEPS: f64 = 10_000.0;

    pub fn new() -> Self {
        Self::styled("{wide_bar} {percent:>3}%  {eta} left")
    }

    /// For games whose number is not known beforehand.
    pub fn counter() -> Self {
        Self::styled("{spinner} {human_pos} games")
    }

    /// For a search, whose length is not known beforehand.
    pub fn thinking() -> Self {
        let progress = Self::styled("{spinner} {elapsed:>3}  {wide_msg}");
        if !progress.0.is_hidden() {
            progress.0.enable_steady_tick(Duration::from_millis(120));
        }
        progress
    }

    pub fn say(&self, message: impl FnOnce() -> String) {
        if !self.0.is_hidden() {
            self.0.set_message(message());
        }
    }

    /// Runs `job`, which may print, without breaking the bar.
    pub fn around<R>(&self, job: impl FnOnce() -> R) -> R {
        self.0.suspend(job)
    }

    fn styled(template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(
            ProgressBar::new(Self::STEPS as u64)
                .with_finish(ProgressFinish::AndClear)
                .with_style(style),
        )
    }

    pub fn count(&self, games: u64) {
        if games.is_multiple_of(1024) {
            self.0.set_position(games);
        }
    }

    pub fn set(&self, fraction: f64) {
        if !self.0.is_hidden() {
            self.0.set_position((fraction * Self::STEPS) as u64);
        }
    }

    /// As [`note`], without breaking the bar.
    pub fn note(&self, message: impl Display) {
        self.around(|| note(message));
    }
}

/// `1,234,567`.
pub fn grouped(number: u64) -> impl Display {
    indicatif::HumanCount(number)
}

/// `in 0.123 s, 4,567 a second`.
pub fn pace(count: u64, seconds: f64) -> String {
    format!("in {seconds:.3} s, {} a second", grouped((count as f64 / seconds.max(1e-9)) as u64))
}

//! Standard output, standard error and progress bars.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A line on standard output. Unlike `println!`, it does not panic at a closed pipe.
pub fn print(line: String) -> io::Result<()> {
    io::stdout().write_all((line + "\n").as_bytes())
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar on standard error that shows only on a terminal, and clears itself.
pub struct Progress(ProgressBar);

impl Progress {
    const STEPS: f64 = 10_000.0;

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left  {msg}");
        let bar = ProgressBar::new(Self::STEPS as u64).with_finish(ProgressFinish::AndClear);
        Self(bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())))
    }

    pub fn set(&self, fraction: f64) {
        if !self.0.is_hidden() {
            self.0.set_position((fraction * Self::STEPS) as u64);
        }
    }

    /// As [`note`], without breaking the bar.
    pub fn note(&self, message: impl Display) {
        self.0.suspend(|| note(message));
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

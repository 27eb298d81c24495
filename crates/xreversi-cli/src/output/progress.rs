//! Progress bars.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::note;

/// A bar on standard error that shows only on a terminal, and clears itself.
pub struct Progress(ProgressBar);

impl Progress {
    const STEPS: f64 = 10_000.0;

    pub fn new() -> Self {
        Self::styled("[{wide_bar}] {percent:>3}%  {eta} left")
    }

    /// A display for games whose number is not known beforehand.
    pub fn counter() -> Self {
        Self::styled("{spinner} {human_pos} games")
    }

    /// A display for a search, whose length is not known beforehand.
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
        // In ASCII, which every terminal can show.
        let style = style.progress_chars("=> ").tick_chars(r"|/-\ ");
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

    /// As [`set`](Self::set), for the watcher of a job that is to run to its end.
    pub fn watch(&self, fraction: f64) -> ControlFlow<()> {
        self.set(fraction);
        ControlFlow::Continue(())
    }

    /// Takes the bar away for good.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// As [`note`], without breaking the bar.
    pub fn note(&self, message: impl Display) {
        self.around(|| note(message));
    }
}

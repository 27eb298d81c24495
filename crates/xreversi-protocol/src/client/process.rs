//! A child process that is talked to in lines, and never outlives us.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use xreversi_formats::printable;

use crate::lines::bounded_lines;

/// How long an engine has to leave by itself, or to finish its standard error.
const GRACE: Duration = Duration::from_millis(500);

static RUNNING: Mutex<Vec<Weak<Mutex<ProcessGroup>>>> = Mutex::new(Vec::new());

/// Kills every [`Engine`](crate::Engine) that is running, with the programs that they started.
///
/// Dropping a player does that already. This is for a Ctrl-C handler that is about to exit: each
/// engine has a process group of its own, so the terminal's signal does not reach it.
pub fn kill_engines() {
    for group in lock(&RUNNING).drain(..).filter_map(|group| group.upgrade()) {
        lock(&group).end();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
    #[error("the engine has already failed")]
    AlreadyFailed,
}

fn excerpt(text: &str) -> String {
    printable(text).chars().take(200).collect()
}

/// An engine and whatever it started. `None` once they are gone.
struct ProcessGroup(Option<Child>);

impl ProcessGroup {
    fn end(&mut self) -> Option<std::process::ExitStatus> {
        let mut child = self.0.take()?;
        // The child has not been waited for, so its number cannot have passed to anyone else.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
        child.wait().ok()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}

pub(super) struct Process {
    group: Arc<Mutex<ProcessGroup>>,
    /// Written on a thread of its own, since an engine that stops reading would block us.
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line of standard error, once that has closed.
    last_error_line: Receiver<String>,
    timeout_start: Instant,
    timeout: Duration,
}

impl Process {
    pub(super) fn spawn(words: &[String]) -> Result<Self, EngineError> {
        Self::try_spawn(words)
            .map_err(|cause| EngineError::Start { program: excerpt(&words[0]), cause })
    }

    fn try_spawn(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // Held across the start, so that `kill_engines` cannot miss this one.
        let mut running = lock(&RUNNING);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let group = Arc::new(Mutex::new(ProcessGroup(Some(child))));
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&group));
        drop(running);

        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let ((input, to_write), (output_sender, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let (error_sender, last_error_line) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            bounded_lines(stdout)
                .map_while(Result::ok)
                .flatten()
                .try_for_each(|line| output_sender.send(line))
        })?;
        thread::Builder::new().spawn(move || {
            let lines = bounded_lines(stderr).map_while(Result::ok).flatten();
            lines.filter(|line| !line.is_empty()).last().map(|line| error_sender.send(line))
        })?;
        Ok(Self {
            group,
            input,
            output,
            last_error_line,
            timeout_start: Instant::now(),
            timeout: GRACE,
        })
    }

    /// Gives the engine this long for everything up to the next call.
    pub(super) fn start_timeout(&mut self, time: Duration) {
        (self.timeout_start, self.timeout) = (Instant::now(), time);
    }

    /// Sends a line. If the engine is gone, that shows in [`receive`](Self::receive).
    pub(super) fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub(super) fn receive(&self) -> Result<String, EngineError> {
        // An engine that talks without end is hung too.
        let left = self
            .timeout
            .checked_sub(self.timeout_start.elapsed())
            .ok_or(EngineError::Hung(self.timeout))?;
        self.output.recv_timeout(left).map_err(|error| match error {
            RecvTimeoutError::Timeout => EngineError::Hung(self.timeout),
            RecvTimeoutError::Disconnected => {
                let message = self
                    .last_error_line
                    .recv_timeout(GRACE)
                    .map(|line| format!(": {}", excerpt(&line)));
                let status = lock(&self.group).end().map(|status| format!(" ({status})"));
                EngineError::Ended(status.unwrap_or_default() + &message.unwrap_or_default())
            }
        })
    }

    /// Lets the engine leave by itself, as it may have something to save.
    pub(super) fn quit(self) {
        self.send("quit");
        let Self { group: _group, input, output, .. } = self;
        drop(input);
        let asked = Instant::now();
        while GRACE
            .checked_sub(asked.elapsed())
            .is_some_and(|left| output.recv_timeout(left).is_ok())
        {}
    }
}

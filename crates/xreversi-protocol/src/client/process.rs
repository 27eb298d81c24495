//! Talking to a child process in lines, and waiting for it no longer than is allowed.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use xreversi_ai::Limits;

use crate::client::error::{EngineError, excerpt};
use crate::client::group::ProcessGroup;
use crate::lines::bounded_lines;

/// How long an engine has to answer once it is stopped, or to finish its standard error.
const GRACE: Duration = Duration::from_millis(500);
/// How long an engine that was left searching has to show that it has heard `quit`.
const DEAFNESS: Duration = Duration::from_secs(2);
/// How often to look at what cannot be waited on: a stop handle, and the end of a process.
const POLL: Duration = Duration::from_millis(5);

pub(super) struct Process {
    group: ProcessGroup,
    /// Written on a thread of its own, since an engine that stops reading would block us.
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line of standard error, once that has closed.
    last_error_line: Receiver<String>,
    wait: Wait,
}

/// What bounds the wait for an engine's answers.
struct Wait {
    began: Instant,
    timeout: Duration,
    /// The limits of the question, kept for their stop handle.
    limits: Limits,
    /// The line that asks the engine to answer now.
    hurry: Option<String>,
    stopped_at: Option<Instant>,
    was_given_up: bool,
}

impl Wait {
    fn new(timeout: Duration, limits: Limits) -> Self {
        let began = Instant::now();
        Self { began, timeout, limits, hurry: None, stopped_at: None, was_given_up: false }
    }
}

impl Process {
    pub(super) fn spawn(words: &[String]) -> Result<Self, EngineError> {
        Self::try_spawn(words)
            .map_err(|cause| EngineError::Start { program: excerpt(&words[0]), cause })
    }

    fn try_spawn(words: &[String]) -> io::Result<Self> {
        let (group, mut stdin, stdout, stderr) = ProcessGroup::spawn(words)?;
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
        Ok(Self { group, input, output, last_error_line, wait: Wait::new(GRACE, Limits::none()) })
    }

    /// Gives the engine this long for everything up to the next call, unless `limits` is stopped.
    pub(super) fn begin_wait(&mut self, timeout: Duration, limits: &Limits) {
        self.wait = Wait::new(timeout, limits.clone());
    }

    /// Has `line` sent if this wait is stopped.
    pub(super) fn hurry_with(&mut self, line: String) {
        self.wait.hurry = Some(line);
    }

    /// Whether the last wait was stopped with the engine still at work.
    pub(super) fn is_busy(&self) -> bool {
        self.wait.was_given_up
    }

    /// Sends a line. If the engine is gone, that shows in [`receive`](Self::receive).
    pub(super) fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub(super) fn receive(&mut self) -> Result<String, EngineError> {
        loop {
            // These come first, since an engine may talk without end.
            if self.wait.limits.is_stopped() {
                if let Some(line) = self.wait.hurry.take() {
                    self.send(&line);
                }
                if self.wait.stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                    self.wait.was_given_up = true;
                    return Err(EngineError::Stopped);
                }
            }
            if self.wait.began.elapsed() > self.wait.timeout {
                return Err(EngineError::Hung(self.wait.timeout));
            }
            match self.output.recv_timeout(POLL) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.ended()),
            }
        }
    }

    fn ended(&self) -> EngineError {
        let last_words = self.last_error_line.recv_timeout(GRACE);
        let message = last_words.map(|line| format!(": {}", excerpt(&line)));
        let status = self.group.kill().map(|status| format!(" ({status})"));
        EngineError::Ended(status.unwrap_or_default() + &message.unwrap_or_default())
    }

    /// Lets the engine leave by itself, as it may have a book to save. It is killed if it is
    /// still there after `timeout`, and that is the error.
    pub(super) fn quit(self, timeout: Duration) -> Result<(), EngineError> {
        self.send("quit");
        let (mut is_busy, asked) = (self.is_busy(), Instant::now());
        let Self { group, input, output, .. } = self;
        drop(input);
        while !group.has_ended() {
            // It is deaf in a search that nobody wants, so it is not saving anything.
            if is_busy && asked.elapsed() > DEAFNESS {
                break;
            }
            if asked.elapsed() > timeout {
                return Err(EngineError::Hung(timeout));
            }
            match output.recv_timeout(POLL) {
                Ok(_) => is_busy = false,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 10),
            }
        }
        Ok(())
    }
}

//! Being an engine.

mod gtp;
mod nboard;

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use xreversi_ai::{Limits, Player, Stop};
use xreversi_formats::printable;

use crate::Protocol;
use crate::lines::{Line, bounded_lines};

/// Makes a [`Player`] an engine, for a GUI such as Quarry or NBoard.
///
/// ```no_run
/// use std::io;
/// use xreversi_ai::Greedy;
/// use xreversi_protocol::{Protocol, Server};
///
/// let server = Server::new(Protocol::Nboard).name("Glutton", "1.0");
/// server.serve(&mut Greedy::new(1), io::stdin(), io::stdout())?;
/// # Ok::<(), io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Server {
    protocol: Protocol,
    name: String,
    version: String,
    limits: Limits,
}

impl Server {
    /// An engine that speaks `protocol`, and calls itself XReversi.
    pub fn new(protocol: Protocol) -> Self {
        let (name, version) = ("XReversi".into(), env!("CARGO_PKG_VERSION").into());
        Self { protocol, name, version, limits: Limits::none() }
    }

    /// Gives the GUI this name and version.
    pub fn name(self, name: &str, version: &str) -> Self {
        Self { name: printable(name).into(), version: printable(version).into(), ..self }
    }

    /// Bounds every move, along with the clock and the depth that the GUI sets. A stop handle
    /// among them is not used, since stopping is up to the GUI.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Answers the commands on `input` with the moves of `player`, until `quit` or the end of
    /// input. Everything asked before that is answered first.
    ///
    /// Input is read on a thread of its own, so that NBoard's `ping` and GTP's `# interrupt` can
    /// cut a search short. After `quit`, the thread ends when `input` next gives a line or ends.
    ///
    /// # Errors
    ///
    /// Only if reading or writing fails. A bad command, or a line of more than 1 MiB, gets an
    /// answer that says so.
    pub fn serve(
        &self,
        player: &mut dyn Player,
        input: impl Read + Send + 'static,
        mut output: impl Write,
    ) -> io::Result<()> {
        let (limits, out) = (&self.limits, &mut output);
        match self.protocol {
            Protocol::Gtp => converse(gtp::Gtp::new(self, player), limits, input, out),
            Protocol::Nboard => converse(nboard::Nboard::new(self, player), limits, input, out),
        }
    }
}

/// One protocol's side of a conversation.
trait Responder {
    /// Whether `line` cuts short the searches that were asked for before it.
    fn interrupts(line: &str) -> bool;

    /// Writes the whole answer to `line`.
    fn answer(
        &mut self,
        line: Line,
        limits: Limits,
        out: &mut dyn Write,
    ) -> io::Result<ControlFlow<()>>;
}

fn converse<R: Responder>(
    mut responder: R,
    limits: &Limits,
    input: impl Read + Send + 'static,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (line, stop) in read_ahead(input, R::interrupts)? {
        let flow = responder.answer(line?, limits.clone().with_stop(stop), out)?;
        out.flush()?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

type Command = (io::Result<Line>, Stop);

/// Each line comes with the handle that the next interrupting line will stop. So an interruption
/// reaches every search before it, however many commands are queued, and none after it.
fn read_ahead(
    input: impl Read + Send + 'static,
    interrupts: fn(&str) -> bool,
) -> io::Result<Receiver<Command>> {
    let (sender, receiver) = mpsc::sync_channel(256);
    thread::Builder::new().spawn(move || {
        let mut stop = Stop::new();
        for line in bounded_lines(input) {
            if matches!(&line, Ok(Ok(line)) if interrupts(line)) {
                std::mem::take(&mut stop).stop();
            }
            if sender.send((line, stop.clone())).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// A number of seconds. A clock that has run over counts as 0.
fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| !seconds.is_nan())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, 1e9)))
}

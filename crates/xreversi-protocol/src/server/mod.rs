//! Being an engine.

mod gtp;
mod nboard;

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use xreversi_ai::{Limits, Player, Stop};

use crate::Protocol;
use crate::lines::bounded_lines;

/// Answers the commands on `input` with the moves of `player`, until `quit` or the end of input.
/// Everything asked before that is answered first.
///
/// `limits` bound every move, along with the clock and the depth that the GUI sets. Input is read
/// on a thread of its own, so that NBoard's `ping` and GTP's `# interrupt` can cut a search short;
/// that takes the place of any stop handle in `limits`. After `quit`, the thread ends when `input`
/// next gives a line or ends.
///
/// # Errors
///
/// Only if reading or writing fails. A bad command gets an answer that says so.
pub fn serve(
    protocol: Protocol,
    player: &mut dyn Player,
    limits: &Limits,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    match protocol {
        Protocol::Gtp => converse(gtp::Gtp::new(player), limits, input, &mut output),
        Protocol::Nboard => converse(nboard::Nboard::new(player), limits, input, &mut output),
    }
}

/// One protocol's side of a conversation.
trait Responder {
    /// Whether `line` cuts short the searches that were asked for before it.
    fn interrupts(line: &str) -> bool;

    /// Writes the whole answer to `line`, which is `None` if it was too long.
    fn answer(
        &mut self,
        line: Option<&str>,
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
        let flow = responder.answer(line?.as_deref(), limits.clone().with_stop(stop), out)?;
        out.flush()?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

type Command = (io::Result<Option<String>>, Stop);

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
            if matches!(&line, Ok(Some(line)) if interrupts(line)) {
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

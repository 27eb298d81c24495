//! Reading commands ahead of their answers, so that one can interrupt a search.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use xreversi_ai::{Limits, Stop};

use crate::lines::{Line, bounded_lines};

/// One protocol's side of a conversation.
pub(super) trait CommandHandler {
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

/// Answers each command in turn, until `quit` or the end of input.
pub(super) fn run<H: CommandHandler>(
    mut handler: H,
    limits: &Limits,
    input: impl Read + Send + 'static,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (line, stop) in read_ahead(input, H::interrupts)? {
        let flow = handler.answer(line?, limits.clone().with_stop(stop), out)?;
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

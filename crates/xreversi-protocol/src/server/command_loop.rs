//! Reading commands ahead of their answers, so that one can interrupt a search.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use xreversi_ai::{Limits, Stop};

use crate::lines::{Line, bounded_lines};
use crate::server::interrupter::Interrupter;

/// The most bytes of commands that are read ahead. Past that, reading waits for the answers.
const MOST_QUEUED: usize = 16 << 20;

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
    out: impl Write,
    interrupter: Interrupter,
) -> io::Result<()> {
    let mut out = interrupter.watching(out);
    let ((sender, commands), (refund, refunds)) = (mpsc::channel(), mpsc::channel());
    thread::Builder::new()
        .spawn(move || read_ahead(input, H::interrupts, &interrupter, &sender, &refunds))?;
    for (line, stop) in commands {
        let line = line?;
        let _ = refund.send(cost(&line));
        let flow = handler.answer(line, limits.clone().with_stop(stop), &mut out)?;
        out.flush()?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

type Command = (io::Result<Line>, Stop);

/// About the bytes that a line takes in the queue.
fn cost(line: &Line) -> usize {
    64 + line.as_ref().map_or(0, String::len)
}

/// Sends each line with the handle that the next interrupting line will stop. So an interruption
/// reaches every search before it, and none after it. `refunds` has the cost of each line that has
/// left the queue.
fn read_ahead(
    input: impl Read,
    interrupts: fn(&str) -> bool,
    interrupter: &Interrupter,
    queue: &Sender<Command>,
    refunds: &Receiver<usize>,
) -> Option<()> {
    let mut queued = 0;
    for line in bounded_lines(input) {
        if matches!(&line, Ok(Ok(line)) if interrupts(line)) {
            interrupter.interrupt();
        }
        let price = line.as_ref().ok().map(cost);
        queue.send((line, interrupter.handle())).ok()?;
        // Nothing is read after an error.
        queued += price?;
        queued -= refunds.try_iter().sum::<usize>();
        while queued > MOST_QUEUED {
            queued -= refunds.recv().ok()?;
        }
    }
    Some(())
}

//! Cutting searches short, when the GUI asks for it or has gone.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xreversi_ai::Stop;

/// Hands out the stop handles of a conversation. Its clones are the same.
#[derive(Clone, Default)]
pub(super) struct Interrupter(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// The handle of every command since the last interruption.
    stop: Stop,
    has_hung_up: bool,
}

impl Interrupter {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The handle that the next interruption will stop.
    pub(super) fn handle(&self) -> Stop {
        self.state().stop.clone()
    }

    /// Stops the handles given out so far, and none after them.
    pub(super) fn interrupt(&self) {
        let mut state = self.state();
        if !state.has_hung_up {
            std::mem::take(&mut state.stop).stop();
        }
    }

    /// Stops every handle for good, since nobody will hear the answers.
    fn hang_up(&self) {
        let mut state = self.state();
        state.has_hung_up = true;
        state.stop.stop();
    }

    /// Hangs up as soon as standard output has no reader. The end of input is no such sign: a
    /// script ends long before its answers.
    #[cfg(unix)]
    pub(super) fn watch_stdout(&self) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, poll};

        let (interrupter, gone) = (self.clone(), PollFlags::HUP | PollFlags::ERR);
        std::thread::Builder::new().spawn(move || {
            let stdout = io::stdout();
            let mut watched = [PollFd::new(&stdout, PollFlags::HUP)];
            let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
            if polled.is_ok() && watched[0].revents().intersects(gone) {
                interrupter.hang_up();
            }
        })?;
        Ok(())
    }

    /// `out`, but hanging up if it fails, as it may in the middle of a search.
    pub(super) fn watching<W: Write>(&self, out: W) -> impl Write + use<W> {
        Watched(out, self.clone())
    }
}

struct Watched<W>(W, Interrupter);

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes).inspect_err(|_| self.1.hang_up()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect_err(|_| self.1.hang_up())
    }
}

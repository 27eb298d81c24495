//! Being an engine.

mod command_loop;
mod gtp;
mod interrupter;
mod nboard;

use std::io::{self, Read, Write};

use xreversi_ai::{Limits, Player};
use xreversi_formats::printable;

use crate::protocol::Protocol;
use crate::server::interrupter::Interrupter;

/// Makes a [`Player`] an engine, for a GUI such as Quarry or NBoard.
///
/// ```no_run
/// use xreversi_ai::Greedy;
/// use xreversi_protocol::{Protocol, Server};
///
/// let server = Server::new(Protocol::Nboard).name("Glutton", "1.0");
/// server.serve_stdio(&mut Greedy::new(1))?;
/// # Ok::<(), std::io::Error>(())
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
        output: impl Write,
    ) -> io::Result<()> {
        self.converse(player, input, output, Interrupter::default())
    }

    /// As [`serve`](Self::serve), on standard input and output. On Unix, a search also stops as
    /// soon as nobody is left to read its answer, so that an engine does not outlast its GUI.
    ///
    /// # Errors
    ///
    /// As for [`serve`](Self::serve). If the GUI has gone, that is a broken pipe.
    pub fn serve_stdio(&self, player: &mut dyn Player) -> io::Result<()> {
        let interrupter = Interrupter::default();
        #[cfg(unix)]
        interrupter.watch_stdout()?;
        self.converse(player, io::stdin(), io::stdout(), interrupter)
    }

    fn converse(
        &self,
        player: &mut dyn Player,
        input: impl Read + Send + 'static,
        output: impl Write,
        interrupter: Interrupter,
    ) -> io::Result<()> {
        match self.protocol {
            Protocol::Gtp => {
                let handler = gtp::Gtp::new(&self.name, &self.version, player);
                command_loop::run(handler, &self.limits, input, output, interrupter)
            }
            Protocol::Nboard => {
                let handler = nboard::Nboard::new(&self.name, player);
                command_loop::run(handler, &self.limits, input, output, interrupter)
            }
        }
    }
}

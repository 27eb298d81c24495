//! Talking to a person, line by line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

pub struct Console {
    out: Box<dyn Write>,
}

impl Console {
    /// With `--json`, standard output is not ours to talk on.
    pub fn new(json: bool) -> Self {
        Self { out: if json { Box::new(io::stderr()) } else { Box::new(io::stdout()) } }
    }

    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    /// The answer, trimmed and in lower case, or `None` at the end of input.
    pub fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        write!(self.out, "{prompt} ")?;
        self.out.flush()?;
        let line = match xreversi_tui::read_answer()? {
            Ok(line) => line,
            Err(refusal) => return self.say(refusal).map(|()| Some(String::new())),
        };
        let ended = line.is_empty();
        // Only a terminal echoes the Return.
        if ended || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        let answer = line.trim_start_matches('\u{feff}').trim().into();
        Ok((!ended).then_some(answer))
    }
}

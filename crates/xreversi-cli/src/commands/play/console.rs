//! Talking to a person, line by line.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

/// In bytes, as for a terminal's own line editor.
const LONGEST_ANSWER: usize = 4096;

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
        let mut line = Vec::new();
        let ended =
            io::stdin().lock().take(LONGEST_ANSWER as u64 + 1).read_until(b'\n', &mut line)? == 0;
        if line.len() > LONGEST_ANSWER && !line.ends_with(b"\n") {
            self.say(format_args!("The line is longer than the limit of {LONGEST_ANSWER} bytes."))?;
            io::stdin().lock().skip_until(b'\n')?;
            return Ok(Some(String::new()));
        }
        // Only a terminal echoes the Return.
        if ended || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        let answer =
            String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
        Ok((!ended).then_some(answer))
    }
}

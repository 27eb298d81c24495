//! The text between the games of SGF, GGF, PGN or JSON, which must not hide a game of another form.

use std::io::Read;

use xreversi_core::BoardSize;

use crate::error::{Fault, malformed};
use crate::format::lines::holds_a_game;
use crate::source::Source;
use crate::text::quoted;

#[derive(Default)]
pub(super) struct Between {
    bytes: Vec<u8>,
    first_line: u64,
}

impl Between {
    /// Takes the next byte of the input.
    pub(super) fn take<R: Read>(&mut self, source: &mut Source<R>) {
        if self.bytes.is_empty() {
            self.first_line = source.line();
        }
        self.bytes.extend(source.next());
    }

    /// The first line that holds moves or cells and is no comment, with its fault.
    pub(super) fn stray_game(&self) -> Option<(u64, Fault)> {
        let text = String::from_utf8_lossy(&self.bytes);
        let mut lines = (self.first_line..).zip(text.split('\n'));
        lines.find_map(|(number, line)| Some((number, check(line).err()?)))
    }
}

/// Refuses a line that holds moves or cells, unless it is a comment.
pub(super) fn check(line: &str) -> Result<(), Fault> {
    let line = line.trim();
    if line.starts_with(['/', '#', '%']) || !holds_a_game(line, BoardSize::STANDARD) {
        return Ok(());
    }
    let cause = "holds moves or cells, but stands outside the games; put it in a file of its own";
    Err(malformed!("{} {cause}", quoted(line)))
}

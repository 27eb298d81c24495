//! Finding where the whole games of a match's file end, since a kill may have cut the last.
//!
//! The reader cannot say: it gives no offsets, and takes a PGN game that is cut between two moves
//! for a short one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Result, bail};
use xreversi_formats::Format;

/// Many times the longest game that a match writes.
const WINDOW: u64 = 1 << 20;

/// How a format's writer begins and ends a game.
#[derive(Clone, Copy)]
pub struct Framing {
    opener: &'static [u8],
    /// The length of the game that the text begins with, if it is all there.
    length: fn(&[u8]) -> Option<usize>,
    separator: &'static [u8],
}

pub struct Tail {
    /// Of the whole games, and the white space after them.
    pub whole_length: u64,
    /// What that white space lacks before another game may follow.
    pub missing: &'static [u8],
    /// All that comes after it.
    pub rest: Vec<u8>,
}

impl Framing {
    pub fn of(format: Format) -> Result<Self> {
        Ok(match format {
            Format::Sgf => Self { opener: b"(;GM[2]", length: sgf_length, separator: b"\n" },
            Format::Ggf => Self { opener: b"(;GM[Othello]", length: ggf_length, separator: b"\n" },
            Format::Pgn => Self { opener: b"[Event \"", length: pgn_length, separator: b"\n\n" },
            _ => bail!("{format} does not keep the players or the seed; use .sgf, .ggf or .pgn"),
        })
    }

    pub fn tail(self, mut file: &File) -> io::Result<Tail> {
        let (skipped, mut text) = (file.metadata()?.len().saturating_sub(WINDOW), Vec::new());
        file.seek(SeekFrom::Start(skipped))?;
        file.take(WINDOW).read_to_end(&mut text)?;

        let last = text.windows(self.opener.len()).rposition(|it| it == self.opener);
        let end = last.and_then(|last| Some(last + (self.length)(&text[last..])?));
        let from = end.or(last).unwrap_or(0);
        let rest = text[from..].trim_ascii_start();
        let whole = text.len() - rest.len();
        let missing = end.and_then(|end| self.separator.strip_prefix(&text[end..whole]));
        Ok(Tail {
            whole_length: skipped + whole as u64,
            missing: missing.unwrap_or_default(),
            rest: rest.to_vec(),
        })
    }
}

fn sgf_length(text: &[u8]) -> Option<usize> {
    let mut bytes = text.iter().enumerate();
    let mut is_in_value = false;
    loop {
        match bytes.next()? {
            (_, b'\\') => drop(bytes.next()),
            (_, &bracket @ (b'[' | b']')) => is_in_value = bracket == b'[',
            (at, b')') if !is_in_value => return Some(at + 1),
            _ => {}
        }
    }
}

fn ggf_length(text: &[u8]) -> Option<usize> {
    end_of(b";)", text)
}

/// A game ends with its result again.
fn pgn_length(text: &[u8]) -> Option<usize> {
    let value = end_of(b"[Result \"", text)?;
    let moves = value + end_of(b"\"", &text[value..])?;
    let termination = [b"\n", &text[value..moves - 1]].concat();
    Some(moves + end_of(&termination, &text[moves..])?)
}

fn end_of(wanted: &[u8], text: &[u8]) -> Option<usize> {
    Some(text.windows(wanted.len()).position(|it| it == wanted)? + wanted.len())
}

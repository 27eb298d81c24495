//! Reading lines from a peer that may send anything.

use std::io::{self, BufRead, BufReader, Read};

/// Far above a whole game on the largest board, which is the longest line that either protocol has.
pub(crate) const LONGEST_LINE: usize = 1 << 20;

/// The lines without their ends, or `None` in place of one that is too long.
pub(crate) fn bounded_lines(input: impl Read) -> impl Iterator<Item = io::Result<Option<String>>> {
    let mut input = BufReader::new(input);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(LONGEST_LINE) if !line.ends_with(b"\n") => {
                Some(input.skip_until(b'\n').map(|_| None))
            }
            Ok(_) => Some(Ok(Some(
                String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into(),
            ))),
            Err(error) => Some(Err(error)),
        }
    })
}

/// The first word, and the rest.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

//! Reading lines from a peer that may send anything.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Duration;

/// The most bytes in a line. A whole game on the largest board, the longest that either protocol
/// sends, is far shorter.
pub(crate) const LONGEST_LINE: usize = 1 << 20;

pub(crate) type Line = Result<String, TooLong>;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the line is longer than the limit of {} MiB", LONGEST_LINE >> 20)]
pub(crate) struct TooLong;

/// The lines without their ends. One that is too long is refused before its end is waited for.
pub(crate) fn bounded_lines(input: impl Read) -> impl Iterator<Item = io::Result<Line>> {
    let (mut input, mut is_cut) = (BufReader::new(input), false);
    let mut next = move || {
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        is_cut = length > LONGEST_LINE && !line.ends_with(b"\n");
        let text = || String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into();
        Ok((length > 0).then(|| if is_cut { Err(TooLong) } else { Ok(text()) }))
    };
    std::iter::from_fn(move || next().transpose())
}

/// The first word, and the rest.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// A number of seconds. A clock that has run over counts as 0.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| !seconds.is_nan())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, 1e9)))
}

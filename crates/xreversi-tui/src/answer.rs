//! Reading what a person types at a prompt.

use std::io::{self, BufRead, Read};

/// The longest line in bytes, as for a terminal's own line editor.
const LONGEST: usize = 4096;

/// The next line of standard input in lower case, with its end, or why it was passed over. It is
/// empty at the end of input. This is how the games that are played line by line read a move.
///
/// # Errors
///
/// If standard input fails.
pub fn read_answer() -> io::Result<Result<String, String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Err(format!("The line is longer than the limit of {LONGEST} bytes.")));
    }
    Ok(Ok(String::from_utf8_lossy(&line).to_lowercase()))
}

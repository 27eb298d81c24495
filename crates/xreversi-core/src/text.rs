//! What the readers of text share.

use core::fmt::{self, Write};

use alloc::string::{String, ToString};

/// Text that is not the square, move or colour that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{quoted} is not {expected}")]
pub struct ParseError {
    quoted: String,
    expected: &'static str,
}

impl ParseError {
    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        Self { quoted: Quoted(text).to_string(), expected }
    }
}

/// Someone's text inside a message: quoted, cut short, and harmless to a terminal.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars();
        f.write_char('"')?;
        for c in chars.by_ref().take(24) {
            match c {
                '\'' => f.write_char(c)?,
                _ => write!(f, "{}", c.escape_debug())?,
            }
        }
        f.write_str(if chars.next().is_some() { "...\"" } else { "\"" })
    }
}

/// White space, or the byte-order mark that a text from Windows starts with.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

//! Other people's text: reading it, and keeping it from acting as anything but text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The text with visible stand-ins for characters that could command a terminal or break a line.
/// Every [`Writer`](crate::Writer) applies it; use it before printing a name from a record.
///
/// ```
/// assert_eq!(xreversi_formats::printable("Zoé\u{1b}[2J"), "Zoé␛[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let stand_in = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(c)),
        // The last two ranges reorder the text round them.
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        _ => None,
    };
    if text.chars().all(|c| stand_in(c).is_none()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| stand_in(c).unwrap_or(c)).collect()
}

/// The text as a search compares it: in lower case, and without accents.
///
/// ```
/// assert_eq!(xreversi_formats::search_key("Søren Zoé"), "soren zoe");
/// ```
pub fn search_key(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::new();
    for c in text.nfkd().filter(|&c| !is_combining_mark(c)) {
        // Letters such as ø and ß have no accent to drop. Other scripts stay as they are, since
        // many of their signs share one spelling.
        match deunicode::deunicode_char(c).filter(|_| ('\u{80}'..'\u{300}').contains(&c)) {
            Some(latin) => plain.push_str(&latin.to_ascii_lowercase()),
            None => plain.extend(c.to_lowercase()),
        }
    }
    plain
}

/// As [`printable`], for text that may have lines and tabs.
pub(crate) fn printable_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// White space, or a mark that cannot be seen. Joined files carry a byte-order mark in the middle,
/// and web pages put soft hyphens and spaces of no width into long words.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// Someone's text for a message: quoted, and cut short.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("\"{}{}\"", printable(&start), if start.len() < text.len() { "..." } else { "" })
}

/// The text with full-width letters and the like made plain, by NFKC.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect() }
}

/// The text with a backslash before each backslash and each `special`.
pub(crate) fn escaped(text: &str, special: char) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '\\' || c == special {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

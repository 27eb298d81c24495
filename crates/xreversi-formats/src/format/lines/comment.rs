//! Comments, which start with `//`, `#` or `%`.

use xreversi_core::BoardSize;

use crate::text::is_blank;

const MARKS: [char; 3] = ['/', '#', '%'];

/// Splits off a comment that stands apart, and gives its text. Here a link's `//` and the `#` of
/// `Game #1` must not start one.
pub(super) fn split_apart(line: &str) -> (&str, Option<&str>) {
    let indent = line.len() - line.trim_start_matches(is_blank).len();
    split(line, |before, is_numbering| {
        before.len() == indent || before.ends_with(is_blank) && !is_numbering
    })
}

/// Splits off a comment from moves or cells, which it may touch.
pub(super) fn split_touching(text: &str) -> (&str, Option<&str>) {
    split(text, |before, is_numbering| !is_numbering || !before.ends_with(is_blank))
}

/// `may_start` is told the text before a mark, and whether that is a `#` before a digit.
fn split(line: &str, may_start: impl Fn(&str, bool) -> bool) -> (&str, Option<&str>) {
    let is_comment = |&(at, mark): &(usize, &str)| {
        let after = &line[at + 1..];
        let is_numbering = mark == "#" && after.starts_with(|c: char| c.is_ascii_digit());
        (mark != "/" || after.starts_with('/')) && may_start(&line[..at], is_numbering)
    };
    match line.match_indices(MARKS).find(is_comment) {
        Some((at, mark)) => {
            let text = &line[at + if mark == "/" { 2 } else { 1 }..];
            (&line[..at], Some(text.strip_prefix(' ').unwrap_or(text).trim_end()))
        }
        None => (line, None),
    }
}

/// The board that a comment names, if it is nothing but that, as in `// 10x10`.
pub(crate) fn size_named(comment: &str) -> Option<BoardSize> {
    let text = comment.trim_matches(|c| is_blank(c) || MARKS.contains(&c));
    text.contains(['x', 'X']).then(|| text.parse().ok())?
}

/// Adds a line to a comment.
pub(super) fn add_line(comment: &mut String, line: &str) {
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(line);
}

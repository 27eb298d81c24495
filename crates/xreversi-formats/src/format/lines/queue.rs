//! The lines that are not blank, with a look ahead.

use std::collections::VecDeque;
use std::io::Read;

use xreversi_core::BoardSize;

use crate::format::lines::comment::{add_line, size_named};
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::squares::{has_squares, is_number, squares, words};
use crate::source::Source;

/// What is kept from one game to the next.
pub(super) struct Pending {
    lines: VecDeque<Line>,
    /// A line that was read to see whether it finishes a square, with its number and its end.
    unread: Option<(u64, String, u64)>,
    /// The lines of comment since the last line that is not blank.
    pub(super) comments: String,
    /// Where the last line that was taken ends.
    pub(super) end: u64,
    size: BoardSize,
    pub(super) line_by_line: bool,
}

impl Pending {
    pub(super) fn new(size: BoardSize, line_by_line: bool) -> Self {
        Self {
            lines: VecDeque::new(),
            unread: None,
            comments: String::new(),
            end: 0,
            size,
            line_by_line,
        }
    }
}

pub(super) struct Queue<'a, R> {
    pub(super) source: &'a mut Source<R>,
    pub(super) pending: &'a mut Pending,
    /// The comments and captions among the rows of a board.
    pub(super) aside: String,
}

impl<R: Read> Queue<'_, R> {
    /// The line after the next `skipped`.
    pub(super) fn peek(&mut self, skipped: usize) -> Option<&Line> {
        while self.pending.lines.len() <= skipped {
            let line = self.read_line()?;
            self.pending.lines.push_back(line);
        }
        self.pending.lines.get(skipped)
    }

    pub(super) fn peek_is(&mut self, skipped: usize, wanted: impl FnOnce(&Line) -> bool) -> bool {
        self.peek(skipped).is_some_and(wanted)
    }

    pub(super) fn pop(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.pending.lines.pop_front().inspect(|line| self.pending.end = line.end)
    }

    pub(super) fn pop_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        self.peek_is(0, wanted).then(|| self.pop())?
    }

    /// As [`pop_if`](Self::pop_if), for a line that belongs to a board. Its comments are kept.
    pub(super) fn pop_row_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        let line = self.pop_if(wanted)?;
        let comments = [&line.above].into_iter().chain(&line.remark);
        comments.filter(|text| !text.is_empty()).for_each(|text| add_line(&mut self.aside, text));
        Some(line)
    }

    /// Takes lines that have been looked at.
    pub(super) fn take(&mut self, count: usize) -> Vec<Line> {
        (0..count).filter_map(|_| self.pop()).collect()
    }

    fn read_raw(&mut self) -> Option<(u64, String, u64)> {
        let source = &mut *self.source;
        self.pending
            .unread
            .take()
            .or_else(|| Some((source.line(), source.rest_of_line()?, source.offset())))
    }

    fn read_line(&mut self) -> Option<Line> {
        let mut after_gap = false;
        loop {
            let (number, mut text, mut end) = self.read_raw()?;
            if text.is_empty() {
                after_gap = true;
                continue;
            }
            let (size, mut is_cut) = (self.pending.size, false);
            while !self.pending.line_by_line
                && may_end_inside_a_square(&text, size)
                && let Some((next_number, next, next_end)) = self.read_raw()
            {
                if !finishes_a_square(&text, &next, is_cut) {
                    self.pending.unread = Some((next_number, next, next_end));
                    break;
                }
                text.truncate(text.trim_end().len());
                text.push_str(next.trim());
                (is_cut, end) = (true, next_end);
            }
            let line = Line::new(number, &text, size);
            match line.kind {
                Kind::Blank => {
                    after_gap = true;
                    match line.remark.as_deref().map(|text| (text, size_named(text))) {
                        Some((_, Some(size))) => self.pending.size = size,
                        Some((text, None)) => add_line(&mut self.pending.comments, text),
                        None => {}
                    }
                    continue;
                }
                Kind::Prose => {}
                _ => self.source.begin_game(),
            }
            let above = std::mem::take(&mut self.pending.comments);
            return Some(Line { after_gap, above, end, ..line });
        }
    }
}

/// Whether the line is moves up to a last letter, or up to what may be half a row number.
fn may_end_inside_a_square(line: &str, size: BoardSize) -> bool {
    // No game is as long, and each joined line is looked through again.
    const LONGEST: usize = 8 * 1024;

    let line = line.trim_end();
    let before = match line.as_bytes() {
        _ if line.len() > LONGEST => return false,
        [.., letter, b'1' | b'2'] if letter.is_ascii_alphabetic() && size.side() >= 10 => line,
        [.., letter] if letter.is_ascii_alphabetic() => &line[..line.len() - 1],
        _ => return false,
    };
    !before.ends_with(char::is_alphabetic)
        && words(before).all(|(_, word)| is_number(word) || squares(word).next().is_some())
}

/// `is_cut` says that the line before has already had to be joined so.
fn finishes_a_square(line: &str, next: &str, is_cut: bool) -> bool {
    let last = words(line).last().map_or("", |(_, word)| word);
    match (last.ends_with(char::is_alphabetic), next.as_bytes()) {
        (true, [b'1'..=b'9', ..]) | (false, [b'0', ..]) => true,
        (false, [b'1'..=b'9', letter, ..]) => letter.is_ascii_alphabetic(),
        // A digit alone may also be a move number, but not among moves that are run together.
        (false, [b'1'..=b'9']) => is_cut || has_squares(last, 2),
        _ => false,
    }
}

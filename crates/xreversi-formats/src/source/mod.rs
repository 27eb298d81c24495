//! The input as text, with a look ahead, line numbers and a limit on the size of a game.

pub(crate) mod decode;

use std::io::{self, Read};

use encoding_rs::Encoding;

use crate::error::{Fault, ReadError, malformed};
use crate::limit::Limit;
use crate::source::decode::{Decoder, Decoding};
use crate::text::{is_blank, quoted};

/// A pointer, so that a program which reads only what is text already links no encodings.
type ReadMore<R> = fn(&mut Decoder<R>, &mut String, &mut Decoding) -> io::Result<()>;

pub(crate) struct Source<R> {
    /// `None` once the input has ended.
    input: Option<(Decoder<R>, ReadMore<R>)>,
    decoding: Decoding,
    /// Holds the unread text from `at` on.
    buffer: String,
    at: usize,
    line: u64,
    /// The last byte taken was `\r`, so a `\n` after it belongs to the same line end.
    after_return: bool,
    /// The bytes taken since [`begin_game`](Self::begin_game).
    game_bytes: usize,
    /// The line on which the current game starts.
    game_line: u64,
    /// Why the input ended early. The reader looks here at the end, so that parsers need only
    /// handle the end of input.
    failure: Option<ReadError>,
    /// The bytes of text that have left the buffer.
    drained: u64,
    /// The length of the input's byte-order mark.
    start: u64,
    /// Set by a parser whose last game lacks the mark that closes one.
    pub(crate) is_game_open: bool,
    /// Set by a parser that has passed over words which belong to no game.
    pub(crate) has_skipped_text: bool,
}

impl<R: Read> Source<R> {
    /// The input comes after any byte-order `mark`, which has an encoding and a length.
    pub(crate) fn new(
        input: R,
        mark: Option<(&'static Encoding, usize)>,
        line_by_line: bool,
    ) -> Self {
        let (marked, length) = mark.unzip();
        let (decoder, decoding) = Decoder::new(input, marked, line_by_line);
        let start = length.unwrap_or(0) as u64;
        Self { input: Some((decoder, Decoder::read_more)), decoding, start, ..Self::of_text("") }
    }

    pub(crate) fn of_text(text: &str) -> Self {
        Self {
            input: None,
            decoding: Decoding::default(),
            buffer: text.into(),
            at: 0,
            line: 1,
            after_return: false,
            game_bytes: 0,
            game_line: 1,
            failure: None,
            drained: 0,
            start: 0,
            is_game_open: false,
            has_skipped_text: false,
        }
    }

    /// The next `count` bytes, or fewer at the end.
    #[inline]
    pub(crate) fn ahead(&mut self, count: usize) -> &[u8] {
        if self.after_return || self.buffer.len() - self.at < count {
            self.fill(count);
        }
        &self.buffer.as_bytes()[self.at..self.buffer.len().min(self.at + count)]
    }

    /// The unread text that has arrived, after waiting for at least `count` bytes of it.
    pub(crate) fn arrived(&mut self, count: usize) -> &str {
        // A parser of bytes may have given up inside a character.
        while !self.buffer.is_char_boundary(self.at) {
            self.at += 1;
        }
        self.ahead(count);
        &self.buffer[self.at..]
    }

    /// Whether the next line has arrived, and starts so. It waits for nothing.
    pub(crate) fn has_waiting(&self, start: &str) -> bool {
        let rest = &self.buffer.as_bytes()[self.at..];
        let after_end = rest.strip_prefix(b"\n").filter(|_| self.after_return);
        after_end.unwrap_or(rest).starts_with(start.as_bytes())
    }

    fn fill(&mut self, count: usize) {
        if std::mem::take(&mut self.after_return) && self.peek() == Some(b'\n') {
            self.at += 1;
        }
        while self.buffer.len() - self.at < count
            && let Some((input, read_more)) = &mut self.input
        {
            if self.buffer.is_char_boundary(self.at) {
                self.drained += self.at as u64;
                self.buffer.drain(..std::mem::take(&mut self.at));
            }
            let before = self.buffer.len();
            let read = read_more(input, &mut self.buffer, &mut self.decoding);
            self.failure = read.err().map(|error| Fault::from(error).into());
            if self.failure.is_some() || self.buffer.len() == before {
                self.input = None;
            }
        }
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        self.ahead(1).first().copied()
    }

    /// Takes a byte. Any kind of line end comes as one `\n`.
    #[inline]
    pub(crate) fn next(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.advance(1)?;
        if byte != b'\r' && byte != b'\n' {
            return Some(byte);
        }
        (self.line, self.after_return) = (self.line + 1, byte == b'\r');
        Some(b'\n')
    }

    /// Passes over bytes that have arrived. `None` if that breaks the limit, which ends the input.
    #[inline]
    fn advance(&mut self, count: usize) -> Option<()> {
        (self.at, self.game_bytes) = (self.at + count, self.game_bytes + count);
        self.check_length(self.game_bytes, self.game_line)
    }

    /// `None` if a game of this many bytes breaks the limit, which ends the input.
    #[inline]
    pub(crate) fn check_length(&mut self, bytes: usize, first_line: u64) -> Option<()> {
        let Err(limit) = Limit::Game.check(bytes) else { return Some(()) };
        (self.input, self.at) = (None, self.buffer.len());
        self.failure = Some(ReadError { line: Some(first_line), ..Fault::from(limit).into() });
        None
    }

    /// Takes bytes for as long as they are `wanted`.
    #[inline]
    pub(crate) fn take_while(&mut self, wanted: impl Fn(u8) -> bool, mut keep: impl FnMut(u8)) {
        while self.peek().is_some_and(&wanted) {
            if let Some(byte) = self.next() {
                keep(byte);
            }
        }
    }

    /// Takes white space of every kind.
    pub(crate) fn skip_blanks(&mut self) {
        while let Some(blank) = self.arrived(1).chars().next().filter(|&c| is_blank(c)) {
            for _ in 0..blank.len_utf8() {
                self.next();
            }
        }
    }

    /// The rest of the line, without its end. `None` at the end of the input, or if a failure cut
    /// the line short.
    pub(crate) fn rest_of_line(&mut self) -> Option<String> {
        let mut line = String::new();
        self.peek()?;
        while let text = self.arrived(1)
            && !text.is_empty()
        {
            let end = text.bytes().position(|byte| byte == b'\n' || byte == b'\r');
            let count = end.unwrap_or(text.len());
            line.push_str(&text[..count]);
            self.advance(count)?;
            if end.is_some() {
                return self.next().map(|_| line);
            }
        }
        (!self.has_failed()).then_some(line)
    }

    pub(crate) fn begin_game(&mut self) {
        (self.game_bytes, self.game_line) = (0, self.line);
    }

    /// How many bytes of text have been taken.
    pub(crate) fn offset(&self) -> u64 {
        self.drained + self.at as u64
    }

    /// Where in the input an [`offset`](Self::offset) lies, if that is known.
    pub(crate) fn in_input(&self, offset: u64) -> Option<u64> {
        self.decoding.differs_from.is_none_or(|from| offset <= from).then_some(self.start + offset)
    }

    /// Refuses the game that ends at this offset, if any of its bytes could not be decoded.
    pub(crate) fn check_decoded(&mut self, end: u64) -> Result<(), Fault> {
        self.decoding.take_garbled(end).map_or(Ok(()), |encoding| {
            Err(malformed!("some of its text is not in the file's encoding, which is {encoding}"))
        })
    }

    /// Refuses a game whose `CA` is not the encoding in which it was read.
    pub(crate) fn check_declared(&self, label: &str) -> Result<(), Fault> {
        self.decoding.disagreeing_with(label).map_or(Ok(()), |encoding| {
            Err(malformed!(
                "it declares the encoding {}, but the file is in {encoding}; keep it in a file of its own",
                quoted(label)
            ))
        })
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// Whether reading has come up against a failure, rather than the end of the input.
    pub(crate) fn has_failed(&self) -> bool {
        self.at == self.buffer.len() && self.failure.is_some()
    }

    pub(crate) fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take()
    }
}

/// Takes bytes as [`Source::next`] does, for a parser from another crate.
impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Ok(buffer
            .first_mut()
            .and_then(|first| self.next().map(|byte| *first = byte))
            .map_or(0, |()| 1))
    }
}

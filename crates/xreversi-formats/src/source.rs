//! The input as bytes, with a look ahead, line numbers and a limit on the size of a game.

use std::io::{ErrorKind, Read};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Fault, ReadError};
use crate::limit::Limit;

const CHUNK: usize = 64 * 1024;

/// Why the input ended early. The reader looks here at the end, so that parsers need only handle
/// the end of input.
#[derive(Clone, Default)]
pub(crate) struct DeferredError(Arc<Mutex<Option<ReadError>>>);

impl DeferredError {
    fn set(&self, error: ReadError) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
    }

    pub(crate) fn take(&self) -> Option<ReadError> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

pub(crate) struct Source<R> {
    /// `None` once the input has ended.
    input: Option<R>,
    /// Holds the unread bytes from `at` to `end`. It never shrinks, so it is zeroed only once.
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    line: u64,
    /// The bytes taken since [`begin_game`](Self::begin_game).
    game_bytes: usize,
    /// The line on which the current game starts.
    game_line: u64,
    failure: DeferredError,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(input: R, failure: DeferredError) -> Self {
        Self {
            input: Some(input),
            buffer: Vec::new(),
            at: 0,
            end: 0,
            line: 1,
            game_bytes: 0,
            game_line: 1,
            failure,
        }
    }

    /// The next `count` bytes, or fewer at the end.
    #[inline]
    pub(crate) fn ahead(&mut self, count: usize) -> &[u8] {
        if self.end - self.at < count {
            self.fill(count);
        }
        &self.buffer[self.at..self.end.min(self.at + count)]
    }

    #[cold]
    fn fill(&mut self, count: usize) {
        self.buffer.copy_within(self.at..self.end, 0);
        (self.at, self.end) = (0, self.end - self.at);
        while let Some(input) = self.input.as_mut().filter(|_| self.end < count) {
            if self.buffer.len() < self.end + CHUNK {
                self.buffer.resize(self.end + CHUNK, 0);
            }
            match input.read(&mut self.buffer[self.end..][..CHUNK]) {
                Ok(0) => self.input = None,
                Ok(read) => self.end += read,
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    self.input = None;
                    self.failure.set(Fault::from(error).into());
                }
                Err(_) => {}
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
        (self.at, self.game_bytes) = (self.at + 1, self.game_bytes + 1);
        if let Err(limit) = Limit::Game.check(self.game_bytes) {
            (self.input, self.at, self.end) = (None, 0, 0);
            self.failure.set(ReadError {
                game: None,
                line: Some(self.game_line),
                fault: limit.into(),
            });
            return None;
        }
        if byte != b'\r' && byte != b'\n' {
            return Some(byte);
        }
        self.at += usize::from(byte == b'\r' && self.peek() == Some(b'\n'));
        self.line += 1;
        Some(b'\n')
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

    /// Takes white space of every kind. Joined files have byte-order marks in the middle, so those
    /// count too.
    pub(crate) fn skip_blanks(&mut self) {
        while let Some((c, bytes)) = self.peek_char()
            && (c.is_whitespace() || c == '\u{feff}')
        {
            for _ in 0..bytes {
                self.next();
            }
        }
    }

    /// The next character, as UTF-8 or else as Latin-1, and its bytes.
    fn peek_char(&mut self) -> Option<(char, usize)> {
        let first = self.peek()?;
        let wide = match first {
            ..0x80 => None,
            _ => self.ahead(4).utf8_chunks().next()?.valid().chars().next(),
        };
        Some(wide.map_or((first.into(), 1), |c| (c, c.len_utf8())))
    }

    /// The rest of the line, without its end.
    pub(crate) fn rest_of_line(&mut self) -> Vec<u8> {
        let mut line = Vec::with_capacity(128);
        self.take_while(|byte| byte != b'\n' && byte != b'\r', |byte| line.push(byte));
        self.next();
        line
    }

    /// Takes the next `count` bytes of a binary file, or fewer at the end.
    pub(crate) fn bytes(&mut self, count: usize) -> &[u8] {
        let count = self.ahead(count).len();
        self.at += count;
        &self.buffer[self.at - count..self.at]
    }

    pub(crate) fn begin_game(&mut self) {
        (self.game_bytes, self.game_line) = (0, self.line);
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// Whether reading has come up against a failure, rather than the end of the input.
    pub(crate) fn has_failed(&self) -> bool {
        self.at == self.end && self.failure.0.lock().is_ok_and(|failure| failure.is_some())
    }
}

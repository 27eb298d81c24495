//! Where bytes become text. Every parser sees only UTF-8.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::limit::Limit;

/// Past this many bytes, a piece ends as soon as it can.
const LONG: usize = 64 * 1024;

/// Decodes a piece at a time, and never waits for input beyond the piece. A piece is a line, or an
/// SGF game up to its first `)`, so files that were joined may differ in their encodings.
pub(super) struct Decoder<R> {
    /// Already UTF-8, if it started with the byte-order mark of UTF-16.
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    piece: Vec<u8>,
    /// What the `CA` of the current SGF game names.
    declared: Option<&'static Encoding>,
    /// Whether any piece has been other than UTF-8.
    pub(super) has_transcoded: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::with_capacity(LONG, input),
            piece: Vec::new(),
            declared: None,
            has_transcoded: false,
        }
    }

    /// Adds the next piece to `text`: nothing at the end, and what came before an error.
    pub(super) fn read_piece(&mut self, text: &mut String) -> io::Result<()> {
        let result = self.take_piece();
        if self.piece.contains(&b'[') {
            let named = value_of(b"CA[", &self.piece).and_then(Encoding::for_label);
            let is_same_game = self.declared.is_some() && value_of(b"GM[", &self.piece).is_none();
            self.declared = named.or(self.declared.filter(|_| is_same_game));
        }
        let piece = decode(&self.piece, self.declared);
        self.has_transcoded |= piece.as_bytes() != self.piece;
        text.push_str(&piece);
        result
    }

    /// A piece ends only after a byte below `0`, which no encoding has inside a character.
    fn take_piece(&mut self) -> io::Result<()> {
        self.piece.clear();
        let mut first = None;
        while Limit::Game.check(self.piece.len()).is_ok() {
            let bytes = match self.input.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let room = LONG.saturating_sub(self.piece.len());
            let ends = |(at, &byte): (usize, &u8)| {
                first = first.or((!byte.is_ascii_whitespace()).then_some(byte));
                match byte {
                    b')' => true,
                    b'\n' | b'\r' if first.is_some_and(|first| first != b'(') => true,
                    _ => at >= room && byte < b'0',
                }
            };
            let end = bytes.iter().enumerate().position(ends);
            let taken = end.map_or(bytes.len(), |end| end + 1);
            self.piece.extend_from_slice(&bytes[..taken]);
            self.input.consume(taken);
            if end.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// The value of the SGF property that starts with `opening`.
fn value_of<'a>(opening: &[u8; 3], piece: &'a [u8]) -> Option<&'a [u8]> {
    let at =
        piece.windows(3).position(|name| name[2] == b'[' && name.eq_ignore_ascii_case(opening));
    piece[at? + 3..].split(|&byte| byte == b']').next()
}

/// An editor that saves a file again leaves its `CA` as it was, so a declared encoding counts only
/// where neither it nor the bytes are UTF-8.
pub(crate) fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Cow<'a, str> {
    let mut encoding = UTF_8;
    if !bytes.is_ascii() {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A Western domain makes Latin-1, which SGF and WTHOR assume, win where a name is too
        // short to tell.
        encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    }
    let declared = declared.filter(|named| ![named.output_encoding(), encoding].contains(&UTF_8));
    declared.unwrap_or(encoding).decode_without_bom_handling(bytes).0
}

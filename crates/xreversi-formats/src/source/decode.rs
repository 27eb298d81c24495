//! Where bytes become text. Every parser sees only UTF-8.
//!
//! ASCII is the same in every encoding that has no byte-order mark. So a file's encoding is settled
//! at its first other byte, and a program that sends plain lines never has to wait for it.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};

/// How many bytes are read at a time, and looked at to settle the encoding.
const CHUNK: usize = 64 * 1024;
/// More than any `CA` property takes.
const LONGEST_DECLARATION: usize = 64;

pub(super) struct Decoder<R> {
    input: R,
    bytes: Vec<u8>,
    has_ended: bool,
    /// Whether the input waits for our answer to each line.
    line_by_line: bool,
    /// `None` while all has been ASCII.
    settled: Option<encoding_rs::Decoder>,
    /// The end of the ASCII so far, in which a `CA` may have begun.
    recent: Vec<u8>,
    /// Whether a `;` has come, without which a `CA` is only text.
    has_node: bool,
    /// Whether it begins as PGN does, in which a `CA` is only ever text.
    is_pgn: bool,
}

/// What decoding has shown. Offsets are into the text.
#[derive(Default)]
pub(super) struct Decoding {
    length: u64,
    /// The last `CA` before the encoding was settled.
    declared: Option<&'static Encoding>,
    encoding: Option<&'static Encoding>,
    has_byte_order_mark: bool,
    /// The offset from which the text's bytes differ from the input's.
    pub(super) differs_from: Option<u64>,
    /// Where a stand-in has been put for bytes that the encoding does not have.
    garbled: VecDeque<u64>,
}

impl<R: Read> Decoder<R> {
    /// The input comes after any byte-order mark, which was of the encoding `marked`.
    pub(super) fn new(
        input: R,
        marked: Option<&'static Encoding>,
        line_by_line: bool,
    ) -> (Self, Decoding) {
        let mut decoding =
            Decoding { has_byte_order_mark: marked.is_some(), ..Decoding::default() };
        let settled = marked.map(|encoding| decoding.settle(encoding));
        let (bytes, recent) = (Vec::new(), Vec::new());
        (
            Self {
                input,
                bytes,
                has_ended: false,
                line_by_line,
                settled,
                recent,
                has_node: false,
                is_pgn: false,
            },
            decoding,
        )
    }

    /// Adds what has arrived to `text`: nothing at the end, and what came before an error.
    pub(super) fn read_more(&mut self, text: &mut String, seen: &mut Decoding) -> io::Result<()> {
        let (before, mut result) = (text.len(), Ok(()));
        while text.len() == before && !self.has_ended && result.is_ok() {
            self.bytes.clear();
            result = self.read_bytes();
            if self.settled.is_none() {
                let ascii = Encoding::ascii_valid_up_to(&self.bytes);
                self.note_declaration(ascii, seen);
                text.push_str(str::from_utf8(&self.bytes[..ascii]).unwrap_or_default());
                seen.length += ascii as u64;
                self.bytes.drain(..ascii);
                if !self.bytes.is_empty() {
                    result = result.and_then(|()| self.read_sample());
                    let encoding = self.choose(seen);
                    self.settled = Some(seen.settle(encoding));
                }
            }
            self.decode(text, seen);
        }
        result
    }

    fn read_bytes(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK / 4];
        loop {
            match self.input.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => {
                    let arrived = &chunk[..count?];
                    self.has_ended = arrived.is_empty();
                    self.bytes.extend_from_slice(arrived);
                    return Ok(());
                }
            }
        }
    }

    fn read_sample(&mut self) -> io::Result<()> {
        let ends_a_game = |byte: &u8| b"\n\r)}".contains(byte);
        while !self.has_ended
            && self.bytes.len() < CHUNK
            && !(self.line_by_line && self.bytes.iter().any(ends_a_game))
        {
            self.read_bytes()?;
        }
        Ok(())
    }

    /// Looks for SGF's `CA` in the first `ascii` bytes, and across the gap before them.
    fn note_declaration(&mut self, ascii: usize, seen: &mut Decoding) {
        self.recent.extend_from_slice(&self.bytes[..ascii]);
        let is_at_start = seen.length + ascii as u64 == self.recent.len() as u64;
        self.is_pgn |= is_at_start && self.recent.starts_with(b"[Event ");
        self.has_node |= !self.is_pgn && self.recent.contains(&b';');
        seen.declared = last_declared(&self.recent).or(seen.declared);
        self.recent.drain(..self.recent.len().saturating_sub(LONGEST_DECLARATION));
    }

    /// The encoding that the game in hand declares, unless its bytes cannot be in that.
    fn choose(&self, seen: &mut Decoding) -> &'static Encoding {
        let rest_of_node = self.bytes.split(|&byte| byte == b';').next().unwrap_or_default();
        seen.declared = last_declared(rest_of_node).or(seen.declared).filter(|_| self.has_node);
        // No encoding has a byte below `0` inside a character.
        let whole = self.bytes.iter().rposition(|&byte| byte < b'0');
        let sample = &self.bytes[..whole.map_or(self.bytes.len(), |last| last + 1)];
        let game = sample.split(|&byte| byte == b'(').next().unwrap_or_default();
        let holds = |it: &'static Encoding| {
            it.decode_without_bom_handling_and_without_replacement(game).is_some()
        };
        // An editor that saves a file as UTF-8 leaves its `CA`, and any bytes are Latin-1.
        let declared =
            seen.declared.filter(|it| holds(it) && !(it.is_single_byte() && holds(UTF_8)));
        declared.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, true);
            // A Western domain makes Latin-1, which SGF assumes, win where a name is too short to tell.
            detector.guess(Some(b"fr"), Utf8Detection::Allow)
        })
    }

    fn decode(&mut self, text: &mut String, seen: &mut Decoding) {
        let (Some(decoder), mut rest) = (&mut self.settled, &self.bytes[..]) else { return };
        loop {
            let before = text.len();
            // Room for some characters at least. The decoder says if it needs more.
            text.reserve(rest.len() + 16);
            let (result, read) =
                decoder.decode_to_string_without_replacement(rest, text, self.has_ended);
            (rest, seen.length) = (&rest[read..], seen.length + (text.len() - before) as u64);
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    seen.garbled.push_back(seen.length);
                    seen.differs_from.get_or_insert(seen.length);
                    text.push(char::REPLACEMENT_CHARACTER);
                    seen.length += char::REPLACEMENT_CHARACTER.len_utf8() as u64;
                }
            }
        }
    }
}

impl Decoding {
    fn settle(&mut self, encoding: &'static Encoding) -> encoding_rs::Decoder {
        self.encoding = Some(encoding);
        self.differs_from = (encoding != UTF_8).then_some(self.length);
        encoding.new_decoder_without_bom_handling()
    }

    /// The file's encoding, if the text before `end` had bytes that are not in it. Each is told once.
    pub(super) fn take_garbled(&mut self, end: u64) -> Option<&'static str> {
        let count = self.garbled.partition_point(|&at| at < end);
        self.garbled.drain(..count);
        self.encoding.filter(|_| count > 0).map(Encoding::name)
    }

    /// The file's encoding, if a game's `CA` names another. A byte-order mark overrules them all.
    pub(super) fn disagreeing_with(&self, label: &str) -> Option<&'static str> {
        let named = declared(label.as_bytes()).filter(|_| !self.has_byte_order_mark)?;
        self.encoding.filter(|&it| it != named && self.declared != Some(named)).map(Encoding::name)
    }
}

fn declared(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

fn last_declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_name = |name: &[u8]| name[2] == b'[' && name.eq_ignore_ascii_case(b"CA[");
    let value = &bytes[bytes.windows(3).rposition(is_name)? + 3..];
    declared(&value[..value.iter().position(|&byte| byte == b']')?])
}

/// A name in a binary file, up to its first NUL. Such files are in Latin-1, or more lately UTF-8.
pub(crate) fn padded_name(bytes: &[u8]) -> String {
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let encoding = if str::from_utf8(name).is_ok() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode_without_bom_handling(name).0.trim().into()
}

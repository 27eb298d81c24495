//! The one entry point for reading.

mod detect;
mod pasted;

use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::path::{Path, PathBuf};
use std::{fmt, mem};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use xreversi_core::{BoardSize, Size};

use crate::error::{Fault, ReadError};
use crate::format::transcript::TranscriptReader;
use crate::format::tree::{self, Syntax};
use crate::format::wthor::Wthor;
use crate::format::{ggf, pgn, sgf};
use crate::reader::detect::Kind;
use crate::record::Record;
use crate::source::{DeferredError, Source};

/// A game or its fault, with its line if the file has lines.
type LocatedGame = (Option<u64>, Result<Record, Fault>);

/// The input as UTF-8 if it was UTF-16, and otherwise as it is.
type Bytes<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Reads games one at a time, from any format and in UTF-8, UTF-16 or Latin-1.
///
/// After a damaged game it goes on with the next, so stopping is the caller's choice. Only the
/// main line of an SGF tree is read. It does its own buffering.
///
/// A game or line may take up to 4 MiB, and variations may be nested 10,000 deep.
///
/// ```
/// use xreversi_formats::Reader;
///
/// let sgf = "(;GM[2];B[fe])  (;GM[2];B[aa])  (;GM[1];B[pd])";
/// let games: Vec<_> = Reader::new(sgf.as_bytes()).collect();
/// assert_eq!(games[0].as_ref().unwrap().game.transcript(), "f5");
/// assert!(games[1].as_ref().unwrap_err().illegal_move().is_some());
/// assert_eq!(
///     games[2].as_ref().unwrap_err().to_string(),
///     "game 3: line 1: this is a game of Go, not Reversi",
/// );
/// ```
pub struct Reader<R: Read> {
    state: State<R>,
    size: BoardSize,
    /// Where WTHOR's name files would be.
    folder: Option<PathBuf>,
    games: u64,
    failure: DeferredError,
}

enum State<R: Read> {
    Unread(R),
    Lines(Box<TranscriptReader<Bytes<R>>>),
    Text(Source<Bytes<R>>, Kind),
    Wthor(Wthor<Bytes<R>>),
    Ended,
}

impl Reader<File> {
    /// Reads a file. A WTHOR file gets its names from `WTHOR.JOU` and `WTHOR.TRN`, if they lie
    /// beside it.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let folder = path.as_ref().parent().map(|folder| Path::new(".").join(folder));
        Ok(Self { folder, ..Self::new(File::open(path)?) })
    }
}

impl<R: Read> Reader<R> {
    /// Reads any stream of bytes, such as `text.as_bytes()`, standard input, or a `&mut` to a file.
    pub fn new(input: R) -> Self {
        let (state, size) = (State::Unread(input), BoardSize::STANDARD);
        Self { state, size, folder: None, games: 0, failure: DeferredError::default() }
    }

    /// Sets the board for transcripts and PGN games that name none, before the first game is
    /// read. The default is 8x8.
    #[must_use]
    pub fn size(self, size: impl Size) -> Self {
        Self { size: size.board_size(), ..self }
    }

    fn start(&self, mut input: R) -> Result<State<R>, Fault> {
        let mut first = Vec::new();
        input.by_ref().take(4).read_to_end(&mut first)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(detect::wide_encoding(&first)).utf8_passthru(true).strip_bom(true);
        let mut source =
            Source::new(decoder.build(Cursor::new(first).chain(input)), self.failure.clone());
        Ok(match detect::kind(source.ahead(detect::HEAD))? {
            Kind::Lines => State::Lines(Box::new(TranscriptReader::new(source, self.size))),
            Kind::Wthor => State::Wthor(Wthor::new(source, self.folder.as_deref())?),
            kind => State::Text(source, kind),
        })
    }

    fn next_game(&mut self) -> Option<LocatedGame> {
        match &mut self.state {
            State::Lines(lines) => lines.next(),
            State::Wthor(wthor) => wthor.next().map(|record| (None, record)),
            State::Text(source, kind) => {
                let (line, record) = match kind {
                    Kind::Ggf => tree::next(source, Syntax::Ggf)
                        .map(|(at, tree)| (at, tree.and_then(ggf::read)))?,
                    Kind::Sgf => tree::next(source, Syntax::Sgf)
                        .map(|(at, tree)| (at, tree.and_then(sgf::read)))?,
                    _ => pgn::next(source, self.size)?,
                };
                // A game that a failure cut short is not the game.
                (!source.has_failed()).then_some((Some(line), record))
            }
            State::Unread(_) | State::Ended => None,
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.state, State::Unread(_))
            && let State::Unread(input) = mem::replace(&mut self.state, State::Ended)
        {
            match self.start(input) {
                Ok(state) => self.state = state,
                Err(fault) => return Some(Err(self.failure.take().unwrap_or(fault.into()))),
            }
        }
        let Some((line, record)) = self.next_game() else {
            self.state = State::Ended;
            return self.failure.take().map(Err);
        };
        self.games += 1;
        Some(record.map_err(|fault| ReadError { game: Some(self.games), line, fault }))
    }
}

impl<R: Read> std::iter::FusedIterator for Reader<R> {}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}

//! The one entry point for reading.

mod detect;
mod parser;
mod pasted;

use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::path::Path;
use std::{fmt, mem};

use xreversi_core::{BoardSize, Size};

use crate::error::{Fault, ReadError};
use crate::format::Format;
use crate::format::wthor::{Names, Wthor};
use crate::reader::parser::Parser;
use crate::record::Record;
use crate::source::Source;

/// A game or its fault, with its line if the file has lines.
type LocatedGame = (Option<u64>, Result<Record, Fault>);

/// The input, with the first few bytes put back.
type Bytes<R> = Chain<Cursor<Vec<u8>>, R>;

/// Reads games one at a time, from any format and in any usual encoding.
///
/// After a damaged game it goes on with the next, so stopping is the caller's choice. It
/// does its own buffering.
///
/// A game or line may take up to 4 MiB, and variations may be nested 10,000 deep.
///
/// ```
/// use xreversi_formats::Reader;
///
/// let sgf = "(;GM[2];B[fe])  (;GM[2];B[aa])  (;GM[1];B[pd])";
/// let games: Vec<_> = Reader::new(sgf.as_bytes()).collect();
/// assert_eq!(games[0].as_ref().unwrap().game().transcript(), "f5");
/// assert!(games[1].as_ref().unwrap_err().illegal_move().is_some());
/// assert_eq!(
///     games[2].as_ref().unwrap_err().to_string(),
///     "game 3: line 1: this is a game of Go, not Reversi",
/// );
/// ```
pub struct Reader<R: Read> {
    state: State<R>,
    size: BoardSize,
    wthor_names: Names,
    games: u64,
    offset: Option<u64>,
    is_game_closed: bool,
    line_by_line: bool,
}

enum State<R: Read> {
    Unread(R),
    Text(Box<Source<Bytes<R>>>, Parser),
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
        let folder = Path::new(".").join(path.as_ref().parent().unwrap_or(Path::new("")));
        Ok(Self { wthor_names: Names::InFolder(folder), ..Self::new(File::open(path)?) })
    }
}

impl<R: Read> Reader<R> {
    /// Reads any stream of bytes, such as `text.as_bytes()`, standard input, or a `&mut` to a file.
    pub fn new(input: R) -> Self {
        let (state, size) = (State::Unread(input), BoardSize::STANDARD);
        Self {
            state,
            size,
            wthor_names: Names::default(),
            games: 0,
            offset: Some(0),
            is_game_closed: false,
            line_by_line: false,
        }
    }

    /// Sets the board for transcripts and PGN games that name none, before the first game is
    /// read. The default is 8x8.
    #[must_use]
    pub fn size(self, size: impl Size) -> Self {
        Self { size: size.board_size(), ..self }
    }

    /// Gives each unnumbered transcript or position line as soon as it has arrived, for input from
    /// a program that waits for an answer. Such a line is then a whole game, where otherwise the
    /// lines of a wrapped game are joined.
    #[must_use]
    pub fn line_by_line(self) -> Self {
        Self { line_by_line: true, ..self }
    }

    /// Gives the games of a WTHOR file their names, from the content of `WTHOR.JOU` and of
    /// `WTHOR.TRN`. Either may be empty.
    #[must_use]
    pub fn wthor_names(self, players: Vec<u8>, tournaments: Vec<u8>) -> Self {
        Self { wthor_names: Names::Given([players, tournaments]), ..self }
    }

    /// How many bytes of the input come up to the end of the last game that was given, whole or
    /// damaged. `None` once text has come in another encoding than UTF-8, whose bytes are not those
    /// that are parsed.
    ///
    /// ```
    /// use xreversi_formats::Reader;
    ///
    /// let file = "(;GM[2];B[fe])\n(;GM[2];B[f";
    /// let mut reader = Reader::new(file.as_bytes());
    /// assert!(reader.next().unwrap().is_ok() && reader.is_game_closed());
    /// assert_eq!(reader.offset(), Some(14));
    /// ```
    pub fn offset(&self) -> Option<u64> {
        self.offset
    }

    /// Whether the last game that was given is known to be all there. One in PGN must end with its
    /// result, or it may have been cut between two moves. A transcript never shows where it ends.
    pub fn is_game_closed(&self) -> bool {
        self.is_game_closed
    }

    /// The format of the last game that was given, if that is SGF, GGF or PGN.
    pub fn format(&self) -> Option<Format> {
        match self.state {
            State::Text(_, Parser::Sgf) => Some(Format::Sgf),
            State::Text(_, Parser::Ggf) => Some(Format::Ggf),
            State::Text(_, Parser::Pgn) => Some(Format::Pgn),
            _ => None,
        }
    }

    fn start(&mut self, mut input: R) -> Result<State<R>, ReadError> {
        let mut first = Vec::new();
        input.by_ref().take(3).read_to_end(&mut first).map_err(Fault::from)?;
        let is_wthor = detect::is_wthor(&first)?;
        let start = match &first[..] {
            [0xef, 0xbb, 0xbf] => Some(3),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => None,
            _ => Some(0),
        };
        let input = Cursor::new(first).chain(input);
        if is_wthor {
            return Ok(State::Wthor(Wthor::new(input, mem::take(&mut self.wthor_names))?));
        }
        let mut source = Box::new(Source::new(input, start));
        let parser = detect::parser(&mut source, self.size, self.line_by_line)?;
        Ok(State::Text(source, parser))
    }

    /// The error is one after which nothing more can be read.
    fn next_game(&mut self) -> Result<Option<LocatedGame>, ReadError> {
        if matches!(self.state, State::Unread(_))
            && let State::Unread(input) = mem::replace(&mut self.state, State::Ended)
        {
            self.state = self.start(input)?;
        }
        match &mut self.state {
            State::Wthor(wthor) => {
                let Some(game) = wthor.next().map_err(Fault::from)? else { return Ok(None) };
                (self.offset, self.is_game_closed) = (Some(wthor.offset()), game.is_ok());
                Ok(Some((None, game)))
            }
            State::Text(source, parser) => {
                let Some((line, game)) = parser.next(source, self.size) else {
                    return source.take_failure().map_or(Ok(None), Err);
                };
                let (end, is_closed) = parser.end_of_game(source);
                (self.offset, self.is_game_closed) =
                    (source.in_input(end), is_closed && game.is_ok());
                Ok(Some((Some(line), game)))
            }
            State::Unread(_) | State::Ended => Ok(None),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_game() {
            Ok(Some((line, record))) => {
                self.games += 1;
                Some(record.map_err(|fault| ReadError { game: Some(self.games), line, fault }))
            }
            ended => {
                self.state = State::Ended;
                ended.err().map(Err)
            }
        }
    }
}

impl<R: Read> std::iter::FusedIterator for Reader<R> {}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}

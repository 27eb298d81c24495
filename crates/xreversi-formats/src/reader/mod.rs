//! The one entry point for reading.

mod archive;
mod content;
mod detect;
mod file;
mod parser;
mod pasted;
mod stream;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use xreversi_core::{BoardSize, Size};

use crate::error::{Fault, ReadError};
use crate::format::Format;
use crate::format::wthor::Names;
use crate::limit::Limit;
use crate::reader::archive::Archive;
use crate::reader::content::Content;
use crate::reader::file::{Found, GameFile, Options};
use crate::reader::stream::{Storage, Stored, Stream};
use crate::record::Record;

/// Reads games one at a time, from any format and in any usual encoding. The input may be
/// packed by zip, gzip or bzip2.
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
    unread: Option<Stream<R>>,
    file: Option<GameFile<R>>,
    /// The zip that `file` is in, and its name there.
    archive: Option<(Archive, String)>,
    is_packed: bool,
    options: Options,
    games: u64,
    offset: Option<u64>,
    is_game_closed: bool,
    has_skipped_text: bool,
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
        let file = File::open(path)?;
        let mut reader = Self::of(Some(match file.metadata()?.is_file() {
            true => Stream::Stored(Stored::new(Storage::File(file))),
            false => Stream::Given(file),
        }));
        reader.options.wthor_names = Names::InFolder(folder);
        Ok(reader)
    }
}

impl<R: Read> Reader<R> {
    /// Reads any stream of bytes, such as `text.as_bytes()`, standard input, or a `&mut` to a file.
    pub fn new(input: R) -> Self {
        Self::of(Some(Stream::Given(input)))
    }

    fn of(unread: Option<Stream<R>>) -> Self {
        let (size, wthor_names) = (BoardSize::STANDARD, Names::default());
        Self {
            unread,
            file: None,
            archive: None,
            is_packed: false,
            options: Options { size, line_by_line: false, wthor_names },
            games: 0,
            offset: Some(0),
            is_game_closed: false,
            has_skipped_text: false,
        }
    }

    /// Sets the board for transcripts and PGN games that name none, before the first game is
    /// read. The default is 8x8.
    #[must_use]
    pub fn size(mut self, size: impl Size) -> Self {
        self.options.size = size.board_size();
        self
    }

    /// Gives each unnumbered transcript or position line as soon as it has arrived, for input from
    /// a program that waits for an answer. Such a line is then a whole game, where otherwise the
    /// lines of a wrapped game are joined.
    #[must_use]
    pub fn line_by_line(mut self) -> Self {
        self.options.line_by_line = true;
        self
    }

    /// Gives the games of a WTHOR file their names, from the content of `WTHOR.JOU` and of
    /// `WTHOR.TRN`. Either may be empty.
    #[must_use]
    pub fn wthor_names(mut self, players: Vec<u8>, tournaments: Vec<u8>) -> Self {
        self.options.wthor_names = Names::Given([players.into(), tournaments.into()]);
        self
    }

    /// How many bytes of the input come up to the end of the last game that was given, whole or
    /// damaged. `None` if the input is packed, or once text has come in another encoding than
    /// UTF-8, since its bytes are then not those that are parsed.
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
    /// result, or it may have been cut between two moves. It is never known of a transcript, CSV
    /// or JSON.
    pub fn is_game_closed(&self) -> bool {
        self.is_game_closed
    }

    /// Whether words that belong to no game have been passed over so far, such as a remark between
    /// two SGF trees, or a file of a zip that holds no game. No record has them.
    pub fn has_skipped_text(&self) -> bool {
        self.has_skipped_text
    }

    /// The format of the last game that was given, if that is SGF, GGF or PGN.
    pub fn format(&self) -> Option<Format> {
        self.file.as_ref()?.format()
    }

    fn start(&mut self, input: Stream<R>) -> Result<(), Fault> {
        let input = input.peeked()?;
        let content = Content::of(input.get_ref().0.get_ref())?;
        self.is_packed = matches!(content, Content::Gzip | Content::Bzip2 | Content::Zip);
        // A packed file is all there, whatever it comes through.
        self.options.line_by_line &= !self.is_packed;
        let input = match content {
            Content::Gzip => Stream::Gzip(Box::new(MultiGzDecoder::new(input))).peeked()?,
            Content::Bzip2 => Stream::Bzip2(Box::new(MultiBzDecoder::new(input))).peeked()?,
            Content::Zip => {
                let mut archive = Archive::open(input)?;
                if let Some(names) = archive.wthor_names()? {
                    self.options.wthor_names = names;
                }
                self.archive = Some((archive, String::new()));
                return Ok(());
            }
            _ => input,
        };
        self.file = Some(GameFile::open(input, &mut self.options)?);
        Ok(())
    }

    /// The error is one after which nothing more can be read.
    fn next_game(&mut self) -> Result<Option<Found>, ReadError> {
        if let Some(input) = self.unread.take() {
            self.start(input)?;
        }
        match &mut self.file {
            _ if self.archive.is_some() => self.next_in_archive(),
            Some(file) => file.next(self.options.size),
            None => Ok(None),
        }
    }

    /// A file that cannot be read counts as one damaged game. One that holds no moves or cells,
    /// such as a licence or a picture, counts as text between two games.
    fn next_in_archive(&mut self) -> Result<Option<Found>, ReadError> {
        let (mut passed_over, mut has_no_games) = (0, false);
        while let Some((archive, name)) = &mut self.archive {
            let next = match &mut self.file {
                Some(file) => file.next(self.options.size),
                None => {
                    let Some(entry) = archive.next_entry() else { break };
                    (*name, has_no_games) = (entry.0, true);
                    let input = entry.1.and_then(|entry| Ok(Stream::Zipped(entry).peeked()?));
                    match input.and_then(|input| GameFile::open(input, &mut self.options)) {
                        Ok(file) => self.file.insert(file).next(self.options.size),
                        Err(fault) => Err(fault.into()),
                    }
                }
            };
            let (line, fault) = match next {
                Ok(None | Some(Found { game: Err(Fault::NoGames(_)), .. }))
                | Err(ReadError { fault: Fault::NoGames(_), .. }) => {
                    let file = self.file.take();
                    self.has_skipped_text |=
                        has_no_games || file.as_ref().is_some_and(GameFile::has_skipped_text);
                    let file = file.filter(|_| has_no_games);
                    passed_over += file.map_or(0, |file| file.text_read());
                    Limit::Game.check(passed_over as usize).map_err(Fault::from)?;
                    continue;
                }
                Ok(found) => return Ok(found),
                Err(error) if matches!(error.fault, Fault::Limit(_)) => return Err(error),
                Err(error) => (error.line, error.fault),
            };
            self.file = None;
            return Ok(Some(Found { game: Err(fault), line, end: None, is_closed: false }));
        }
        Ok(None)
    }

    fn entry(&self) -> Option<Box<str>> {
        self.archive.as_ref().map(|(_, name)| name.as_str().into())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.next_game();
        self.has_skipped_text |= self.file.as_ref().is_some_and(GameFile::has_skipped_text);
        match found {
            Ok(Some(Found { game, line, end, is_closed })) => {
                self.games += 1;
                (self.offset, self.is_game_closed) = (end.filter(|_| !self.is_packed), is_closed);
                let number = Some(self.games);
                Some(game.map_err(|fault| ReadError {
                    game: number,
                    line,
                    entry: self.entry(),
                    fault,
                }))
            }
            ended => {
                let error = ended.err().map(|error| ReadError { entry: self.entry(), ..error });
                (self.file, self.archive) = (None, None);
                error.map(Err)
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

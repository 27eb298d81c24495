//! The file of a match that is resumed. Nothing in it changes until all of it has been checked.

mod cut;
pub(crate) mod heading;

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use xreversi_ai::{Match, ResumeError, ResumedMatch};
use xreversi_core::{Color, Game};
use xreversi_formats::{Format, ReadError, Reader, Record, Writer};

use heading::Heading;

/// Many times the longest game that a match writes.
const LONGEST_GAME: u64 = 1 << 20;

/// The games of a match so far, in SGF, GGF or PGN.
#[derive(Debug)]
pub struct MatchFile {
    file: File,
    format: Format,
}

/// A match's file whose games have been counted.
#[derive(Debug)]
#[non_exhaustive]
pub struct Restored {
    /// The file, ready for the next game to be written.
    pub file: File,
    /// Whether its last game had been cut short, and was dropped.
    pub dropped_a_game: bool,
}

/// Why a match cannot go on from a file. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct MatchFileError(#[from] Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{0} does not keep the players or the seed; use .sgf, .ggf or .pgn")]
    Format(Format),
    #[error("it is not a plain file")]
    NotAFile,
    #[error("a match that is still running writes to it")]
    Running,
    #[error("it is not in UTF-8, as a match writes it")]
    Encoding,
    #[error("game {0}: {1}")]
    Game(u64, GameFault),
    #[error("it does not hold games of this match, as {0}")]
    NoGames(Format),
    #[error("what follows game {0} is not a game of this match")]
    Trailing(u64),
}

#[derive(Debug, thiserror::Error)]
enum GameFault {
    #[error(transparent)]
    Resume(#[from] ResumeError),
    #[error("it is from another match, of {:.200} against {:.200}", .0[0], .0[1])]
    Players([String; 2]),
    #[error("it is neither over nor forfeited")]
    Unfinished,
}

impl MatchFile {
    /// Opens the file, or gives `None` if there is none yet.
    ///
    /// # Errors
    ///
    /// If the format cannot hold a match, or the file cannot be written or is in use.
    pub fn open(path: &Path, format: Format) -> Result<Option<Self>, MatchFileError> {
        if !matches!(format, Format::Sgf | Format::Ggf | Format::Pgn) {
            return Err(Fault::Format(format).into());
        } else if crate::replacement::is_stream_at(path).map_err(Fault::from)? {
            return Err(Fault::NotAFile.into());
        }
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(Fault::from)?,
        };
        // A lock on Windows would keep readers out too.
        if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Fault::Running.into());
        }
        Ok(Some(Self { file, format }))
    }

    /// The seed of the match, if its first game names one.
    pub fn seed(&mut self) -> Option<u64> {
        self.file.rewind().ok()?;
        Match::seed_in(Reader::new(&self.file).next()?.ok()?.event.as_deref()?)
    }

    /// Gives `contest` the whole games, and drops a last one that was cut short.
    ///
    /// # Errors
    ///
    /// If the file holds anything but the first games of this match.
    pub fn restore(
        mut self,
        contest: &mut ResumedMatch,
        heading: &Heading,
    ) -> Result<Restored, MatchFileError> {
        let whole = self.read_games(contest, heading)?;
        Ok(self.trim(whole, contest.standing().games(), heading)?)
    }

    /// Gives where the last whole game ends.
    fn read_games(&mut self, contest: &mut ResumedMatch, heading: &Heading) -> Result<u64, Fault> {
        // A format may spell a name in its own way.
        let sample = text_of(&heading.over(Game::default(), Color::Black), self.format);
        let sample: Record = sample.unwrap_or_default().parse()?;
        self.file.rewind()?;
        let (mut reader, mut whole) = (Reader::new(&self.file), 0);
        while let Some(record) = reader.next() {
            let (end, number) = (reader.offset(), contest.standing().games() + 1);
            if !reader.is_game_closed() {
                // Only the last game can have been cut.
                let is_followed = reader.next().is_some_and(|it| it.is_ok());
                return record
                    .map(|_| whole)
                    .or_else(|it| if is_followed { Err(it.into()) } else { Ok(whole) });
            }
            if reader.format() != Some(self.format) {
                return Err(Fault::NoGames(self.format));
            }
            add(contest, &record?, &sample).map_err(|fault| Fault::Game(number, fault))?;
            whole = end.ok_or(Fault::Encoding)?;
        }
        Ok(whole)
    }

    /// Ends the file after the `games` that take its first `whole` bytes, ready for another.
    fn trim(mut self, whole: u64, games: u64, heading: &Heading) -> Result<Restored, Fault> {
        let mut rest = Vec::new();
        self.file.seek(SeekFrom::Start(whole))?;
        (&self.file).take(LONGEST_GAME).read_to_end(&mut rest)?;
        let (blanks, cut) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let first_color = Color::ALL[(games % 2) as usize];
        let is_too_long = rest.len() as u64 == LONGEST_GAME;
        if is_too_long || !cut.is_empty() && !cut::is_ours(cut, heading, first_color, self.format) {
            return Err(if games == 0 {
                Fault::NoGames(self.format)
            } else {
                Fault::Trailing(games)
            });
        }
        let separator: &[u8] = if self.format == Format::Pgn { b"\n\n" } else { b"\n" };
        let missing = separator.strip_prefix(blanks).filter(|_| games > 0).unwrap_or_default();
        let length = whole + blanks.len() as u64;
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        self.file.write_all(missing)?;
        Ok(Restored { file: self.file, dropped_a_game: !cut.is_empty() })
    }
}

/// In `sample`, the first player has black.
fn add(contest: &mut ResumedMatch, record: &Record, sample: &Record) -> Result<(), GameFault> {
    let game = contest.add(record.game(), record.event.as_deref().unwrap_or_default())?;
    let players = [game.first_color(), !game.first_color()].map(|color| record.player(color));
    if players != Color::ALL.map(|color| sample.player(color)) {
        return Err(GameFault::Players(players.map(|name| name.unwrap_or("nobody").into())));
    }
    let winner = record.recorded_result().and_then(|result| result.winner);
    if game.forfeit().is_some() && winner != game.winner() {
        Err(GameFault::Unfinished)
    } else {
        Ok(())
    }
}

/// `None` if the format has no such board.
fn text_of(record: &Record, format: Format) -> Option<String> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(record).ok()?;
    String::from_utf8(writer.into_inner()).ok()
}

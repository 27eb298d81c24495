//! The file of a match that is resumed. Nothing in it changes until all of it has been checked.

mod cut;
pub(crate) mod heading;

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use xreversi_ai::{Doubt, Match, ResumeError, ResumedMatch};
use xreversi_core::{Color, Game};
use xreversi_formats::{Format, ReadError, Reader, Record, Writer};

use crate::claim::Claim;
use crate::error::FileError;
use heading::Heading;

/// Many times the longest game that a match writes.
const LONGEST_GAME: u64 = 1 << 20;

/// The games of a match so far, in SGF, GGF or PGN.
#[derive(Debug)]
pub struct MatchFile {
    claim: Claim,
    format: Format,
    is_forced: bool,
    /// That of its last whole game, which another release may have spelled otherwise.
    last_event: Option<String>,
}

/// A match's file whose games have been counted.
#[derive(Debug)]
#[non_exhaustive]
pub struct Restored {
    /// The file, ready for the next game to be written.
    pub claim: Claim,
    /// Whether its last game had been cut short, and was dropped.
    pub dropped_a_game: bool,
}

/// Why a match cannot go on from a file. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct MatchFileError(#[from] Fault);

impl MatchFileError {
    /// Whether the match would go on if it were [forced](MatchFile::forced).
    pub fn can_be_forced(&self) -> bool {
        matches!(self.0, Fault::Doubt(_))
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{0} does not keep the players or the seed; use .sgf, .ggf or .pgn")]
    Format(Format),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}, so going on may mix two different players in one result")]
    Doubt(Doubt),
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
    /// Claims the file, which need not exist yet.
    ///
    /// # Errors
    ///
    /// If the format cannot hold a match, or the file cannot be written or is in use.
    pub fn open(path: &Path, format: Format) -> Result<Self, MatchFileError> {
        if !matches!(format, Format::Sgf | Format::Ggf | Format::Pgn) {
            return Err(Fault::Format(format).into());
        }
        let claim = Claim::new(path).map_err(Fault::from)?;
        Ok(Self { claim, format, is_forced: false, last_event: None })
    }

    /// Says whether the match goes on although its last game is in [`Doubt`].
    #[must_use]
    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// The seed of the match, if its first game names one.
    pub fn seed(&mut self) -> Option<u64> {
        self.claim.file.rewind().ok()?;
        Match::seed_in(Reader::new(&self.claim.file).next()?.ok()?.event.as_deref()?)
    }

    /// Gives `contest` the whole games, and drops a last one that was cut short.
    ///
    /// # Errors
    ///
    /// If the file holds anything but the first games of this match, or if the last is in
    /// [`Doubt`] and more are to be played.
    pub fn restore(
        mut self,
        contest: &mut ResumedMatch,
        heading: &Heading,
    ) -> Result<Restored, MatchFileError> {
        contest.accept_doubts();
        let whole = self.read_games(contest, heading)?;
        if let Some(doubt) = contest.doubt().filter(|_| !self.is_forced && !contest.is_finished()) {
            return Err(Fault::Doubt(doubt.clone()).into());
        }
        Ok(self.trim(whole, contest.standing().games(), heading)?)
    }

    /// Gives where the last whole game ends.
    fn read_games(&mut self, contest: &mut ResumedMatch, heading: &Heading) -> Result<u64, Fault> {
        // A format may spell a name in its own way.
        let sample = text_of(&heading.over(Game::default(), Color::Black), self.format);
        let sample: Record = sample.unwrap_or_default().parse()?;
        self.claim.file.rewind()?;
        let (mut reader, mut whole) = (Reader::new(&self.claim.file), 0);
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
            let record = record?;
            add(contest, &record, &sample).map_err(|fault| Fault::Game(number, fault))?;
            self.last_event = record.event;
            whole = end.ok_or(Fault::Encoding)?;
        }
        Ok(whole)
    }

    /// Ends the file after the `games` that take its first `whole` bytes, ready for another.
    fn trim(mut self, whole: u64, games: u64, heading: &Heading) -> Result<Restored, Fault> {
        let mut rest = Vec::new();
        self.claim.file.seek(SeekFrom::Start(whole))?;
        (&self.claim.file).take(LONGEST_GAME).read_to_end(&mut rest)?;
        let (blanks, cut) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let first_color = Color::ALL[(games % 2) as usize];
        let is_too_long = rest.len() as u64 == LONGEST_GAME;
        let is_under = |event: &String| {
            let heading = Heading { event: event.clone(), ..heading.clone() };
            cut::is_ours(cut, &heading, first_color, self.format)
        };
        if is_too_long
            || !cut.is_empty() && !self.last_event.iter().chain([&heading.event]).any(is_under)
        {
            return Err(if games == 0 {
                Fault::NoGames(self.format)
            } else {
                Fault::Trailing(games)
            });
        }
        let separator: &[u8] = if self.format == Format::Pgn { b"\n\n" } else { b"\n" };
        let missing = separator.strip_prefix(blanks).filter(|_| games > 0).unwrap_or_default();
        let length = whole + blanks.len() as u64;
        self.claim.file.set_len(length)?;
        self.claim.append(missing)?;
        Ok(Restored { claim: self.claim, dropped_a_game: !cut.is_empty() })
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

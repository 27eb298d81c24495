//! The file of a match that is resumed. Nothing in it changes until all of it has been checked.

use std::fs::{File, TryLockError};
use std::io::{ErrorKind, Read, Seek, Take};
use std::iter::Peekable;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use xreversi_ai::{Match, ResumedMatch};
use xreversi_core::{BoardSize, Color, Game, Opening};
use xreversi_formats::{Ending, Format, Reader, Record, Verdict, Writer};

use super::heading::Heading;
use super::tail::{Framing, Tail};
use crate::output::destination::{Destination, claim};
use crate::output::note;

pub struct GameFile<'a> {
    path: &'a Path,
    format: Format,
    file: File,
    records: Peekable<Reader<Take<File>>>,
    tail: Tail,
}

impl<'a> GameFile<'a> {
    /// `None` if there is no file yet.
    pub fn open(path: &'a Path, format: Format) -> Result<Option<Self>> {
        let framing = Framing::of(format)?;
        ensure!(!Destination::open(path)?.is_stream(), "it is not a plain file");
        let mut file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        if let Err(TryLockError::WouldBlock) = claim(&file) {
            bail!("a match that is still running writes to it");
        }
        let tail = framing.tail(&file)?;
        file.rewind()?;
        let records = Reader::new(file.try_clone()?.take(tail.whole_length)).peekable();
        Ok(Some(Self { path, format, file, records, tail }))
    }

    pub fn seed(&mut self) -> Option<u64> {
        Match::seed_in(self.records.peek()?.as_ref().ok()?.event.as_deref()?)
    }

    /// Gives `contest` the whole games, drops any that was cut, and returns where the next go.
    pub fn restore(mut self, contest: &mut ResumedMatch, heading: &Heading) -> Result<Destination> {
        // A format may spell a name in its own way.
        let sample = self.text_of(&heading.over(Game::default(), Color::Black));
        let sample: Record = String::from_utf8(sample.unwrap_or_default())?.parse()?;
        for (number, record) in (1u64..).zip(&mut self.records) {
            add(contest, record?, &sample).with_context(|| format!("game {number}"))?;
        }
        let games = contest.standing().games();
        if !self.tail.rest.is_empty() {
            match (games, self.rest_is_a_cut_game(heading, Color::ALL[(games % 2) as usize])) {
                (_, true) => note(format_args!("game {} was cut short, and is dropped", games + 1)),
                (0, _) => bail!("it does not hold games of this match, as {}", self.format),
                _ => bail!("what follows game {games} is not a game of this match"),
            }
        }
        let mut destination = Destination::after(self.path, self.file, self.tail.whole_length)?;
        destination.write(self.tail.missing)?;
        Ok(destination)
    }

    /// Whether the rest begins as our next game would, up to where its result makes a difference.
    fn rest_is_a_cut_game(&self, heading: &Heading, first_color: Color) -> bool {
        BoardSize::all().any(|size| {
            let mut record = heading.over(Game::new(size, Opening::Modern), first_color);
            let [Some(one), Some(other)] = Color::ALL.map(|winner| {
                record.result = Some(Verdict::win(winner, Ending::Forfeit));
                self.text_of(&record)
            }) else {
                return false;
            };
            let certain = one.iter().zip(&other).take_while(|(one, other)| one == other);
            certain.zip(&self.tail.rest).all(|((expected, _), found)| expected == found)
        })
    }

    /// `None` if the format has no such board.
    fn text_of(&self, record: &Record) -> Option<Vec<u8>> {
        let mut writer = Writer::new(Vec::new(), self.format);
        writer.write(record).ok().map(|_| writer.into_inner())
    }
}

/// In `sample`, P has black.
fn add(contest: &mut ResumedMatch, record: Record, sample: &Record) -> Result<()> {
    let game = contest.add(record.game.clone(), record.event.as_deref().unwrap_or_default())?;
    let players = [game.first_color(), !game.first_color()].map(|color| record.player(color));
    if players != Color::ALL.map(|color| sample.player(color)) {
        let [first, second] = players.map(|name| name.unwrap_or("nobody"));
        bail!("it is from another match, of {first:.200} against {second:.200}");
    }
    ensure!(
        game.forfeit().is_none() || record.result.and_then(|it| it.winner) == game.winner(),
        "it is neither over nor forfeited"
    );
    Ok(())
}

//! Writing games.

use std::path::Path;

use anyhow::{Result, ensure};
use xreversi_core::{Games, Handicap, Position, Square};
use xreversi_files::Origin;
use xreversi_formats::{Format, Omission, Record, Writer};

use crate::output::destination::Destination;
use crate::output::note;
use crate::shared::Shared;

pub struct Sink {
    /// Holds the games that have not been sent.
    writer: Writer<Vec<u8>>,
    format: Format,
    destination: Destination,
    warned_of: Vec<Omission>,
}

/// The file that `--out` names, or `None` for standard output.
pub fn file_named(out: Option<&Path>) -> Option<&Path> {
    out.filter(|path| path.as_os_str() != "-")
}

impl Sink {
    /// `None` is standard output. A file is opened by `open`.
    pub fn new(
        path: Option<&Path>,
        open: fn(&Path, bool) -> Result<Destination>,
        format: Format,
        shared: &Shared,
    ) -> Result<Self> {
        ensure!(
            path.is_some() || !shared.json,
            "--json needs --out FILE, since the games are not JSON"
        );
        let destination =
            path.map_or_else(|| Ok(Destination::stdout()), |path| open(path, shared.force))?;
        Ok(Self::to(destination, format, shared))
    }

    pub fn to(destination: Destination, format: Format, shared: &Shared) -> Self {
        let writer = Writer::new(Vec::new(), format).size(shared.size());
        Self { writer, format, destination, warned_of: Vec::new() }
    }

    pub fn is_stream(&self) -> bool {
        self.destination.is_stream()
    }

    pub fn destination(&mut self) -> &mut Destination {
        &mut self.destination
    }

    /// Writes these games in one piece.
    pub fn write(&mut self, records: impl IntoIterator<Item = Record>) -> Result<()> {
        self.writer.get_mut().clear();
        for record in records {
            let omissions = self.writer.write(&record)?;
            self.warn_of(omissions);
        }
        self.destination.write(self.writer.get_mut())
    }

    /// Writes games that are all legal, and have this handicap.
    pub fn write_games(&mut self, games: &Games, handicap: Option<Handicap>) -> Result<()> {
        let record = |index| -> Result<Record> {
            let mut game = games.game(index)?;
            game.set_handicap(handicap)?;
            Ok(Record::new(game))
        };
        let modern = Position::new(games.size());
        let is_plain = self.format == Format::Transcript
            && handicap.is_none()
            && games.starts()?.iter().all(|start| start == modern);
        // The first transcript names the board if it must. The others are only their squares, and a
        // record for each would take many times as long as playing it.
        let whole = if is_plain { games.len().min(1) } else { games.len() };
        for first in (0..whole).step_by(64) {
            self.write((first..whole.min(first + 64)).map(record).collect::<Result<Vec<_>>>()?)?;
        }
        let names: Vec<_> = Square::all(games.size()).map(|square| square.to_string()).collect();
        let mut text = String::new();
        for row in games.actions().chunks(games.width().max(1)).skip(whole) {
            text.extend(
                row.iter().map_while(|&action| names.get(action as usize)).map(String::as_str),
            );
            text.push('\n');
        }
        self.destination.write(text.as_bytes())
    }

    /// Writes a game that was read from `origin`, unless a poorer copy would replace it there.
    pub fn write_copy(&mut self, record: &Record, origin: Origin) -> Result<()> {
        self.writer.get_mut().clear();
        let omissions = self.writer.write(record)?;
        self.destination.allow_copy(origin, record, &omissions)?;
        self.warn_of(omissions);
        self.destination.write(self.writer.get_mut())
    }

    /// Once for each kind of thing that the format drops.
    fn warn_of(&mut self, omissions: Vec<Omission>) {
        for omission in omissions {
            if !self.warned_of.contains(&omission) {
                note(format_args!("warning: writing {} drops {omission}", self.format));
                self.warned_of.push(omission);
            }
        }
    }

    /// As [`Destination::commit`].
    pub fn commit(self) -> Result<Self> {
        Ok(Self { destination: self.destination.commit()?, ..self })
    }
}

//! The games that a command acts on: from files, from `--game`, or a new one.

use std::fs::File;
use std::io::Seek;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail, ensure};
use same_file::Handle;
use xreversi_core::{BoardSize, Game, Handicap, Position, Symmetry};
use xreversi_files::Origin;
use xreversi_formats::{Collection, ReadError, Reader, Record};

use crate::shared::Shared;

/// The help for the argument that names files.
pub const FILES: &str = "Games or positions, in any format that is read; - is standard input";

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>>>;

pub struct Input<'a> {
    files: &'a [PathBuf],
    shared: &'a Shared,
    /// The board of a new game, or of a transcript that names none.
    size: BoardSize,
    /// Whether `--game`, `--index`, `--ply` and the handicap are for this input.
    takes_options: bool,
    /// For each of the files, a copy if it can be read only once.
    copies: &'a [Option<File>],
    symmetry: Option<Symmetry>,
}

/// A game of the input.
pub struct Given<'a> {
    /// The game's number among all the games, from 1.
    pub index: usize,
    /// The record, as `--ply`, `--symmetry` and the handicap leave it.
    pub record: Record,
    /// The record as it was read, if those options have changed it.
    pub uncut: Option<Record>,
    pub origin: Origin<'a>,
}

/// A copy of each input that is a pipe, for a command that reads its input twice.
pub fn copy_pipes(files: &[PathBuf]) -> Result<Vec<Option<File>>> {
    let copy = |path: &PathBuf| {
        let mut pipe: Box<dyn io::Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ if fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) => {
                Box::new(File::open(path)?)
            }
            _ => return io::Result::Ok(None),
        };
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut pipe, &mut copy).map(|_| Some(copy))
    };
    files.iter().map(|path| copy(path).with_context(|| name_of(path))).collect()
}

fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Standard input may have been redirected from a file, which is then what was read.
fn origin_of(path: &Path) -> Origin<'_> {
    let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
    match fs::metadata(path) {
        Ok(file) if !file.is_file() => Origin::Unknown,
        Err(_) if path == Path::new("/dev/stdin") => Origin::Unknown,
        _ => Origin::File(path),
    }
}

impl<'a> Input<'a> {
    pub fn new(files: &'a [PathBuf], shared: &'a Shared) -> Self {
        Self {
            files,
            shared,
            size: shared.size(),
            takes_options: true,
            copies: &[],
            symmetry: None,
        }
    }

    pub fn size(self, size: BoardSize) -> Self {
        Self { size, ..self }
    }

    /// Turns or mirrors every game.
    pub fn symmetry(self, symmetry: Option<Symmetry>) -> Self {
        Self { symmetry, ..self }
    }

    /// Reads these [copies](copy_pipes) in place of the pipes.
    pub fn through(self, copies: &'a [Option<File>]) -> Self {
        Self { copies, ..self }
    }

    /// Where all of it comes from.
    pub fn origins(&self) -> impl Iterator<Item = Origin<'a>> {
        let pasted = self.shared.game.iter().map(|_| Origin::Unknown);
        pasted.chain(self.files.iter().map(|path| origin_of(path)))
    }

    /// All the games of the files, whole, for a command whose options name a position instead.
    pub fn files_as_they_are(self) -> Self {
        Self { takes_options: false, ..self }
    }

    fn index(&self) -> Option<usize> {
        self.shared.index.filter(|_| self.takes_options).map(usize::from)
    }

    /// Whether any game was named, as opposed to a new one being made.
    pub fn is_given(&self) -> bool {
        !self.files.is_empty() || self.shared.game.is_some()
    }

    /// Whether the file at `out`, or else standard output, is one that is read, by any of its
    /// names or as standard input.
    fn includes(&self, out: Option<&Path>) -> bool {
        let Some(out) = plain_file(out, Handle::stdout) else { return false };
        let paths =
            self.files.iter().map(|path| Some(&**path).filter(|path| *path != Path::new("-")));
        paths.filter_map(|path| plain_file(path, Handle::stdin)).any(|file| file == out)
    }

    /// Refuses to have `out` written, if that would damage the input. `--force` lets a file be
    /// replaced, but a stream would be read as it grows, without end.
    pub fn protect(&self, out: Option<&Path>) -> Result<()> {
        let name = out.unwrap_or(Path::new("standard output")).display();
        let is_forced =
            self.shared.force && out.is_some_and(|path| !xreversi_files::is_stream(path));
        ensure!(is_forced || !self.includes(out), "cannot write to {name}: it is also the input");
        Ok(())
    }

    /// Calls `each` with the games that `--index` selects, as `--ply` and the handicap leave them,
    /// each after its index. The next game is read only once `each` has returned.
    pub fn for_each(&self, mut each: impl FnMut(usize, Record) -> Result<()>) -> Result<()> {
        self.for_each_given(|given| each(given.index, given.record))
    }

    /// As [`for_each`](Self::for_each), with where each game came from.
    pub fn for_each_given(&self, mut each: impl FnMut(Given) -> Result<()>) -> Result<()> {
        if !self.is_given() {
            let new = Game::new(self.size, self.shared.opening().unwrap_or_default());
            let (record, _) = self.adjust(Record::new(new))?;
            return each(Given {
                index: 1,
                record,
                uncut: None,
                origin: Origin::File(Path::new("")),
            });
        }
        let pasted = self.shared.game.iter().filter(|_| self.takes_options);
        let pasted = pasted.map(|text| ("--game".into(), Origin::Unknown, self.paste(text)));
        let files = self.files.iter().enumerate();
        let files = files
            .map(|(at, path)| (name_of(path), origin_of(path), self.open(at).map_err(Into::into)));
        let mut seen = 0;
        for (name, origin, records) in pasted.chain(files) {
            let flow = match records {
                Ok(records) => self.read((&name, origin), records, &mut seen, &mut each)?,
                Err(error) => ControlFlow::Continue(self.shared.fail(error.context(name))?),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
        match self.index() {
            Some(wanted) => bail!("there is no game {wanted}: the input has {seen}"),
            None => Ok(()),
        }
    }

    /// The one game of the input.
    pub fn single(&self) -> Result<Record> {
        let mut only = None;
        self.for_each(|_, record| {
            ensure!(
                only.replace(record).is_none(),
                "the input has several games; choose one with --index"
            );
            Ok(())
        })?;
        only.context("the input has no games")
    }

    /// All its games at once.
    pub fn collection(&self) -> Result<Collection> {
        let mut games = Collection::default();
        self.for_each(|index, record| Ok(games.push(index, record)?))?;
        ensure!(!games.summaries().is_empty(), "the input has no games");
        Ok(games)
    }

    /// Calls `each` with the last positions of the games, up to a few thousand at a time that
    /// have the same handicap.
    pub fn for_each_chunk(
        &self,
        mut each: impl FnMut(&[Position], Option<Handicap>) -> Result<()>,
    ) -> Result<()> {
        let (mut positions, mut handicap) = (Vec::new(), None);
        self.for_each(|_, record| {
            let game = record.game();
            if positions.len() == 4096 || game.handicap() != handicap {
                each(&std::mem::take(&mut positions), handicap)?;
            }
            positions.push(game.position());
            handicap = game.handicap();
            Ok(())
        })?;
        each(&positions, handicap)
    }

    fn paste(&self, text: &str) -> Result<Records> {
        Ok(Box::new(Record::all_from_text(text, self.size)?.into_iter().map(Ok)))
    }

    /// The file that has this place among the others.
    fn open(&self, at: usize) -> io::Result<Records> {
        let is_standard_input = self.files[at] == Path::new("-");
        let stream: Box<dyn io::Read> = match self.copies.get(at) {
            Some(Some(copy)) => {
                let mut copy = copy.try_clone()?;
                copy.rewind()?;
                Box::new(copy)
            }
            _ if is_standard_input => Box::new(io::stdin()),
            _ => return Ok(self.boxed(Reader::open(&self.files[at])?)),
        };
        let reader = Reader::new(stream);
        Ok(self.boxed(if is_standard_input { reader.line_by_line() } else { reader }))
    }

    fn boxed(&self, reader: Reader<impl io::Read + 'static>) -> Records {
        Box::new(reader.size(self.size))
    }

    /// Breaks once it has passed on the game of `--index`. `seen` counts the games of all sources.
    fn read(
        &self,
        (name, origin): (&str, Origin),
        records: Records,
        seen: &mut usize,
        each: &mut impl FnMut(Given) -> Result<()>,
    ) -> Result<ControlFlow<()>> {
        let mut records = records.peekable();
        if records.peek().is_none() {
            self.shared.fail(anyhow!("{name}: it holds no games"))?;
        }
        for (number, record) in (1u64..).zip(records) {
            if let Err(error) = &record
                && error.game().is_none()
            {
                self.shared.fail(anyhow!("{name}: {error}"))?;
                continue;
            }
            *seen += 1;
            if self.index().is_some_and(|wanted| *seen < wanted) {
                continue;
            }
            let result = match record {
                Ok(record) => self
                    .adjust(record)
                    .and_then(|(record, uncut)| each(Given { index: *seen, record, uncut, origin }))
                    .with_context(|| format!("{name}: game {number}")),
                Err(error) => Err(anyhow!("{name}: {error}")),
            };
            result.or_else(|error| self.shared.fail(error))?;
            if self.index().is_some() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives the record as it was too, if it loses something or is turned.
    fn adjust(&self, record: Record) -> Result<(Record, Option<Record>)> {
        let (record, uncut) = self.cut(record)?;
        Ok(match self.symmetry.filter(|&it| it != Symmetry::Identity) {
            Some(symmetry) => (record.transformed(symmetry)?, uncut.or(Some(record))),
            None => (record, uncut),
        })
    }

    /// Applies `--ply` and the handicap.
    fn cut(&self, mut record: Record) -> Result<(Record, Option<Record>)> {
        if !self.takes_options || self.shared.ply.is_none() && self.shared.handicap().is_none() {
            return Ok((record, None));
        }
        let original = record.clone();
        let (mut game, result) = (record.game(), record.recorded_result());
        let (placed, handicap) = (game.placements(), game.handicap());
        if let Some(ply) = self.shared.ply {
            let too_few = || format!("--ply is {ply}, but only {placed} discs were placed");
            game = game.up_to(ply).with_context(too_few)?;
            // With all its discs the game has lost only a last pass, and keeps its result.
            record.set_result(None);
            record.set_game(&game);
            match ply < placed {
                true => {
                    let later: Vec<_> = record.end().children().map(|node| node.id()).collect();
                    later.into_iter().for_each(|id| _ = record.remove(id));
                }
                false => record.set_result(result),
            }
        }
        record.set_handicap(self.shared.handicap().or(handicap))?;
        // The recorded result was that of another game.
        if record.handicap() != handicap {
            record.set_result(None);
        }
        let is_cut = record.game().moves() != original.game().moves()
            || record.recorded_result() != result
            || handicap.is_some_and(|it| record.handicap() != Some(it));
        Ok((record, is_cut.then_some(original)))
    }
}

/// The file at `path`, or else the `standard` one, unless it is a terminal, a pipe or the like.
fn plain_file(path: Option<&Path>, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        // Opening a pipe could wait for ever.
        Some(path) => fs::metadata(path).ok()?.is_file().then(|| Handle::from_path(path).ok())?,
        None => {
            standard().ok().filter(|file| file.as_file().metadata().is_ok_and(|it| it.is_file()))
        }
    }
}

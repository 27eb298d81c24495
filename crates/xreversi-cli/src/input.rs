//! The games that a command acts on: from files, from `--game`, or a new one.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use xreversi_core::{Game, Position, Transcripts};

use crate::shared::Shared;

pub struct Input<'a> {
    files: &'a [PathBuf],
    shared: &'a Shared,
}

impl<'a> Input<'a> {
    pub fn new(files: &'a [PathBuf], shared: &'a Shared) -> Self {
        Self { files, shared }
    }

    /// Whether any game was named, as opposed to a new one being made.
    pub fn is_given(&self) -> bool {
        !self.files.is_empty() || self.shared.game.is_some()
    }

    /// Calls `each` with the games that `--index` selects, as `--ply` and the handicap leave them.
    pub fn for_each(&self, mut each: impl FnMut(Game) -> Result<()>) -> Result<()> {
        let (wanted, mut seen) = (self.shared.index.map(usize::from), 0);
        self.read_all(&mut |game| {
            seen += 1;
            if wanted.is_some_and(|wanted| seen < wanted) {
                return Ok(ControlFlow::Continue(()));
            }
            each(self.adjust(game?)?)?;
            Ok(if wanted.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        match wanted {
            Some(wanted) if seen < wanted => {
                bail!("there is no game {wanted}: the input has {seen}")
            }
            _ => Ok(()),
        }
    }

    /// The one game of the input.
    pub fn single(&self) -> Result<Game> {
        let mut only = None;
        self.for_each(|game| {
            ensure!(
                only.replace(game).is_none(),
                "the input has several games; choose one with --index"
            );
            Ok(())
        })?;
        only.context("the input has no games")
    }

    /// Calls `each` with the last positions of the games, a few thousand at a time.
    pub fn for_each_chunk(&self, mut each: impl FnMut(&[Position])) -> Result<()> {
        let mut positions = Vec::new();
        self.for_each(|game| {
            if positions.len() == 4096 {
                each(&std::mem::take(&mut positions));
            }
            positions.push(game.position());
            Ok(())
        })?;
        each(&positions);
        Ok(())
    }

    fn adjust(&self, mut game: Game) -> Result<Game> {
        if let Some(ply) = self.shared.ply {
            let placed = game.placements();
            game = game
                .up_to(ply)
                .with_context(|| format!("--ply is {ply}, but only {placed} discs were placed"))?;
        }
        game.set_handicap(self.shared.handicap().or(game.handicap()))?;
        Ok(game)
    }

    fn read_all(&self, visit: &mut Visit) -> Result<()> {
        if !self.is_given() {
            return visit(Ok(self.shared.new_game())).map(drop);
        }
        if let Some(text) = &self.shared.game {
            let game = Game::from_transcript(text, self.shared.size).map_err(Into::into);
            if visit(game).context("--game")?.is_break() {
                return Ok(());
            }
        }
        for path in self.files {
            let flow = match path.to_str() {
                Some("-") => self.read(io::stdin().lock(), visit).context("standard input"),
                _ => File::open(path)
                    .map_err(Into::into)
                    .and_then(|file| self.read(BufReader::new(file), visit))
                    .with_context(|| path.display().to_string()),
            };
            if flow?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn read(&self, source: impl BufRead, visit: &mut Visit) -> Result<ControlFlow<()>> {
        let (mut failure, mut number) = (None, 0);
        let lines =
            source.split(b'\n').map_while(|line| line.map_err(|error| failure = Some(error)).ok());
        for game in Transcripts::new(
            lines.map(|line| String::from_utf8_lossy(&line).into_owned()),
            self.shared.size,
        ) {
            number += 1;
            let game = game.map_err(|error| anyhow::anyhow!("line {}: {error}", error.line()));
            if visit(game).with_context(|| format!("game {number}"))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        failure.map_or(Ok(()), Err)?;
        ensure!(number > 0, "it holds no games");
        Ok(ControlFlow::Continue(()))
    }
}

type Visit<'a> = dyn FnMut(Result<Game>) -> Result<ControlFlow<()>> + 'a;

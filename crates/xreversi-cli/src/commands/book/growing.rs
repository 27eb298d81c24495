//! A book's file while positions are added to it.

use std::io::Seek;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use xreversi_ai::{Book, BookBuilder, Limits};
use xreversi_core::{BoardSize, Position};
use xreversi_files::{Claim, FileError, Keep, Replacement};

use crate::interrupt;
use crate::output::destination::failure;
use crate::output::grouped;
use crate::output::progress::Progress;
use crate::shared::Shared;

/// The least time between checkpoints.
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

/// How hard each new position is searched.
#[derive(clap::Args)]
pub struct Effort {
    /// The most nodes for the moves of each position [default: 2000000, if there is no --depth]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most plies to look ahead from each position
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
}

/// The file is claimed before it is read, so no other run's positions are lost.
pub struct GrowingBook {
    name: String,
    claim: Claim,
    old: Option<Book>,
    old_len: usize,
    began: Instant,
}

impl GrowingBook {
    pub fn open(path: &Path) -> Result<Self> {
        interrupt::clean_up_first();
        let name = path.display().to_string();
        let claim = Claim::new(path).map_err(failure(&name))?;
        let mut file = claim.file();
        let exists = file.metadata()?.len() > 0;
        file.rewind()?;
        let old = exists.then(|| Book::read(file)).transpose().with_context(|| name.clone())?;
        Ok(Self {
            name,
            claim,
            old_len: old.as_ref().map_or(0, Book::len),
            old,
            began: Instant::now(),
        })
    }

    /// The board that `--size` names, or else that of the book, if there is one yet.
    pub fn size(&self, shared: &Shared) -> Option<BoardSize> {
        shared.size.or(self.old.as_ref().map(Book::size))
    }

    pub fn builder(&mut self, root: Position, shared: &Shared) -> Result<BookBuilder> {
        let old = self.old.take().unwrap_or_else(|| Book::new(root.size()));
        Ok(BookBuilder::new(&old, root)
            .with_context(|| self.name.clone())?
            .threads(shared.threads()))
    }

    /// Takes `step`s towards a `goal` of so many positions, with checkpoints, and reports.
    pub fn grow(
        mut self,
        builder: &mut BookBuilder,
        (goal, effort): (usize, &Effort),
        mut step: impl FnMut(&mut BookBuilder, &Limits) -> bool,
        shared: &Shared,
    ) -> Result<()> {
        let limits = effort.depth.into_iter().fold(Limits::none(), Limits::with_depth);
        let limits = effort.nodes.into_iter().fold(limits, Limits::with_nodes);
        let (first, progress) = (builder.len(), Progress::new());
        interrupt::stopping(|stop| {
            let (limits, mut next_save) = (limits.with_stop(stop), Instant::now() + BETWEEN_SAVES);
            while step(builder, &limits) {
                progress.set((builder.len() - first) as f64 / (goal - first) as f64);
                let now = Instant::now();
                if now >= next_save {
                    self.claim = save(self.claim, builder, &self.name)?;
                    // A large book must not spend its time on being saved.
                    next_save = Instant::now() + BETWEEN_SAVES.max(20 * now.elapsed());
                }
            }
            save(self.claim, builder, &self.name)
        })?;
        drop(progress);

        let (positions, seconds) = (builder.len(), self.began.elapsed().as_secs_f64());
        let added = positions - self.old_len;
        let [all, new] = [positions, added].map(|count| grouped(count as u64));
        shared.report(
            || json!({"positions": positions, "added": added, "seconds": seconds}),
            || format!("{all} positions, {new} of them added in {seconds:.1} s"),
        )
    }
}

/// The new book has all the positions of the old.
fn save(claim: Claim, builder: &BookBuilder, name: &str) -> Result<Claim> {
    let mut bytes = Vec::new();
    builder.book()?.write(&mut bytes)?;
    let replace = || {
        let mut file = Replacement::of(claim, Keep::Nothing)?;
        file.write_all(&bytes).map_err(FileError::from)?;
        file.finish()
    };
    Ok(replace().map_err(failure(name))?)
}

//! `xreversi book build`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use xreversi_ai::{Book, BookBuilder, Limits};

use crate::input::Input;
use crate::output::destination::Destination;
use crate::output::grouped;
use crate::output::progress::Progress;
use crate::shared::Shared;
use crate::{books, interrupt};

/// The least time between checkpoints.
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Build {
    /// The book's file. If it exists, the book goes on from there.
    book: PathBuf,
    /// How many positions it is to have in all
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    /// The most nodes for the moves of each position [default: 2000000, if there is no --depth]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most plies to look ahead from each position
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
}

impl Build {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let name = self.book.display();
        ensure!(!Destination::open(&self.book)?.is_stream(), "{name} is not a plain file");
        let exists = self.book.metadata().is_ok_and(|file| file.len() > 0);
        let old = exists.then(|| books::read(&self.book)).transpose()?;
        let size = shared.size.or(old.as_ref().map(Book::size)).unwrap_or_default();
        let root = Input::new(&[], shared).size(size).single()?.game().position();
        let old = old.unwrap_or_else(|| Book::new(root.size()));
        let builder = BookBuilder::new(&old, root).with_context(|| name.to_string())?;
        let (mut builder, first) = (builder.threads(shared.threads()), old.len());
        drop(old);

        let limits = self.depth.into_iter().fold(Limits::none(), Limits::with_depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::with_nodes);
        let (began, progress) = (Instant::now(), Progress::new());
        interrupt::stopping(|stop| {
            let (limits, mut next_save) = (limits.with_stop(stop), began + BETWEEN_SAVES);
            while builder.grow(self.positions, &limits) {
                progress.set((builder.len() - first) as f64 / (self.positions - first) as f64);
                let now = Instant::now();
                if now >= next_save {
                    self.save(&builder)?;
                    // A large book must not spend its time on being saved.
                    next_save = Instant::now() + BETWEEN_SAVES.max(20 * now.elapsed());
                }
            }
            self.save(&builder)
        })?;
        drop(progress);

        let (positions, seconds) = (builder.len(), began.elapsed().as_secs_f64());
        let [all, added] = [positions, positions - first].map(|count| grouped(count as u64));
        shared.report(
            || json!({"positions": positions, "added": positions - first, "seconds": seconds}),
            || format!("{all} positions, {added} of them added in {seconds:.1} s"),
        )
    }

    fn save(&self, builder: &BookBuilder) -> Result<()> {
        let (mut destination, mut bytes) = (Destination::open(&self.book)?, Vec::new());
        builder.book()?.write(&mut bytes)?;
        destination.write(&bytes)?;
        destination.commit().map(drop)
    }
}

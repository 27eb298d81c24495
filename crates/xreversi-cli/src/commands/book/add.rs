//! `xreversi book add` and `xreversi book merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xreversi_ai::{BookBuilder, BookSource};
use xreversi_core::Position;

use super::growing::{Effort, GrowingBook};
use super::on_board;
use crate::books;
use crate::input::{FILES, Input};
use crate::shared::Shared;

const BOOK: &str = "The book's file, which is made if it does not exist";

#[derive(clap::Args)]
pub struct Add {
    #[arg(help = BOOK)]
    book: PathBuf,
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// Take only the first N placed discs of each line [default: all]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(clap::Args)]
pub struct Merge {
    #[arg(help = BOOK)]
    book: PathBuf,
    /// Books of ours, Edax's or Egaroucid's, or built-in
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

impl Add {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let input = Input::new(&self.files, shared);
        ensure!(input.is_given(), "there are no games to add; give a file or --game");
        let (mut file, mut builder) = (GrowingBook::open(&self.book)?, None);
        let known_size = file.size(shared);
        input.size(known_size.unwrap_or_default()).for_each(|_, record| {
            let builder = match &mut builder {
                Some(builder) => builder,
                None => builder.insert(
                    file.builder(Position::new(known_size.unwrap_or(record.size())), shared)?,
                ),
            };
            for end in record.nodes().filter(|node| node.children().next().is_none()) {
                let line = end.game();
                builder
                    .add_game(&self.plies.and_then(|plies| line.up_to(plies)).unwrap_or(line))?;
            }
            Ok(())
        })?;
        search(file, builder.context("the input has no games")?, &self.effort, shared)
    }
}

impl Merge {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (mut file, mut builder) = (GrowingBook::open(&self.book)?, None);
        let mut size = file.size(shared);
        for name in &self.others {
            let other = books::named(name)?;
            let own_size =
                if let BookSource::Own(book) = &other { book.size() } else { shared.size() };
            let size = *size.get_or_insert(own_size);
            let builder = match &mut builder {
                Some(builder) => builder,
                None => builder.insert(file.builder(Position::new(size), shared)?),
            };
            let merged = on_board(&other, size).and_then(|book| Ok(builder.merge(book)?));
            merged.with_context(|| name.display().to_string())?;
        }
        search(file, builder.context("there is no book to merge")?, &self.effort, shared)
    }
}

fn search(
    file: GrowingBook,
    mut builder: BookBuilder,
    effort: &Effort,
    shared: &Shared,
) -> Result<()> {
    let goal = builder.len() + builder.waiting();
    file.grow(&mut builder, (goal, effort), BookBuilder::search_waiting, shared)
}

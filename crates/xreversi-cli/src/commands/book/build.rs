//! `xreversi book build`.

use std::path::PathBuf;

use anyhow::Result;

use super::growing::{Effort, GrowingBook};
use crate::input::Input;
use crate::output::{grouped, note};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Build {
    /// The book's file. If it exists, the book goes on from there.
    book: PathBuf,
    /// How many positions it is to have in all
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    #[command(flatten)]
    effort: Effort,
}

impl Build {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let mut file = GrowingBook::open(&self.book)?;
        let input = Input::new(&[], shared).size(file.size(shared).unwrap_or_default());
        let mut builder = file.builder(input.single()?.game().position(), shared)?;
        if builder.len() >= self.positions {
            let has = grouped(builder.len() as u64);
            note(format_args!(
                "the book already has {has} positions; raise --positions to add more"
            ));
        }
        let goal = (self.positions, &self.effort);
        file.grow(
            &mut builder,
            goal,
            |builder, limits| builder.grow(self.positions, limits),
            shared,
        )
    }
}

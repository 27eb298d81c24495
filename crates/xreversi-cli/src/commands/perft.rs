//! `xreversi perft`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use crate::input::{FILES, Input};
use crate::output::progress::Progress;
use crate::output::{grouped, pace};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Perft {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// How many plies ahead; a pass is a ply, and a finished game is one leaf
    #[arg(long, value_name = "D")]
    depth: u32,
}

impl Perft {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let cpu = shared.cpu()?;
        let perft = xreversi_core::Perft::new(self.depth).cpu(cpu).threads(shared.threads());
        let (mut leaves, mut seconds) = (0, 0.0);
        Input::new(&self.files, shared).for_each_chunk(|positions, _| {
            let (progress, began) = (Progress::new(), Instant::now());
            leaves +=
                perft.count_watching(positions, |done| progress.watch(done)).unwrap_or_default();
            seconds += began.elapsed().as_secs_f64();
            Ok(())
        })?;
        let json = || json!({"leaves": leaves, "seconds": seconds, "cpu": cpu.name()});
        let text = || format!("{} leaves {} ({cpu})", grouped(leaves), pace(leaves, seconds));
        shared.report(json, text)
    }
}

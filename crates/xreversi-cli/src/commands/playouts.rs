//! `xreversi playouts`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;
use xreversi_core::{Color, Totals};

use crate::input::{FILES, Input};
use crate::output::progress::Progress;
use crate::output::{grouped, pace};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Playouts {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// How many games from each position
    #[arg(long, value_name = "N")]
    games: u64,
}

impl Playouts {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (cpu, seed) = (shared.cpu()?, shared.seed());
        let playouts = xreversi_core::Playouts::new(self.games).cpu(cpu).threads(shared.threads());
        let (mut totals, mut seconds) = (Totals::default(), 0.0);
        Input::new(&self.files, shared).for_each_chunk(|positions, handicap| {
            let (progress, began) = (Progress::new(), Instant::now());
            let playouts = playouts.seed(seed ^ totals.games().rotate_left(32));
            let playouts = handicap.map_or(playouts, |handicap| playouts.handicap(handicap));
            totals +=
                playouts.run_watching(positions, |done| progress.watch(done)).unwrap_or_default();
            seconds += began.elapsed().as_secs_f64();
        })?;

        let (games, draws) = (totals.games(), totals.draws());
        let [black, white] = Color::ALL.map(|color| totals.wins(color));
        let json = || {
            json!({
                "games": games,
                "placements": totals.placements(),
                "black_wins": black,
                "white_wins": white,
                "draws": draws,
                "seconds": seconds,
                "cpu": cpu.name(),
            })
        };
        let share = |count| {
            format!("{} ({:.1}%)", grouped(count), 100.0 * count as f64 / games.max(1) as f64)
        };
        let text = || {
            let speed = format!("{} games {} ({cpu})", grouped(games), pace(games, seconds));
            format!(
                "{speed}\nblack won {}, white won {}, drawn {}",
                share(black),
                share(white),
                share(draws)
            )
        };
        shared.report(json, text)
    }
}

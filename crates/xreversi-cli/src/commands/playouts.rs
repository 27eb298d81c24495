//! `xreversi playouts`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;
use xreversi_core::{Color, Totals};
use xreversi_formats::Format;

use crate::input::{FILES, Input};
use crate::output::destination::Destination;
use crate::output::progress::Progress;
use crate::output::{grouped, note, pace};
use crate::shared::Shared;
use crate::sink::{Sink, file_named};

#[derive(clap::Args)]
pub struct Playouts {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// How many games from each position
    #[arg(long, value_name = "N")]
    games: u64,
    /// Keep the games, as SGF unless the name ends in .ggf, .pgn, .obf or .txt, which is the fastest
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Playouts {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (cpu, seed) = (shared.cpu()?, shared.seed());
        let playouts = xreversi_core::Playouts::new(self.games).cpu(cpu).threads(shared.threads());
        let (mut totals, mut seconds) = (Totals::default(), 0.0);
        let (input, path) = (Input::new(&self.files, shared), file_named(self.out.as_deref()));
        let format = self.out.as_deref().and_then(Format::from_path).unwrap_or(Format::Sgf);
        let open = |_| {
            input.protect(path).and_then(|()| Sink::new(path, Destination::open, format, shared))
        };
        let mut sink = self.out.as_ref().map(open).transpose()?;
        // A game that cannot be kept is no fault of the input, which `--keep-going` would pass over.
        let mut failure = None;
        input.for_each_chunk(|positions, handicap| {
            let (progress, began) = (Progress::new(), Instant::now());
            let playouts = playouts.seed(seed ^ totals.games().rotate_left(32));
            let playouts = handicap.map_or(playouts, |handicap| playouts.handicap(handicap));
            let (mut kept, all) = (0, self.games as f64 * positions.len() as f64);
            let more = match &mut sink {
                None => playouts.run_watching(positions, |done| progress.watch(done)),
                Some(_) if failure.is_some() => None,
                Some(sink) => playouts.run_keeping(positions, |games| {
                    (failure, kept) = (sink.write_games(games, handicap).err(), kept + games.len());
                    failure.as_ref().map_or_else(
                        || progress.watch(kept as f64 / all),
                        |_| ControlFlow::Break(()),
                    )
                })?,
            };
            totals += more.unwrap_or_default();
            seconds += began.elapsed().as_secs_f64();
            Ok(())
        })?;
        failure.map_or(Ok(()), Err)?;
        if let Some(sink) = sink {
            ensure!(
                sink.is_stream() || totals.games() > 0 || shared.failures() == 0,
                "no game was played, so the output file is left as it was"
            );
            sink.commit()?;
        }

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
        match self.out.is_some() && path.is_none() {
            true => note(text()),
            false => shared.report(json, text)?,
        }
        Ok(())
    }
}

//! `xreversi bench`.

mod baseline;
mod jobs;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;
use xreversi_core::{BoardSize, Cpu};

use crate::commands::bench::jobs::{Bench, Load, Speeds};
use crate::output::{note, print};
use crate::shared::Shared;

const SIDES: [usize; 4] = [8, 10, 16, 20];

/// Takes the name of a job, what it counts, and its speeds.
type Report<'a> = &'a mut dyn FnMut(&str, &str, Speeds) -> Result<()>;

pub fn run(shared: &Shared) -> Result<()> {
    let cpu = shared.cpu()?;
    let sides = shared.size.map_or(SIDES.into(), |size| vec![size.side()]);
    let loads = sides.iter().map(|&side| load(side)).collect::<Result<Vec<_>>>()?;
    if cfg!(debug_assertions) {
        note("warning: this build is not optimised, so it will be slow; build with --release");
    }
    if !shared.json {
        print(format!("Millions a second, on one thread with {cpu}\n"))?;
        print(format!(
            "Board  {:14} {:10} {:>9} {:>9} {:>6}",
            "Job", "Counts", "XReversi", "Baseline", "Times"
        ))?;
    }
    for (side, load) in sides.into_iter().zip(loads) {
        let size = BoardSize::new(side)?;
        time_jobs(size, cpu, load, &mut |job, unit, Speeds { ours, baseline }| {
            let json = || {
                json!({
                    "size": side, "job": job, "cpu": cpu.name(),
                    "per_second": ours.round(), "baseline_per_second": baseline.round(),
                })
            };
            let (ours, baseline, times) = (ours / 1e6, baseline / 1e6, ours / baseline);
            shared.report(json, || {
                format!("{size:6} {job:14} {unit:10} {ours:9.1} {baseline:9.1} {times:6.1}")
            })
        })?;
    }
    Ok(())
}

fn load(side: usize) -> Result<Load> {
    let (midgame_positions, midgame_depth, playouts) = match side {
        8 => (32, 6, 32_768),
        10 => (16, 5, 8192),
        16 => (8, 4, 2048),
        20 => (2, 4, 1024),
        _ => bail!("bench has a baseline only for --size 8, 10, 16 and 20"),
    };
    let (environment_games, environment_steps, time) = (4096, 64, Duration::from_millis(800));
    Ok(Load {
        start_depth: 10,
        midgame_positions,
        midgame_depth,
        playouts,
        environment_games,
        environment_steps,
        time,
    })
}

fn time_jobs(size: BoardSize, cpu: Cpu, load: Load, report: Report) -> Result<()> {
    match size.side() {
        8 => time_each(&Bench::<8, 1> { size, cpu, load }, report),
        10 => time_each(&Bench::<10, 2> { size, cpu, load }, report),
        16 => time_each(&Bench::<16, 4> { size, cpu, load }, report),
        _ => time_each(&Bench::<20, 7> { size, cpu, load }, report),
    }
}

fn time_each<const N: usize, const W: usize>(bench: &Bench<N, W>, report: Report) -> Result<()> {
    let mut time = |job, unit, speeds: Result<Speeds>| {
        report(job, unit, speeds.with_context(|| format!("{job} on {}", bench.size))?)
    };
    time("perft", "leaves", bench.perft())?;
    time("midgame_perft", "leaves", bench.midgame_perft())?;
    time("playouts", "placements", bench.playouts())?;
    time("kept_games", "placements", bench.kept_games())?;
    time("environment", "steps", bench.environment())
}

#[cfg(test)]
#[test]
fn the_baseline_agrees_in_every_job() {
    let small = Load {
        start_depth: 4,
        midgame_positions: 2,
        midgame_depth: 2,
        playouts: 3,
        environment_games: 8,
        environment_steps: 30,
        time: Duration::ZERO,
    };
    for side in SIDES {
        let mut jobs = 0;
        let mut count = |_: &str, _: &str, speeds: Speeds| {
            jobs += usize::from(speeds.ours > 0.0 && speeds.baseline > 0.0);
            Ok(())
        };
        time_jobs(BoardSize::new(side).unwrap(), Cpu::detect(), small, &mut count).unwrap();
        assert_eq!(jobs, 5);
    }
}

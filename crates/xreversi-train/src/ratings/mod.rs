//! Learns the rating arrays with an evolution strategy.
//!
//! Each generation nudges the arrays at random, both ways, lets the two versions play the same
//! opponents from the same starts, and moves towards the one that did better. The opponents are
//! the present arrays, `Greedy` and `Random`: self-play alone never meets the reckless play that
//! wipes out a timid player on a large board. Each size starts from the one below it.

mod parameters;

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xreversi_ai::{Entrant, Greedy, Match, MatchGame, Random, Rated};
use xreversi_core::{BoardSize, Scoring};

use crate::checkpoint;
use parameters::Parameters;

/// The sides that get arrays of their own, and the games that a version plays against each
/// opponent. Short games are cheap and say less.
const PLAN: [(usize, u64); 6] = [(4, 8), (6, 16), (8, 24), (10, 12), (16, 2), (20, 2)];
const NUDGES_PER_GENERATION: u64 = 48;
/// The size of a nudge, and of the largest step, in rating points.
const NUDGE: f64 = 8.0;
const STEP: f64 = 1.0;
const DECAY: f64 = 0.003;

#[derive(clap::Args)]
pub struct Options {
    /// The same seed gives the same arrays, on any number of cores
    #[arg(long, default_value_t = 1995)]
    seed: u64,
    /// Generations for each size
    #[arg(long, default_value_t = 500)]
    generations: u64,
    /// The folder for checkpoints; a run goes on from those that it finds
    #[arg(long, default_value = "target/train")]
    checkpoints: PathBuf,
    /// The Rust source file to write
    #[arg(long, default_value = "crates/xreversi-ai/src/classic/rated/trained.rs")]
    out: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    generation: u64,
    #[serde(alias = "table")]
    parameters: Parameters,
}

pub fn train(options: &Options) -> Result<()> {
    let Options { seed, generations, .. } = *options;
    let mut learned: Vec<(usize, Parameters)> = Vec::new();
    for (side, games) in PLAN {
        let size = BoardSize::new(side)?;
        let path = options.checkpoints.join(format!("ratings-{seed}-{generations}-{side}.json"));
        let parameters =
            learned.last().map(|(_, parameters)| parameters.clone()).unwrap_or_default();
        let mut progress =
            checkpoint::load(&path)?.unwrap_or(Progress { generation: 0, parameters });
        while progress.generation < generations {
            let stream = seed ^ (side as u64) << 56 ^ progress.generation << 32;
            let step = STEP * (1.0 - progress.generation as f64 / generations as f64);
            progress.parameters = improve(&progress.parameters, size, games, stream, step)?;
            progress.generation += 1;
            checkpoint::save(&path, &progress)?;
        }
        let (ratings, contest) =
            (progress.parameters.ratings(size)?, Match::new(generations.min(1000)));
        let contest = contest.seed(!seed).size(size);
        let rated = |seed| Rated::with_ratings(seed, ratings.clone());
        eprintln!("{size} against greedy: {}", contest.run(&rated, &Greedy::new)?);
        eprintln!("{size} against random: {}", contest.run(&rated, &Random::new)?);
        learned.push((side, progress.parameters));
    }
    let source = parameters::source(&learned, seed, generations);
    fs::write(&options.out, source)
        .with_context(|| format!("cannot write {}", options.out.display()))
}

fn improve(
    parameters: &Parameters,
    size: BoardSize,
    games: u64,
    stream: u64,
    step: f64,
) -> Result<Parameters> {
    let present = parameters.ratings(size)?;
    let itself = |seed| Rated::with_ratings(seed, present.clone());
    let trial = |number: u64| -> Result<(Parameters, f64)> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(stream ^ number);
        let nudge = Parameters::nudge(|| if random.random() { 1.0 } else { -1.0 });
        let contest = Match::new(games).size(size);
        let contest = contest.seed(random.random()).threads(1);
        let fitness = |by| fitness(&parameters.plus(&nudge, by), size, &contest, &itself);
        let gain = fitness(NUDGE)? - fitness(-NUDGE)?;
        Ok((nudge, gain))
    };
    let trials: Vec<_> =
        (0..NUDGES_PER_GENERATION).into_par_iter().map(trial).collect::<Result<_>>()?;
    // Dividing by the length of the gains makes the step independent of their scale.
    let length = trials.iter().map(|(_, gain)| gain * gain).sum::<f64>().sqrt().max(1e-9);
    Ok(trials.iter().fold(parameters.decayed(DECAY * step), |sum, (nudge, gain)| {
        sum.plus(nudge, step * gain / length)
    }))
}

fn fitness(
    parameters: &Parameters,
    size: BoardSize,
    contest: &Match,
    itself: &dyn Entrant,
) -> Result<f64> {
    let ratings = parameters.ratings(size)?;
    let version = |seed| Rated::with_ratings(seed, ratings.clone());
    let mut total = 0.0;
    for opponent in [itself, &Greedy::new, &Random::new] {
        contest.run_watching(&version, opponent, |game| {
            total += reward(game);
            ControlFlow::Continue(())
        })?;
    }
    Ok(total)
}

/// From -1 to 1: a softened win or loss, which is less noisy than the result itself.
fn reward(game: &MatchGame) -> f64 {
    let lead = |outcome: xreversi_core::Outcome| {
        outcome.score(game.first_color(), Scoring::EmptiesToWinner)
    };
    let lead = f64::from(game.game().outcome().map_or(0, lead));
    lead / (lead.abs() + game.game().size().squares() as f64 / 6.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_learn_to_beat_random_play() {
        let size = BoardSize::new(6).unwrap();
        let learn =
            |parameters, stream: u64| improve(&parameters, size, 4, stream << 32, STEP).unwrap();
        let ratings = (0..40).fold(Parameters::default(), learn).ratings(size).unwrap();
        let contest = Match::new(400).size(size);
        let rated = |seed| Rated::with_ratings(seed, ratings.clone());
        assert!(contest.run(&rated, &Random::new).unwrap().score() > 0.65);
    }

    #[test]
    fn a_run_goes_on_from_its_checkpoints_to_the_same_arrays() {
        let folder = tempfile::tempdir().unwrap();
        let (checkpoints, out) = (folder.path().join("checkpoints"), folder.path().join("out.rs"));
        let options = Options { seed: 1, generations: 1, checkpoints, out };
        let run = || train(&options).map(|()| fs::read_to_string(&options.out).unwrap());
        let whole = run().unwrap();
        let last = options.checkpoints.join("ratings-1-1-20.json");
        fs::remove_file(&last).unwrap();
        assert_eq!(run().unwrap(), whole);
        fs::write(&last, "{").unwrap();
        assert!(run().unwrap_err().to_string().contains("ratings-1-1-20.json"));
    }
}

//! Learning the evaluation weights: play, label and fit, round after round, and keep the result if
//! it proves the stronger.

mod fit;
mod games;
mod model;
mod play;
mod schedule;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use xreversi_ai::training::{STAGES, Weights, search_with};
use xreversi_ai::{Hypothesis, Limits, Match, Sprt};
use xreversi_core::{BoardSize, S8, S10, S16, S20};

use crate::checkpoint;
use games::Games;
use model::Model;
use schedule::{Round, SIDES};

/// The most games that the test of new weights plays, before it gives them up.
const MOST_TEST_GAMES: u64 = 20_000;
/// The nodes for a move in that test.
const TEST_NODES: u64 = 500;

#[derive(clap::Args)]
pub struct Options {
    /// The sizes to train
    #[arg(long, value_delimiter = ',', default_values_t = SIDES)]
    sizes: Vec<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play these rounds in place of the usual ones. It can be given several times.
    #[arg(long = "round", value_name = "TIMES,GAMES,DEPTH,SOLVED,HORIZON,WINDOW,PASSES,RATE")]
    rounds: Vec<Round>,
    /// Where each round's games and weights are kept, and looked for
    #[arg(long, default_value = "target/train")]
    checkpoints: PathBuf,
    /// The folder of the weights to go on from and to replace. It may be empty.
    #[arg(long, default_value = "crates/xreversi-ai/weights")]
    out: PathBuf,
}

pub fn train(options: &Options) -> Result<()> {
    for &side in &options.sizes {
        ensure!(SIDES.contains(&side), "only the sizes {SIDES:?} have weights of their own");
        Training { options, size: BoardSize::new(side)? }.run()?;
    }
    Ok(())
}

struct Training<'a> {
    options: &'a Options,
    size: BoardSize,
}

impl Training<'_> {
    fn run(&self) -> Result<()> {
        let file = |side: usize| self.options.out.join(format!("{side}.bin"));
        let out = file(self.size.side());
        let champion = match (load(&out)?, schedule::teacher(self.size)) {
            (None, Some(side)) => load(&file(side))?,
            (own, _) => own,
        };
        let blank = || Model::blank().to_weights(self.size, [0; STAGES]).into();
        let champion = champion.unwrap_or_else(blank);
        let rounds = match &self.options.rounds[..] {
            [] => schedule::rounds(self.size)?,
            rounds => rounds.to_vec(),
        };

        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.options.seed);
        let (test_seed, mut learner) = (seeds.random(), champion.clone());
        let each = rounds.iter().flat_map(|round| std::iter::repeat_n(round, round.times));
        for (number, round) in each.enumerate() {
            let (path, seed) = (self.path(number, "bin"), seeds.random());
            learner = match load(&path)? {
                Some(weights) => weights,
                None => {
                    let weights = self.improve(&learner, number, round, seed)?;
                    checkpoint::save_bytes(&path, &weights.to_bytes())?;
                    weights.into()
                }
            };
        }
        if self.is_stronger(&learner, &champion, test_seed)? {
            checkpoint::save_bytes(&out, &learner.to_bytes())?;
        }
        Ok(())
    }

    fn improve(
        &self,
        old: &Arc<Weights>,
        number: usize,
        round: &Round,
        seed: u64,
    ) -> Result<Weights> {
        let size = self.size;
        if !self.path(number, "games").exists() {
            let games = play::play(size, old, round, seed)?;
            checkpoint::save_bytes(&self.path(number, "games"), &games.0)?;
        }
        let load = |number| {
            let path = self.path(number, "games");
            let missing = || format!("the checkpoint {} is missing", path.display());
            checkpoint::load_bytes(&path)?.map(Games).with_context(missing)
        };
        let window = (0..=number).rev().take(round.window).map(load).collect::<Result<Vec<_>>>()?;
        let fitted = match size.side() {
            // A position takes far less memory when its size is fixed.
            8 => fit::fit(S8, &window, old, round, seed),
            10 => fit::fit(S10, &window, old, round, seed),
            16 => fit::fit(S16, &window, old, round, seed),
            20 => fit::fit(S20, &window, old, round, seed),
            _ => fit::fit(size, &window, old, round, seed),
        }?;
        let [before, after] = fitted.errors;
        println!("{size} round {}: held-out error {before:.2} to {after:.2} discs", number + 1);
        Ok(fitted.weights)
    }

    /// Whether an SPRT finds the challenger stronger.
    fn is_stronger(
        &self,
        challenger: &Arc<Weights>,
        champion: &Arc<Weights>,
        seed: u64,
    ) -> Result<bool> {
        let (size, sprt) = (self.size, Sprt::new(0.0, 10.0)?);
        let entrant = |weights: &Arc<Weights>| {
            let weights = weights.clone();
            move |_| search_with(size, weights.clone())
        };
        let contest = Match::new(MOST_TEST_GAMES).size(size).sprt(sprt).seed(seed);
        let contest = contest.limits(Limits::none().with_nodes(TEST_NODES));
        let standing = contest.run(&entrant(challenger), &entrant(champion))?;
        let is_stronger = sprt.verdict(&standing) == Some(Hypothesis::H1);
        println!("{size}: {standing}; {}", if is_stronger { "kept" } else { "dropped" });
        Ok(is_stronger)
    }

    fn path(&self, round: usize, extension: &str) -> PathBuf {
        let (Options { checkpoints, seed, .. }, side) = (self.options, self.size.side());
        checkpoints.join(format!("weights-{side}-seed-{seed}-round-{}.{extension}", round + 1))
    }
}

fn load(path: &Path) -> Result<Option<Arc<Weights>>> {
    let weights = checkpoint::load_bytes(path)?.map(|bytes| Weights::from_bytes(&bytes));
    let weights = weights.transpose().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(weights.map(Arc::new))
}

#[cfg(test)]
#[test]
fn a_run_that_is_stopped_and_resumed_learns_the_same_weights() -> Result<()> {
    let run = |stops: &[usize]| -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        for &times in stops {
            let rounds = vec![format!("{times},500,2,8,12,2,2,0.05").parse()?];
            let (checkpoints, out) = (folder.path().into(), folder.path().join(times.to_string()));
            train(&Options { sizes: vec![6], seed: 3, rounds, checkpoints, out })?;
        }
        // It is written only if it has beaten weights that know nothing.
        Ok(std::fs::read(folder.path().join("2/6.bin"))?)
    };
    assert!(run(&[2])? == run(&[1, 2])?);
    Ok(())
}

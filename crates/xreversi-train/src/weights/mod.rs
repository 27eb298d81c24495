//! Learning the evaluation weights: play, label, fit, and keep the new weights if they win.

mod fit;
mod play;
mod schedule;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use xreversi_ai::training::{WHOLE_BOARD, Weights, search_with};
use xreversi_ai::{Limits, Match, Standing};
use xreversi_core::{BoardSize, S8, S10};

use crate::checkpoint;
use play::Games;
use schedule::{Round, SIDES};

#[derive(clap::Args)]
pub struct Options {
    /// The sizes to train
    #[arg(long, value_delimiter = ',', default_values_t = SIDES)]
    sizes: Vec<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play this percentage of the usual number of games
    #[arg(long, default_value_t = 100)]
    percent: usize,
    /// Stop after this many rounds
    #[arg(long)]
    rounds: Option<usize>,
    /// Where each round's games and weights are kept, and looked for
    #[arg(long, default_value = "target/train")]
    checkpoints: PathBuf,
    /// The folder for the weights
    #[arg(long, default_value = "crates/xreversi-ai/weights")]
    out: PathBuf,
}

pub fn train(options: &Options) -> Result<()> {
    for &side in &options.sizes {
        ensure!(SIDES.contains(&side), "only the sizes {SIDES:?} have weights of their own");
        let weights = Training { options, size: BoardSize::new(side)? }.run()?;
        checkpoint::save_bytes(&options.out.join(format!("{side}.bin")), weights.bytes())?;
    }
    Ok(())
}

struct Training<'a> {
    options: &'a Options,
    size: BoardSize,
}

impl Training<'_> {
    fn run(&self) -> Result<Arc<Weights>> {
        let mut champion = match schedule::learns_from(self.size) {
            Some(size) => Training { size, ..*self }.run()?,
            None => Arc::new(Weights::from_bytes(self.size, Vec::new())),
        };
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.options.seed);
        let rounds = schedule::rounds(self.size).into_iter();
        for (number, mut round) in
            rounds.take(self.options.rounds.unwrap_or(usize::MAX)).enumerate()
        {
            round.games = (round.games * self.options.percent).div_ceil(100);
            let (path, seed) = (self.path(number, "bin"), seeds.random());
            champion = match checkpoint::load_bytes(&path)? {
                Some(bytes) => Arc::new(Weights::from_bytes(self.size, bytes)),
                None => self.improve(champion, number, &round, seed)?,
            };
            checkpoint::save_bytes(&path, champion.bytes())?;
        }
        Ok(champion)
    }

    fn improve(
        &self,
        champion: Arc<Weights>,
        number: usize,
        round: &Round,
        seed: u64,
    ) -> Result<Arc<Weights>> {
        let size = self.size;
        if !self.path(number, "games").exists() {
            let games = Games::play(size, &champion, round, seed)?;
            checkpoint::save_bytes(&self.path(number, "games"), &games.0)?;
        }
        let load = |number| {
            let path = self.path(number, "games");
            let missing = || format!("the checkpoint {} is missing", path.display());
            checkpoint::load_bytes(&path)?.map(Games).with_context(missing)
        };
        let window = (0..=number).rev().take(round.window).map(load).collect::<Result<Vec<_>>>()?;
        let fitted = match size.side() {
            // A small position takes a tenth of the memory when its size is fixed.
            8 => fit::fit(S8, &window, &champion, seed),
            10 => fit::fit(S10, &window, &champion, seed),
            _ => fit::fit(size, &window, &champion, seed),
        };

        let challenger = Arc::new(fitted.weights);
        let standing = self.contest(&challenger, &champion, round, seed)?;
        let is_kept = standing.score() > 0.5;
        let [old, new] =
            fitted.errors.map(|error| error * size.squares() as f64 / f64::from(WHOLE_BOARD));
        println!(
            "{size} round {}: {} games; held-out error {old:.2} to {new:.2} discs; {standing}; {}",
            number + 1,
            round.games,
            if is_kept { "kept" } else { "dropped" },
        );
        Ok(if is_kept { challenger } else { champion })
    }

    /// Both sides look as far ahead as in the round's games, up to four plies.
    fn contest(
        &self,
        challenger: &Arc<Weights>,
        champion: &Arc<Weights>,
        round: &Round,
        seed: u64,
    ) -> Result<Standing> {
        let size = self.size;
        let entrant = |weights: &Arc<Weights>| {
            let weights = weights.clone();
            move |_| search_with(size, weights.clone()).table_megabytes(1)
        };
        let contest = Match::new((round.games as u64 / 20).max(2)).size(size);
        let limits = Limits::none().with_depth(round.depth.min(4));
        Ok(contest.limits(limits).seed(seed).run(&entrant(challenger), &entrant(champion))?)
    }

    fn path(&self, round: usize, extension: &str) -> PathBuf {
        let Options { checkpoints, seed, percent, .. } = self.options;
        let side = self.size.side();
        checkpoints.join(format!(
            "weights-{side}-seed-{seed}-percent-{percent}-round-{}.{extension}",
            round + 1
        ))
    }
}

#[cfg(test)]
#[test]
fn a_run_that_is_stopped_and_resumed_learns_the_same_weights() -> Result<()> {
    let run = |stops: &[usize]| -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        let (checkpoints, out) = (folder.path().join("checkpoints"), folder.path().into());
        let mut options =
            Options { sizes: vec![6], seed: 3, percent: 1, rounds: None, checkpoints, out };
        for &rounds in stops {
            options.rounds = Some(rounds);
            train(&options)?;
        }
        Ok(std::fs::read(folder.path().join("6.bin"))?)
    };
    let weights = run(&[2])?;
    assert!(weights.len() > 5_000, "nothing was learned");
    assert!(weights == run(&[1, 2])?);
    Ok(())
}

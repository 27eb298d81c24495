//! The options that every command takes.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use serde_json::Value;
use xreversi_core::{BoardSize, Color, Cpu, Handicap, Opening};

use crate::output::{self, OutputFailed};

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// A pasted game: moves, a position line, both, or a record in any format
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    pub game: Option<String>,
    /// Only the Nth game of the input, from 1
    #[arg(long, global = true, value_name = "N")]
    pub index: Option<NonZeroUsize>,
    /// The position after N placed discs, instead of the last
    #[arg(long, global = true, value_name = "N")]
    pub ply: Option<usize>,
    /// The board for a new game, or for a transcript that names none: even, from 4 to 26 [default: 8]
    #[arg(long, global = true, value_name = "N")]
    pub size: Option<BoardSize>,
    /// The start when there is no input [default: modern]
    #[arg(long, global = true, value_enum)]
    opening: Option<OpeningName>,
    /// That side must win by N discs, as in black:5
    #[arg(long, global = true, value_name = "COLOUR:N", value_parser = parse_handicap)]
    handicap: Option<Handicap>,
    /// That side wins a tie
    #[arg(long, global = true, value_name = "COLOUR", conflicts_with = "handicap")]
    wins_ties: Option<Color>,
    /// Makes every random choice repeatable [default: drawn, and reported]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The instruction set for perft, playouts and the search [default: the best present]
    #[arg(long, global = true, value_parser = ["portable", "avx2", "avx512", "neon"], ignore_case = true)]
    cpu: Option<String>,
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Report a damaged game and carry on with the rest; the status is still 1
    #[arg(long, global = true)]
    keep_going: bool,
    /// Replace a file although work in it is lost, or resume a match that another engine began
    #[arg(long, global = true)]
    pub force: bool,
    #[arg(skip)]
    failures: AtomicU64,
    #[arg(skip)]
    used_seed: OnceLock<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OpeningName {
    /// The centre is already filled
    Modern,
    /// As in 1888: a toss, then the players fill the centre
    Original,
    /// The 1888 opening, simulated from the seed
    OriginalRandom,
}

fn parse_handicap(text: &str) -> Result<Handicap> {
    let form = || anyhow::anyhow!("write a colour and a number of discs, like black:5");
    let (color, margin) = text.split_once(':').ok_or_else(form)?;
    Ok(Handicap::must_win_by(color.parse()?, margin.parse().map_err(|_| form())?))
}

impl Shared {
    /// The seed given, or one that is drawn when it is first needed.
    pub fn seed(&self) -> u64 {
        let draw = || {
            // Short enough to type again.
            let seed = RandomState::new().hash_one(0) % 1_000_000_000;
            if !self.json {
                output::note(format_args!("seed {seed}"));
            }
            seed
        };
        *self.used_seed.get_or_init(|| self.seed.unwrap_or_else(draw))
    }

    /// Takes this seed rather than draw one, unless one was given.
    pub fn default_seed_to(&self, seed: u64) {
        self.used_seed.get_or_init(|| self.seed.unwrap_or(seed));
    }

    /// Prints a result as text, or as JSON with the seed if one was needed.
    pub fn report(
        &self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        if !self.json {
            return output::print(text());
        }
        let mut object = json();
        if let Some(&seed) = self.used_seed.get() {
            object["seed"] = seed.into();
        }
        output::print(object.to_string())
    }

    /// As [`report`](Self::report), for the game of the input that has this `index`.
    pub fn report_game(
        &self,
        index: usize,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        let indexed = || {
            let mut object = json();
            object["index"] = index.into();
            object
        };
        self.report(indexed, text)
    }

    /// Ends the command with `error`, unless `--keep-going` lets it be reported and passed over.
    /// That is only for faults of the input: if the output fails, there is no going on.
    pub fn fail(&self, error: anyhow::Error) -> Result<()> {
        if !self.keep_going || error.is::<OutputFailed>() {
            return Err(error);
        }
        output::note(format_args!("error: {error:#}"));
        self.failures.fetch_add(1, Relaxed);
        Ok(())
    }

    /// How many errors were passed over.
    pub fn failures(&self) -> u64 {
        self.failures.load(Relaxed)
    }

    /// Whether `--opening` names the start.
    pub fn names_opening(&self) -> bool {
        self.opening.is_some()
    }

    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn cpu(&self) -> Result<Cpu> {
        Ok(self.cpu.as_deref().map_or(Ok(Cpu::detect()), str::parse)?)
    }

    /// `--wins-ties` is the same as a handicap of one disc.
    pub fn handicap(&self) -> Option<Handicap> {
        self.handicap.or(self.wins_ties.map(Handicap::wins_ties))
    }

    pub fn size(&self) -> BoardSize {
        self.size.unwrap_or_default()
    }

    pub fn opening(&self) -> Option<Opening> {
        self.opening.map(|name| match name {
            OpeningName::Modern => Opening::Modern,
            OpeningName::Original => Opening::Original,
            OpeningName::OriginalRandom => Opening::OriginalRandom { seed: self.seed() },
        })
    }
}

//! `xreversi match`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use xreversi_ai::MatchGame;
use xreversi_core::Opening;

use crate::input::Input;
use crate::output::Progress;
use crate::players::{Computer, NAMES};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Match {
    #[arg(value_name = "P", help = format!("The player whose result is reported: {NAMES}"))]
    first: Computer,
    /// Its opponent
    #[arg(value_name = "Q")]
    second: Computer,
    /// Games or positions to start from, a pair of games from each in turn; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many games, in pairs with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Random moves that vary each pair's start [default: 8, or 0 if the input has several games]
    #[arg(long, value_name = "N")]
    random_moves: Option<usize>,
}

impl Match {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let seed = shared.seed();
        let contest = self.prepare(shared)?.seed(seed).threads(shared.threads());
        let (progress, mut played) = (Progress::new(), 0);
        let standing = contest.run_watching(&self.first, &self.second, |game| {
            played += 1;
            progress.set(played as f64 / self.games as f64);
            if let Some(message) = self.describe_forfeit(game) {
                progress.note(format_args!("game {played}: {message}"));
            }
            ControlFlow::Continue(())
        })?;
        drop(progress);

        // JSON has no infinity; serde_json writes it as null.
        let json = || {
            json!({
                "games": standing.games(),
                "wins": standing.wins(),
                "draws": standing.draws(),
                "losses": standing.losses(),
                "forfeits": standing.forfeits(),
                "elo": standing.elo(),
                "elo_low": standing.elo_interval().0,
                "elo_high": standing.elo_interval().1,
            })
        };
        let forfeits = match standing.forfeits() {
            0 => String::new(),
            games => format!(", {games} forfeited"),
        };
        let text = || format!("{} against {}: {standing}{forfeits}", self.first, self.second);
        Ok(shared.report(json, text)?)
    }

    fn prepare(&self, shared: &Shared) -> Result<xreversi_ai::Match> {
        let (input, mut starts) = (Input::new(&self.files, shared), Vec::new());
        input.for_each(|game| {
            // Each pair draws its own placements, rather than all sharing one simulated opening.
            let is_simulated = !input.is_given() && game.opening() != Some(Opening::Modern);
            let start = game.up_to(0).filter(|_| is_simulated).unwrap_or(game);
            if (starts.len() as u64) < self.games.max(2) {
                starts.push(start);
            }
            Ok(())
        })?;
        let random_moves = self.random_moves.or((starts.len() > 1).then_some(0));
        let contest = xreversi_ai::Match::new(self.games).starts(starts);
        Ok(match random_moves {
            Some(moves) => contest.random_moves(moves),
            None => contest,
        })
    }

    fn describe_forfeit(&self, game: &MatchGame) -> Option<String> {
        let forfeit = game.forfeit()?;
        let loser = if forfeit.color() == game.first_plays() { &self.first } else { &self.second };
        Some(format!("{loser} forfeits as {}: {forfeit}", forfeit.color()))
    }
}

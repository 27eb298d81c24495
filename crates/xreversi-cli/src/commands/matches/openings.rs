//! How the games of a match or a tournament open.

use anyhow::Result;
use xreversi_ai::{Match, Standing};
use xreversi_core::Opening;

use crate::input::Input;
use crate::output::note;
use crate::players::Allowance;
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Openings {
    /// Random moves that vary each pair's start [default: 8, or 0 if the input has several games]
    #[arg(long, value_name = "N")]
    random_moves: Option<usize>,
    /// Play only distinct openings that a short search finds even
    #[arg(long)]
    pub balanced: bool,
}

impl Openings {
    /// A seeded match from the first games of the input, up to `most_starts`, or from a new one.
    pub fn contest(
        &self,
        games: u64,
        input: &Input,
        most_starts: u64,
        allowance: &Allowance,
        shared: &Shared,
    ) -> Result<Match> {
        let mut starts = Vec::new();
        input.for_each(|_, record| {
            let game = record.game();
            allowance.check_book(game.size())?;
            // Each pair draws its own placements, rather than all sharing one simulated opening.
            let is_simulated = !input.is_given() && game.opening() != Some(Opening::Modern);
            let start = game.up_to(0).filter(|_| is_simulated).unwrap_or(game);
            // Two at least, since several starts get no random moves.
            if (starts.len() as u64) < most_starts.max(2) {
                starts.push(start);
            }
            Ok(())
        })?;
        let mut contest = Match::new(games).starting_from_each(starts).seed(shared.seed());
        if let Some(moves) = self.random_moves {
            contest = contest.random_moves(moves);
        }
        Ok(if self.balanced { contest.balanced() } else { contest })
    }

    pub fn warn_if_too_few(&self, standing: &Standing) {
        let openings = standing.distinct_openings();
        if self.balanced && openings < standing.games().div_ceil(2) {
            note(format_args!("warning: the balanced openings came round again after {openings}"));
        }
    }
}

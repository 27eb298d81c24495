//! `xreversi tournament`.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use serde_json::json;
use xreversi_ai::{Crosstable, Entrant, MatchGame};
use xreversi_protocol::Computer;

use super::conditions::Conditions;
use super::describe_forfeit;
use super::openings::Openings;
use super::timed::Timed;
use crate::input::Input;
use crate::interrupt;
use crate::output::progress::Progress;
use crate::output::{note, print};
use crate::players::computer;
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Tournament {
    #[arg(value_name = "PLAYER", required = true, num_args = 2.., value_parser = computer)]
    #[arg(help = format!("Two or more of: {}", Computer::names()))]
    players: Vec<Computer>,
    /// How many games for every two players, in pairs with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[command(flatten)]
    openings: Openings,
    #[command(flatten)]
    conditions: Conditions,
}

impl Tournament {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let players: Vec<_> = self.players.iter().collect();
        let (allowance, at_once) = self.conditions.allowance(&players, self.games, shared)?;
        let entrants: Vec<_> = players.iter().map(|it| Timed::new(it, allowance.clone())).collect();
        let entrants: Vec<_> = entrants.iter().map(|entrant| entrant as &dyn Entrant).collect();
        let contest = self.openings.contest(
            self.games,
            &Input::new(&[], shared),
            u64::MAX,
            &allowance,
            shared,
        )?;
        let contest = contest.limits(self.conditions.limits()).threads(at_once);

        let all = self.games as f64 * (players.len() * (players.len() - 1) / 2) as f64;
        let (progress, mut played) = (Progress::new(), 0u64);
        let so_far = Mutex::new(Crosstable::default());
        let so_far = || so_far.lock().unwrap_or_else(PoisonError::into_inner);
        let watch = |pairing: [usize; 2], game: &MatchGame| {
            so_far().add(pairing, game);
            played += 1;
            progress.set(played as f64 / all);
            if let Some(message) = describe_forfeit(pairing.map(|at| players[at]), game) {
                progress.note(format_args!("game {played}: {message}"));
            }
            ControlFlow::Continue(())
        };
        let report_so_far = || {
            // While this is held no game counts, such as one lost by an engine that we kill.
            let table = so_far();
            progress.clear();
            let played: u64 = table.pairings().map(|(_, standing)| standing.games()).sum();
            note(format_args!("interrupted after {played} of {all} games"));
            let _ = self.report(&table, shared);
            table
        };
        let play = || xreversi_ai::Tournament::new(contest).run_watching(&entrants, watch);
        let table = interrupt::reporting(play, report_so_far)?;
        drop(progress);

        if let Some((_, standing)) = table.pairings().next() {
            self.openings.warn_if_too_few(standing);
        }
        self.report(&table, shared)
    }

    /// As JSON in the order given, or as text with each pairing and then the strongest first.
    fn report(&self, table: &Crosstable, shared: &Shared) -> Result<()> {
        let mut ratings = table.ratings();
        if !shared.json {
            for (pairing, standing) in table.pairings() {
                let [first, second] = pairing.map(|at| &self.players[at]);
                print(format!("{first} against {second}: {standing}"))?;
            }
            print(format!(
                "\n{:>5}  {:^14}  {:>7}  {:>6}  Player",
                "Elo", "95%", "Games", "Score"
            ))?;
            ratings.sort_by(|one, other| other.elo().total_cmp(&one.elo()));
        }
        for rating in ratings {
            let (player, games) = (&self.players[rating.entrant()], rating.games());
            let (elo, (low, high)) = (rating.elo(), rating.elo_interval());
            let json = || {
                let own =
                    table.pairings().filter(|(pairing, _)| pairing.contains(&rating.entrant()));
                json!({
                    "player": player.to_string(),
                    "games": games,
                    "elo": elo,
                    "elo_low": low,
                    "elo_high": high,
                    "repeated_pairs": own.map(|(_, it)| it.repeated_pairs()).sum::<u64>(),
                })
            };
            let percent = 100.0 * rating.score();
            let text = || {
                format!(
                    "{elo:>+5.0}  {low:>+5.0} to {high:>+5.0}  {games:>7}  {percent:>5.1}%  {player}"
                )
            };
            shared.report(json, text)?;
        }
        Ok(())
    }
}

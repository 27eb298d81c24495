//! `xreversi explore`.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use xreversi_ai::opening_name;
use xreversi_core::{Color, Game, Position};
use xreversi_formats::{Explorer, MoveStats, Summary};

use super::show;
use crate::input::{FILES, Input, copy_pipes};
use crate::output::progress::Progress;
use crate::output::{grouped, print};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Explore {
    #[arg(value_name = "FILE", help = FILES, required = true)]
    files: Vec<PathBuf>,
    /// List the games that reach the position, instead of their moves
    #[arg(long)]
    list: bool,
    /// Only the games that have all these words in their players, event, place or year
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
}

impl Explore {
    pub fn run(self, shared: &Shared) -> Result<()> {
        // The position may be that of a game in the files, which are then read twice.
        let picks_own = shared.game.is_none() && (shared.index.is_some() || shared.ply.is_some());
        let (own, copies) = if picks_own {
            (&self.files[..], copy_pipes(&self.files)?)
        } else {
            (&[][..], Vec::new())
        };
        let mut search =
            position(own, &copies, shared)?.map(|position| (position, Explorer::new(position)));
        let (progress, mut games) = (Progress::counter(), 0);
        Input::new(&self.files, shared).through(&copies).files_as_they_are().for_each(
            |index, record| {
                let summary = || Summary::new(index, &record);
                if self.find.as_ref().is_some_and(|query| !summary().matches(query)) {
                    return Ok(());
                }
                let start = || Game::new(record.game().size(), Default::default()).position();
                let (_, explorer) = search.get_or_insert_with(|| (start(), Explorer::new(start())));
                explorer.add(index, &record);
                games += 1;
                progress.count(games);
                match self.list && explorer.games().last() == Some(&index) {
                    true => progress.around(|| show::report_line(index, &record, shared)),
                    false => Ok(()),
                }
            },
        )?;
        drop(progress);
        let none = || (Game::default().position(), Explorer::new(Game::default().position()));
        let (position, explorer) = search.unwrap_or_else(none);
        if self.list { Ok(()) } else { report(&position, &explorer, games, shared) }
    }
}

/// That of `--game`, or of the game in the `files` that `--index` and `--ply` pick. `None` is the
/// start, on the board of the first game.
fn position(
    files: &[PathBuf],
    copies: &[Option<File>],
    shared: &Shared,
) -> Result<Option<Position>> {
    let input = Input::new(files, shared).through(copies);
    if !input.is_given() && shared.size.is_none() && !shared.names_opening() {
        return Ok(None);
    }
    Ok(Some(input.single()?.game().position()))
}

fn report(position: &Position, explorer: &Explorer, games: u64, shared: &Shared) -> Result<()> {
    let (moves, mover) = (explorer.moves(), position.to_move());
    if !shared.json {
        let name = opening_name(*position).map(|name| format!("{name}. ")).unwrap_or_default();
        let [found, all] = [explorer.games().len() as u64, games].map(grouped);
        print(format!("{name}Reached in {found} of {all} games."))?;
    }
    if !shared.json && !moves.is_empty() {
        print(format!("move    games    black    draws    white  {mover}'s score"))?;
    }
    moves.iter().try_for_each(|stats| {
        let json = || {
            json!({
                "move": stats.played.to_string(),
                "games": stats.games,
                "black_wins": stats.black_wins,
                "white_wins": stats.white_wins,
                "draws": stats.draws,
            })
        };
        shared.report(json, || row(stats, mover))
    })
}

fn row(stats: &MoveStats, mover: Color) -> String {
    let counts = [stats.games, stats.black_wins, stats.draws, stats.white_wins];
    let counts = counts.map(|count| format!("{:>9}", grouped(count as u64).to_string())).concat();
    let score = stats.score(mover).map(|score| format!("{:>14.1}%", 100.0 * score));
    format!("{:<4}{counts}{}", stats.played.to_string(), score.unwrap_or_default())
}

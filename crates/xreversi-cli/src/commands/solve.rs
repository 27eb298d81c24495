//! `xreversi solve`.

use std::cmp::Ordering;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use xreversi_ai::{Choice, Goal, Limits, Search, Solution};
use xreversi_core::Game;

use crate::choices::{describe, line, number};
use crate::input::{FILES, Input};
use crate::interrupt;
use crate::output::grouped;
use crate::output::progress::Progress;
use crate::players::TableSize;
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Solve {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// Prove only a win, a draw or a loss, which is quicker
    #[arg(long)]
    wld: bool,
    /// Give up on a position after this long, as in 30s, and say how far it got
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    table: TableSize,
}

impl Solve {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let search = Search::new().threads(shared.threads()).cpu(shared.cpu()?);
        let mut search = search.table_megabytes(self.table.megabytes);
        let goal = if self.wld { Goal::Winner } else { Goal::Score };
        Input::new(&self.files, shared).for_each(|index, record| {
            let game = record.game();
            let (began, progress) = (Instant::now(), Progress::thinking());
            let solution = interrupt::stopping(|stop| {
                let limits =
                    self.time.map_or(Limits::none(), |time| Limits::none().with_time(time));
                let watch = &mut |so_far: &Choice| progress.say(|| describe(so_far));
                search.solve_watching(&game, goal, &limits.with_stop(stop), watch)
            });
            let seconds = began.elapsed().as_secs_f64();
            drop(progress);
            let json = || {
                json!({
                    "move": solution.best_move().map(|m| m.to_string()),
                    "score": solution.score(),
                    "exact": solution.score().is_some(),
                    "result": solution.result().map(result_name),
                    "at_least": solution.bounds().start(),
                    "at_most": solution.bounds().end(),
                    "estimate": solution.choice().and_then(Choice::score).map(number),
                    "line": solution.choice().map(line).unwrap_or_default(),
                    "nodes": solution.nodes(),
                    "seconds": seconds,
                })
            };
            let printed = shared.report_game(index, json, || to_text(&game, &solution, seconds));
            interrupt::exit_if_interrupted();
            printed
        })
    }
}

fn result_name(result: Ordering) -> &'static str {
    match result {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

fn to_text(game: &Game, solution: &Solution, seconds: f64) -> String {
    let (color, score) = (game.position().to_move(), solution.score());
    let Some(choice) = solution.choice() else {
        let outcome = game.outcome().map(|outcome| outcome.to_string()).unwrap_or_default();
        return format!("game over: {outcome}; {:+} for {color}", score.unwrap_or(0));
    };
    let finding = match (score, solution.result().map(result_name)) {
        (Some(score), Some(result)) => format!("{score:+}, a {result} for {color}"),
        (None, Some(result)) => format!("gives a {result} for {color}"),
        (_, None) => {
            let (estimate, depth) = (choice.score().unwrap_or(0.0) + 0.0, choice.depth());
            format!("is not solved; about {estimate:+} for {color} at depth {depth}")
        }
    };
    let (nodes, line) = (grouped(solution.nodes()), line(choice).join(" "));
    format!("{} {finding} ({nodes} nodes in {seconds:.2} s: {line})", choice.best_move())
}

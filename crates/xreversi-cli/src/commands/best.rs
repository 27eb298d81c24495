//! `xreversi best`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use xreversi_ai::Choice;
use xreversi_protocol::Computer;

use crate::choices::{describe, to_json, to_text};
use crate::input::{FILES, Input};
use crate::output::progress::Progress;
use crate::players::{Thinking, computer};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Best {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "search", value_parser = computer)]
    #[arg(help = format!("Who chooses: {}", Computer::names()))]
    player: Computer,
    /// Score every legal move, the best first
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    thinking: Thinking,
}

impl Best {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (allowance, limits) = (self.thinking.allowance(shared)?, self.thinking.limits());
        let mut player = allowance.start_alone(&self.player, shared)?;
        Input::new(&self.files, shared).for_each(|index, record| {
            let game = record.game();
            allowance.check_book(game.size())?;
            let (began, progress) = (Instant::now(), Progress::thinking());
            let watch = &mut |so_far: &Choice| progress.say(|| describe(so_far));
            let choices = match game.to_move() {
                None => Vec::new(),
                Some(_) if self.all => player.rank_watching(&game, &limits, watch)?,
                Some(_) => vec![player.choose_watching(&game, &limits, watch)?],
            };
            let seconds = began.elapsed().as_secs_f64();
            drop(progress);
            let json = || {
                let mut object = to_json(choices.first());
                object["nodes"] = choices.iter().map(Choice::nodes).sum::<u64>().into();
                object["seconds"] = seconds.into();
                if self.all {
                    object["moves"] = choices.iter().map(|choice| to_json(Some(choice))).collect();
                }
                object
            };
            let text = || match game.outcome() {
                Some(outcome) => format!("game over: {outcome}"),
                None if !self.all && choices[0].depth() > 0 => describe(&choices[0]),
                None => choices.iter().map(to_text).collect::<Vec<_>>().join(", "),
            };
            shared.report_game(index, json, text)
        })
    }
}

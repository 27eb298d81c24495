//! `xreversi best`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};
use xreversi_ai::Choice;
use xreversi_formats::Record;

use crate::input::Input;
use crate::players::{Computer, NAMES, Thinking};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Best {
    #[arg(value_name = "FILE", help = super::FILES)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "rated", help = format!("Who chooses: {NAMES}"))]
    player: Computer,
    /// Score every legal move, the best first
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    thinking: Thinking,
}

impl Best {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (mut player, limits) =
            (self.player.start(&self.thinking, shared.seed())?, self.thinking.limits());
        Input::new(&self.files, shared).for_each(|Record { game, .. }| {
            let began = Instant::now();
            let choices = match game.to_move() {
                None => Vec::new(),
                Some(_) if self.all => player.rank(&game, &limits)?,
                Some(_) => vec![player.choose(&game, &limits)?],
            };
            let seconds = began.elapsed().as_secs_f64();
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
                None => choices.iter().map(to_text).collect::<Vec<_>>().join(", "),
            };
            shared.report(json, text)
        })
    }
}

fn to_json(choice: Option<&Choice>) -> Value {
    // A whole score is written without a point, so that strict readers can take it as an integer.
    let number = |score: f64| if score.fract() == 0.0 { json!(score as i64) } else { json!(score) };
    json!({
        "move": choice.map(|choice| choice.best_move().to_string()),
        "score": choice.and_then(Choice::score).map(number),
        "exact": choice.is_some_and(Choice::is_exact),
    })
}

fn to_text(choice: &Choice) -> String {
    let exact = if choice.is_exact() { " exact" } else { "" };
    let score = choice.score().map_or(String::new(), |score| format!(" {score:+}{exact}"));
    format!("{}{score}", choice.best_move())
}

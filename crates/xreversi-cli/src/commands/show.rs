//! `xreversi show`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use xreversi_core::{Color, Game};
use xreversi_formats::{Record, printable};

use crate::input::{FILES, Input};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Show {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
}

impl Show {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let mut gap = "";
        Input::new(&self.files, shared).for_each(|index, record| {
            let (game, details) = (&record.game, details(&record));
            let json = || {
                let mut object = to_json(game);
                details.iter().for_each(|(key, _, text)| object[key] = text.as_str().into());
                object
            };
            let text = || {
                let header: String =
                    details.iter().map(|(_, label, text)| format!("{label}: {text}\n")).collect();
                format!("{gap}{header}{}\nPosition: {}", to_text(game), game.position())
            };
            shared.report_game(index, json, text)?;
            gap = "\n";
            Ok(())
        })
    }
}

/// The JSON key, the label and the text of whatever the record says about the game.
fn details(record: &Record) -> Vec<(&'static str, &'static str, String)> {
    let result = record.result.map(|result| result.to_string());
    let all = [
        ("black_player", "Black", &record.black),
        ("white_player", "White", &record.white),
        ("event", "Event", &record.event),
        ("place", "Place", &record.place),
        ("date", "Date", &record.date),
        ("result", "Recorded result", &result),
    ];
    all.into_iter()
        .filter_map(|(key, label, text)| Some((key, label, printable(text.as_ref()?).into())))
        .collect()
}

pub fn to_json(game: &Game) -> Value {
    let (position, outcome) = (game.position(), game.outcome());
    json!({
        "size": game.size().side(),
        "position": position.to_string(),
        "to_move": game.to_move().map(|color| color.to_string()),
        "legal": legal_names(game),
        "placements": game.placements(),
        "black": position.count(Color::Black),
        "white": position.count(Color::White),
        "over": outcome.is_some(),
        "winner": outcome.and_then(|outcome| outcome.winner()).map(|color| color.to_string()),
    })
}

/// The board, the discs, and whose move it is or who won.
pub fn to_text(game: &Game) -> String {
    let position = game.position();
    let [black, white] = Color::ALL.map(|color| position.count(color));
    let handicap = game.handicap().map_or(String::new(), |handicap| format!("; {handicap}"));
    let state = match game.outcome() {
        Some(outcome) => format!("Game over: {outcome}"),
        None if position.must_pass() => format!("To move: {}, who must pass", position.to_move()),
        None => format!("To move: {} ({})", position.to_move(), legal_names(game).join(" ")),
    };
    format!(
        "{}\nDiscs: black (X) {black}, white (O) {white}{handicap}\n{state}",
        position.diagram()
    )
}

fn legal_names(game: &Game) -> Vec<String> {
    game.position().legal_squares().iter().map(|square| square.to_string()).collect()
}

//! `xreversi show`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xreversi_ai::opening_name;
use xreversi_core::{Color, Game};
use xreversi_formats::{Drawing, Record, Summary, printable};

use crate::input::{FILES, Input};
use crate::output::destination::Destination;
use crate::shared::Shared;
use crate::sink::file_named;
use crate::symmetry::Turning;

#[derive(clap::Args)]
pub struct Show {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// One numbered line for each game
    #[arg(long)]
    list: bool,
    /// Only the games that have all these words in their players, event, place or year
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
    /// Also draw the one game's board in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["list", "find"])]
    svg: Option<PathBuf>,
    /// Number the discs of that drawing in the order of their moves
    #[arg(long, requires = "svg")]
    numbers: bool,
    #[command(flatten)]
    turning: Turning,
}

impl Show {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (input, mut gap) =
            (Input::new(&self.files, shared).symmetry(self.turning.symmetry), "");
        let mut show = |index, record: Record| {
            if self.find.as_ref().is_some_and(|it| !Summary::new(index, &record).matches(it)) {
                return Ok(());
            } else if self.list {
                return report_line(index, &record, shared);
            }
            let text = || {
                let line = |(_, label, text)| format!("{label}: {text}\n");
                let header: String = details(&record).into_iter().map(line).collect();
                let (board, position) = (to_text(&record.game()), record.game().position());
                format!("{gap}{header}{board}\nPosition: {position}")
            };
            shared.report_game(index, || record_to_json(&record), text)?;
            gap = "\n";
            Ok(())
        };
        let Some(out) = &self.svg else { return input.for_each(show) };
        let (path, record) = (file_named(Some(out)), input.single()?);
        ensure!(
            path.is_some() || !shared.json,
            "--json needs --svg FILE, since the drawing is not JSON"
        );
        input.protect(path)?;
        let mut svg = path.map_or_else(
            || Ok(Destination::stdout()),
            |path| Destination::open(path, shared.force),
        )?;
        svg.write(format!("{}\n", Drawing::of_record(&record).numbers(self.numbers)).as_bytes())?;
        svg.commit()?;
        path.map_or(Ok(()), |_| show(shared.index.map_or(1, usize::from), record))
    }
}

/// Prints a game as one line of a list.
pub fn report_line(index: usize, record: &Record, shared: &Shared) -> Result<()> {
    let text = || {
        let summary = Summary::new(index, record);
        let [black, white, event] = [&summary.black, &summary.white, &summary.event]
            .map(|text| printable(text.as_deref().unwrap_or_default()));
        let year = summary.year.map(|year| year.to_string()).unwrap_or_default();
        let line = match [&black, &white, &event].iter().all(|text| text.is_empty()) {
            true => format!("{:<9}  {:.60}", summary.score(), record.game().to_string()),
            false => format!("{black:<20} {white:<20} {:<9}  {year:<4}  {event}", summary.score()),
        };
        format!("{index:>6}  {line}").trim_end().into()
    };
    shared.report_game(index, || record_to_json(record), text)
}

fn record_to_json(record: &Record) -> Value {
    let mut object = to_json(&record.game());
    details(record).into_iter().for_each(|(key, _, text)| object[key] = text.into());
    object
}

/// The JSON key, the label and the text of whatever the record says about the game.
fn details(record: &Record) -> Vec<(&'static str, &'static str, String)> {
    let result = record.recorded_result().map(|result| result.to_string());
    let opening = opening_name(record.game().position()).map(String::from);
    let all = [
        ("black_player", "Black", &record.black),
        ("white_player", "White", &record.white),
        ("event", "Event", &record.event),
        ("place", "Place", &record.place),
        ("date", "Date", &record.date),
        ("result", "Recorded result", &result),
        ("opening", "Opening", &opening),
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

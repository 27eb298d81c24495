//! The game as it was played on the DECsystem-10, about 1983.

mod display;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::crossterm::terminal;
use xreversi_core::Square;
use xreversi_formats::Record;

use crate::table::{Action, Table};
use display::Display;

const HELP: &str = "Type ROW letter and COLUMN number, or HINT, UNDO, REDO, NEW, QUIT.";
/// In bytes, as for a terminal's own line editor.
const LONGEST_ANSWER: usize = 4096;

/// The terminal stays in its usual mode, and echoes and edits the line itself.
pub(crate) fn run(mut table: Table) -> io::Result<Record> {
    let (mut out, mut display, mut now) = (io::stdout(), Display::default(), Duration::ZERO);
    let is_watched = out.is_terminal();
    if table.has_person() && table.message().is_empty() {
        table.say(HELP);
    }
    loop {
        let due = table.advance(now);
        let is_waiting =
            table.asking().is_some() || table.awaits_person() || table.game().to_move().is_none();
        let window = terminal::size().ok().filter(|&(columns, _)| is_watched && columns > 0);
        let prompt = if is_waiting { prompt(&table) } else { String::new() };
        out.write_all(display.update(&table, &prompt, window.unwrap_or((80, 24)))?.as_bytes())?;
        out.flush()?;

        if let Some(job) = table.take_job() {
            job.run(|report| table.hear(report));
        } else if is_waiting {
            if !table.has_person() && table.asking().is_none() || listen(&mut table)?.is_break() {
                break;
            }
        } else if let Some(due) = due {
            std::thread::sleep(if is_watched { due.saturating_sub(now) } else { Duration::ZERO });
            now = due;
        } else {
            // The computer has failed, and there is no menu to choose another from.
            break;
        }
    }
    out.write_all(display.leave().as_bytes())?;
    out.flush()?;
    Ok(table.into_record())
}

fn prompt(table: &Table) -> String {
    match (table.asking(), table.game().to_move()) {
        (Some(asking), _) if asking.answers.len() == 1 => "Press Return. ".into(),
        (Some(asking), _) => format!("{}? ", asking.answers.join(" or ").to_uppercase()),
        (None, Some(color)) => {
            format!("{}: ROW letter, COLUMN number (like B5)? ", table.voice().color(color))
        }
        (None, None) if table.has_person() => "NEW, UNDO or QUIT? ".into(),
        (None, None) => String::new(),
    }
}

/// Reads a line, and acts on it.
fn listen(table: &mut Table) -> io::Result<ControlFlow<()>> {
    let mut line = Vec::new();
    let length = io::stdin().lock().take(LONGEST_ANSWER as u64 + 1).read_until(b'\n', &mut line)?;
    if length > LONGEST_ANSWER && !line.ends_with(b"\n") {
        io::stdin().lock().skip_until(b'\n')?;
        table.say(format!("The line is longer than the limit of {LONGEST_ANSWER} bytes."));
        return Ok(ControlFlow::Continue(()));
    }
    let word = String::from_utf8_lossy(&line)
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric() && c != '?', "");
    if length == 0 || word == "quit" || word == "q" {
        return Ok(ControlFlow::Break(()));
    }
    let action = match (table.asking(), word.as_str()) {
        (Some(asking), _) if asking.answers.len() == 1 => Some(Action::Answer(0)),
        (Some(asking), _) => {
            let starts = |answer: &&str| {
                !word.is_empty() && answer.to_lowercase().replace(' ', "").starts_with(&word)
            };
            asking.answers.iter().position(starts).map(Action::Answer)
        }
        (None, "hint" | "h") => Some(Action::Hint),
        (None, "undo" | "u") => Some(Action::Undo),
        (None, "redo" | "r") => Some(Action::Redo),
        (None, "new" | "n") => Some(Action::NewGame),
        (None, _) => {
            word.parse::<Square>().ok().map(|typed| Action::Place(table.voice().read(typed)))
        }
    };
    match action {
        Some(action) if table.is_enabled(&action) => table.act(action),
        Some(_) => table.say(format!("There is nothing to {word} now.")),
        None => table.say(HELP),
    }
    Ok(ControlFlow::Continue(()))
}

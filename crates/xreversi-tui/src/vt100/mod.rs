//! The game as it was played on the DECsystem-10, about 1983.

mod display;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::crossterm::terminal;
use xreversi_core::Square;
use xreversi_formats::Record;
use xreversi_session::messages::Vocabulary;
use xreversi_session::{Action, PlayAction};

use crate::answer::read_answer;
use crate::host::Host;
use display::Display;

const HELP: &str = "Type ROW letter and COLUMN number, or HINT, UNDO, REDO, RESIGN, NEW, QUIT.";

/// The terminal stays in its usual mode, and echoes and edits the line itself.
pub(crate) fn run(mut host: Host) -> io::Result<Record> {
    let (mut out, mut display, mut now) = (io::stdout(), Display::default(), Duration::ZERO);
    let is_watched = out.is_terminal();
    if host.session().has_person() && host.message().is_empty() {
        host.say(HELP);
    }
    loop {
        let due = host.drive(|session| session.advance(now));
        let is_waiting =
            host.dialog().is_some() || host.session().awaits_person() || host.session().is_over();
        let window = terminal::size().ok().filter(|&(columns, _)| is_watched && columns > 0);
        let prompt = if is_waiting { prompt(&host) } else { String::new() };
        out.write_all(display.update(&host, &prompt, window.unwrap_or((80, 24)))?.as_bytes())?;
        out.flush()?;

        if let Some(job) = host.take_job() {
            job.run(|report| host.drive(|session| session.report(report)));
        } else if is_waiting {
            if !host.session().has_person() && host.dialog().is_none()
                || listen(&mut host)?.is_break()
            {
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
    Ok(host.into_record())
}

fn prompt(host: &Host) -> String {
    match (host.dialog(), host.session().game().to_move().filter(|_| !host.session().is_over())) {
        (Some(dialog), _) if dialog.answers.len() == 1 => "Press Return. ".into(),
        (Some(dialog), _) => format!("{}? ", dialog.answers.join(" or ").to_uppercase()),
        (None, Some(color)) => {
            format!("{}: ROW letter, COLUMN number (like B5)? ", host.vocabulary().color(color))
        }
        (None, None) if host.session().has_person() => "NEW, UNDO or QUIT? ".into(),
        (None, None) => String::new(),
    }
}

/// Reads a line, and acts on it.
fn listen(host: &mut Host) -> io::Result<ControlFlow<()>> {
    let line = match read_answer()? {
        Ok(line) => line,
        Err(refusal) => {
            host.say(refusal);
            return Ok(ControlFlow::Continue(()));
        }
    };
    let word = line.replace(|c: char| !c.is_alphanumeric() && c != '?', "");
    if line.is_empty() || word == "quit" || word == "q" {
        return Ok(ControlFlow::Break(()));
    }
    match host.dialog() {
        Some(dialog) => match answer_named(&word, dialog.answers) {
            Some(answer) => host.answer(answer),
            None => host.say(HELP),
        },
        None => match action_named(&word, host.vocabulary()) {
            Some(action) if host.session().is_enabled(&action) => host.act(action),
            Some(_) => host.say(format!("There is nothing to {word} now.")),
            None => host.say(HELP),
        },
    }
    Ok(ControlFlow::Continue(()))
}

/// Any start of an answer will do, and anything at all for the only one.
fn answer_named(word: &str, answers: &[&str]) -> Option<usize> {
    let is_meant = |answer: &&str| {
        answers.len() == 1
            || !word.is_empty() && answer.to_lowercase().replace(' ', "").starts_with(word)
    };
    answers.iter().position(is_meant)
}

fn action_named(word: &str, words: Vocabulary) -> Option<Action> {
    Some(match word {
        "hint" | "h" => Action::Hint,
        "undo" | "u" => Action::Undo,
        "redo" | "r" => Action::Redo,
        "resign" => PlayAction::Resign.into(),
        "new" | "n" => PlayAction::NewGame.into(),
        _ => Action::Play(words.read(word.parse::<Square>().ok()?).into()),
    })
}

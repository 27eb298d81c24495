//! What the person is asked or told, while the game waits.

use std::path::PathBuf;

use xreversi_core::{Election, Seat, Toss};
use xreversi_formats::printable;

use super::{Action, Table};
use crate::settings::Settings;

pub(crate) enum Question {
    /// A title and a text.
    Notice(&'static str, String),
    /// Whether to go on with the saved game, or else start one with these settings.
    Resume(Box<Settings>),
    /// Whether to give up the game in progress for this.
    Abandon(Action),
    Overwrite(PathBuf),
    Elect(Seat),
}

/// A question in words.
pub(crate) struct Asking {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) answers: &'static [&'static str],
    /// Whether the last answer is a safe way out.
    pub(crate) can_cancel: bool,
}

impl Table {
    pub(crate) fn asking(&self) -> Option<Asking> {
        let game = self.game();
        let (title, text, answers, can_cancel): (_, _, &[_], _) = match self.questions.front()? {
            Question::Notice(title, text) => (*title, text.clone(), &["OK"], true),
            Question::Resume(_) => {
                let (size, moves) = (game.size(), game.placements());
                let text = format!(
                    "Your last game, on {size}, stopped after move {moves}. Go on with it?"
                );
                ("Welcome back", text, &["Go on", "New game"], false)
            }
            Question::Abandon(_) => (
                "Leave this game?",
                "This game is not finished. Give it up?".into(),
                &["Yes", "No"],
                true,
            ),
            Question::Overwrite(path) => (
                "Replace the file?",
                format!("{} exists. Replace it?", path.display()),
                &["Yes", "No"],
                true,
            ),
            Question::Elect(winner) => {
                let text = format!(
                    "A disc is tossed. {} won, and may go first, as {}, or second. The first four \
                     moves fill the centre.",
                    self.name_of_seat(*winner as usize),
                    self.voice().color(xreversi_core::Color::Black),
                );
                ("The toss", text, &["First", "Second"], false)
            }
        };
        Some(Asking { title, text: printable(&text).into(), answers, can_cancel })
    }

    pub(super) fn answer(&mut self, answer: usize) {
        match (self.questions.pop_front(), answer) {
            (Some(Question::Resume(_)), 0) => self.is_paused = false,
            (Some(Question::Resume(settings)), _) => {
                self.settings = *settings;
                self.new_game();
            }
            (Some(Question::Abandon(action)), 0) => self.perform(action),
            (Some(Question::Overwrite(path)), 0) => self.save_as(&path),
            (Some(Question::Elect(winner)), _) => {
                let election = if answer == 0 { Election::First } else { Election::Second };
                self.take_seats(Some(Toss::new(winner, election)));
            }
            _ => {}
        }
    }

    pub(super) fn tell_troubles(&mut self) {
        for trouble in self.store.troubles.drain(..).rev() {
            self.questions.push_front(Question::Notice("Saved files", trouble));
        }
    }
}

//! What the person is asked or told, while the game waits.

use std::path::PathBuf;

use xreversi_core::Election;
use xreversi_files::{Keep, Loss};
use xreversi_formats::printable;
use xreversi_session::{Action, Mode, PlayAction, Question};

use super::Host;

/// A dialog of the terminal's own, which comes before any question of the session's.
pub(super) enum Notice {
    /// A title and a text.
    Text(&'static str, String),
    /// Whether to save over this file, and what that would lose.
    Overwrite { path: PathBuf, what: Saving, loss: Option<Loss> },
}

/// What is to be written to a file that the person names.
#[derive(Clone, Copy)]
pub(crate) enum Saving {
    Game,
    /// All of My games.
    Backup,
}

/// A notice or a question, in words.
pub(crate) struct Dialog {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) answers: &'static [&'static str],
    /// Whether the last answer is a safe way out.
    pub(crate) can_cancel: bool,
}

impl Dialog {
    fn new(title: &'static str, text: &str, answers: &'static [&'static str]) -> Self {
        let can_cancel = matches!(answers, ["OK"] | [.., "No"]);
        Self { title, text: printable(text).into(), answers, can_cancel }
    }
}

impl Host {
    pub(crate) fn dialog(&self) -> Option<Dialog> {
        Some(match self.notices.front() {
            Some(Notice::Text(title, text)) => Dialog::new(title, text, &["OK"]),
            Some(Notice::Overwrite { path, loss, .. }) => {
                let loss = loss.as_ref().map(|loss| format!(" That would lose {loss}."));
                let text =
                    format!("{} exists. Replace it?{}", path.display(), loss.unwrap_or_default());
                Dialog::new("Replace the file?", &text, &["Yes", "No"])
            }
            None => self.question_in_words(self.session.question()?),
        })
    }

    fn question_in_words(&self, question: Question) -> Dialog {
        match question {
            Question::Resume => {
                let (game, is_annotated) =
                    (self.session.game(), self.session.record().is_annotated());
                let state = match game.placements() {
                    _ if self.session.mode() == Mode::Editor => "was left in the editor".into(),
                    _ if is_annotated => "has variations or comments".into(),
                    _ if self.session.mode() == Mode::Study => "was being studied".into(),
                    0 if game.undone().is_empty() => "was set up, but not begun".into(),
                    0 => "was taken back to its start, and can be redone".into(),
                    moves => format!("stopped after move {moves}"),
                };
                let text = format!("Your last game, on {}, {state}. Go on with it?", game.size());
                Dialog::new("Welcome back", &text, &["Go on", "New game"])
            }
            Question::Elect(winner) => {
                Dialog::new("The toss", &self.english().election(winner), &["First", "Second"])
            }
            Question::Resign(color) => {
                Dialog::new("Resign?", &self.english().resignation(color), &["Yes", "No"])
            }
            _ => {
                let why = match self.session.record().is_annotated() {
                    true => "This game has variations or comments.",
                    false => "This game is not finished.",
                };
                let fate = if self.keeps_games() {
                    "It stays under My games."
                } else {
                    "It is not saved."
                };
                Dialog::new("Leave this game?", &format!("{why} {fate}"), &["Yes", "No"])
            }
        }
    }

    /// Takes the answer with this place among those of the dialog.
    pub(crate) fn answer(&mut self, answer: usize) {
        let is_first = answer == 0;
        match (self.notices.pop_front(), self.session.question()) {
            (Some(Notice::Overwrite { path, what, .. }), _) if is_first => {
                self.save_as(&path, what, Keep::Nothing)
            }
            (Some(_), _) | (None, None) => {}
            (None, Some(Question::Elect(_))) => {
                self.act(PlayAction::Elect(if is_first {
                    Election::First
                } else {
                    Election::Second
                }));
            }
            (None, Some(_)) => self.act(Action::Answer(is_first)),
        }
        self.session.set_held(!self.notices.is_empty());
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        self.notices.push_back(notice);
        self.session.set_held(true);
    }
}

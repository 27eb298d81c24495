//! What the person is asked or told, while the game waits.

use std::path::PathBuf;

use xreversi_core::Election;
use xreversi_files::{Keep, Loss};
use xreversi_formats::printable;
use xreversi_session::messages::Message;
use xreversi_session::{Action, PlayAction, Question};

use super::Host;

/// A dialog of the terminal's own, which comes before any question of the session's.
pub(super) enum Notice {
    /// A title and a text.
    Text(&'static str, String),
    /// A title and a text from the session's catalogue.
    Message(Message, Message),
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
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) answers: &'static [&'static str],
    /// Whether the last answer is a safe way out.
    pub(crate) can_cancel: bool,
}

impl Dialog {
    fn new(title: impl ToString, text: &str, answers: &'static [&'static str]) -> Self {
        let can_cancel = matches!(answers, ["OK"] | [.., "No"]);
        Self { title: title.to_string(), text: printable(text).into(), answers, can_cancel }
    }
}

impl Host {
    pub(crate) fn dialog(&self) -> Option<Dialog> {
        Some(match self.notices.front() {
            Some(Notice::Text(title, text)) => Dialog::new(title, text, &["OK"]),
            Some(Notice::Message(title, text)) => Dialog::new(title, &text.to_string(), &["OK"]),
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
        let (title, text) = self.narrator().question(question);
        let (fate, answers): (_, &[_]) = match question {
            Question::Resume => ("", &["Go on", "New game"]),
            Question::Elect(_) => ("", &["First", "Second"]),
            Question::Abandon if self.keeps_games() => {
                (" It stays under My games.", &["Yes", "No"])
            }
            Question::Abandon => (" It is not saved.", &["Yes", "No"]),
            _ => ("", &["Yes", "No"]),
        };
        Dialog::new(title, &format!("{text}{fate}"), answers)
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

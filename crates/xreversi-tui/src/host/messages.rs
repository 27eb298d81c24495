//! Telling the person the news.

use xreversi_session::messages::{Narrator, News};

use super::Host;
use super::dialogs::Notice;

impl Host {
    pub(crate) fn narrator(&self) -> Narrator<'_> {
        Narrator { session: &self.session, words: self.vocabulary() }
    }

    /// The latest news, for the status line.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
    }

    pub(super) fn tell(&mut self, news: News) {
        if news.clears_line {
            self.say(news.line.map(|line| line.to_string()).unwrap_or_default());
        }
        if let Some((title, text)) = news.notice {
            self.notify(Notice::Message(title, text));
        }
    }
}

//! Telling the person the news.

use xreversi_session::english::{English, News};

use super::Host;
use super::dialogs::Notice;

impl Host {
    pub(crate) fn english(&self) -> English<'_> {
        English { session: &self.session, words: self.vocabulary() }
    }

    /// The latest news, for the status line.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
    }

    pub(super) fn tell(&mut self, news: News) {
        if let Some(line) = news.line {
            self.say(line);
        }
        if let Some((title, text)) = news.notice {
            self.notify(Notice::Text(title, text));
        }
    }
}

//! One thing to say, in no language yet.

use std::borrow::Cow;

use serde::Serialize;
use xreversi_formats::printable;

/// The id of an entry in the catalogue, with the arguments for it. It displays in English.
///
/// Its `serde` form is `{"id": "passed", "args": [["color", {"id": "black", "args": []}]]}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    pub(super) id: Cow<'static, str>,
    pub(super) args: Vec<(&'static str, Argument)>,
}

/// What fills a place in a [`Message`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Argument {
    /// Text that is the same in every language, and safe to print.
    Text(String),
    /// A number, which may choose between a singular and a plural.
    Count(usize),
    /// Another message.
    Message(Message),
}

impl Message {
    /// The entry with this id, with no arguments yet.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), args: Vec::new() }
    }

    /// Text that is the same in every language, such as a player's name.
    pub fn verbatim(text: &str) -> Self {
        message!("verbatim", text = text)
    }

    /// Adds an argument.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.with_argument(name, value.into())
    }

    /// One copy of this serves every kind of argument, which keeps the page small.
    #[inline(never)]
    fn with_argument(mut self, name: &'static str, value: Argument) -> Self {
        self.args.push((name, value));
        self
    }

    /// This sentence, and then any other.
    #[must_use]
    pub fn then(self, next: Option<Self>) -> Self {
        match next {
            Some(next) => message!("sentences", first = self, second = next),
            None => self,
        }
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(printable(text).into())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

//! A session in words, in each [`Language`].
//!
//! A [`Narrator`] says what there is to tell, as [`Message`]s. The words are in a catalogue in
//! [Fluent](https://projectfluent.org), the crate's `locales/` folder. A Rust front end asks a message
//! for its text, and the browser game reads the same files itself.
//!
//! ```
//! use xreversi_session::messages::{Language, Narrator};
//! use xreversi_session::{Session, Settings, Setup};
//!
//! let session = Session::new(Setup::new(7).settings(Settings::for_newcomer()));
//! let state = Narrator::new(&session).state();
//! assert_eq!(state.to_string(), "Black to move");
//! assert_eq!(state.text(Language::Japanese), "黒の番です");
//! ```
//!
//! The ids and the wording may change from one release to the next.

/// The message with this id and these arguments, as in `message!("passed", color = name)`.
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::messages::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

mod catalogue;
mod coaching;
mod drills;
mod figures;
mod library;
mod message;
mod narrator;
mod news;
mod vocabulary;

pub use crate::settings::Language;
pub use figures::{clock_face, rating_text};
pub use library::Listing;
pub use message::{Argument, Message};
pub use narrator::Narrator;
pub use news::News;
pub use vocabulary::Vocabulary;

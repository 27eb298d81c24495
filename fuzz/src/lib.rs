//! What must hold for any input, beyond not panicking.

mod conversation;
mod records;

use std::fmt::Display;

pub use conversation::converse;
pub use records::read_and_write;

/// An error is a short line that cannot command a terminal.
pub fn check_message(error: impl Display) {
    let message = error.to_string();
    assert!(
        (1..600).contains(&message.len()) && !message.contains(char::is_control),
        "{message:?}"
    );
}

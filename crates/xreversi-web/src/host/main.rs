//! The module that holds the session. It has no search, and reads only games of our own, so that
//! the page is ready after a small download.
//!
//! Every type that crosses derives its TypeScript declaration.

mod bindings;
mod export;
mod keeping;
#[path = "../message.rs"]
mod message;
mod messages;
mod mirrors;
mod progress;
mod view;

fn main() {}

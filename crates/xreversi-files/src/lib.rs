//! Keep Reversi games in files without losing work.
//!
//! A [`Replacement`] leaves the old file as it is until the new one is whole. A [`MatchFile`] gives
//! a match the games that it has already played, though a kill may have cut the last one short.

#![forbid(unsafe_code)]

mod matches;
mod replacement;

pub use matches::heading::Heading;
pub use matches::{MatchFile, MatchFileError, Restored};
pub use replacement::{Replacement, hold_back, open_stream};

//! Othello PGN: a block of `[Name "value"]` tags, then numbered moves.

mod commands;
mod read;
pub(super) mod result;
mod syntax;
mod write;

pub(crate) use read::next;
pub(crate) use syntax::is_tag;
pub(crate) use write::write;

use crate::record::Labels;

const LABELS: Labels =
    ["Black", "White", "Date", "Event", "Site", "Round", "Title", "BlackElo", "WhiteElo"];
const KOMI: &str = "Komi";
const TIME_CONTROL: &str = "TimeControl";
/// The time control's extension, which PGN has no tag for.
const EXTENSION: &str = "XRF";
const TERMINATION: &str = "Termination";
/// The name under which a `$` sign that we do not know is kept.
const GLYPH: &str = "$";

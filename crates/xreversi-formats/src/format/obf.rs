//! OBF: a position on each line, then perhaps the scores of its moves.
//!
//! Without the scores such a line is a transcript with no moves, and is read as one.

use xreversi_core::Move;

use crate::record::Record;
use crate::record::omission::{self, Omission};

/// The position of a line that has scores after it.
pub(super) fn strip_scores(line: &str) -> Option<&str> {
    let (position, items) = line.split_once(';')?;
    are_scores(items).then_some(position)
}

/// Whether the text after a board is OBF's `A1:+10; +4; --:-127;`, rather than moves to play.
fn are_scores(items: &str) -> bool {
    let is_score = |item: &str| {
        let (m, score) = item.split_once(':').unwrap_or(("--", item));
        m.parse::<Move>().is_ok() && score.trim().parse::<f64>().is_ok()
    };
    let items = items.split(['%', '#']).next().unwrap_or(items);
    let mut items = items.split(';').map(str::trim).filter(|item| !item.is_empty()).peekable();
    items.peek().is_some() && items.all(is_score)
}

pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    omissions.extend(omission::beyond_the_moves(record));
    if !record.game.moves().is_empty() {
        omissions.push(Omission::Moves);
    }
    format!("{};\n", record.game.position())
}

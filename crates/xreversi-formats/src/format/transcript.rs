//! Writing transcripts. `lines` reads them.

use xreversi_core::BoardSize;

use crate::record::Record;
use crate::record::omission::{self, Omission};

/// Writes a game on a line. `assumed_size` is the board that a reader of the lines so far would
/// take the next one to be on.
pub(crate) fn write(
    record: &Record,
    assumed_size: &mut BoardSize,
    omissions: &mut Vec<Omission>,
) -> String {
    omissions.extend(omission::beyond_the_moves(record));
    let game = &record.game;
    if game.moves().is_empty() {
        // An empty line would not count as a game.
        format!("{}\n", game.start())
    } else if std::mem::replace(assumed_size, game.size()) == game.size() {
        format!("{game}\n")
    } else {
        format!("// {}\n{game}\n", game.size())
    }
}

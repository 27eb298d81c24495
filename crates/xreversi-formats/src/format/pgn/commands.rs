//! The clock and the score inside a comment, as chess programs write them: `[%clk 0:04:58]`.

use crate::number::{clock_time, decimal, finite_number, parse_time};
use crate::record::notes::{Notes, fill};

/// Takes the commands that we know out of a comment, and gives the rest of it.
pub(super) fn read(comment: &str, notes: &mut Notes) -> String {
    let mut pieces = comment.split("[%");
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (command, after) = piece.split_once(']').unwrap_or_default();
        let read = match command.split_once(' ') {
            Some(("clk", time)) => fill(&mut notes.time_left, parse_time(time)),
            Some(("emt", time)) => fill(&mut notes.time_used, parse_time(time)),
            Some(("eval", score)) => fill(&mut notes.score, finite_number(score)),
            _ => None,
        };
        text.extend(if read.is_some() { ["", after] } else { ["[%", piece] });
    }
    text.trim().into()
}

/// Takes them out of the notes. The score is black's.
pub(super) fn take(notes: &mut Notes) -> Vec<String> {
    let score = notes.score.take().filter(|score| score.is_finite());
    let commands = [
        notes.time_left.take().map(|time| format!("[%clk {}]", clock_time(time, true))),
        notes.time_used.take().map(|time| format!("[%emt {}]", clock_time(time, true))),
        score.map(|score| format!("[%eval {}]", decimal(score, 0))),
    ];
    commands.into_iter().flatten().collect()
}

//! Making a record of a game and of the text that stood round it.

use xreversi_core::{Game, Move};

use crate::format::lines::comment::add_line;
use crate::format::lines::line::Line;
use crate::format::lines::movetext::Movetext;
use crate::format::lines::side;
use crate::record::Record;
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;

/// Labels that say only what follows them.
const CAPTIONS: [&str; 11] = [
    "moves",
    "move",
    "transcript",
    "kifu",
    "game",
    "link",
    "position",
    "board",
    "setboard",
    "startpos",
    "fen",
];

/// `movetext` is what followed the start on the `first` line, and the `joined` lines went on.
pub(super) fn record(game: Game, first: &Line, movetext: &Movetext, joined: &[Line]) -> Record {
    let mut record = Record::new(game);
    let label = first.label().trim_matches(|c: char| c.is_whitespace() || ":=|,;".contains(c));
    let is_caption = |word: &str| CAPTIONS.iter().any(|caption| caption.eq_ignore_ascii_case(word));
    if first.side_in_label().is_none() && !label.split_whitespace().all(is_caption) {
        record.title = Some(first.as_typed(label));
    }

    let mut nodes = record.tree.path(record.end().id()).into_iter().peekable();
    let mut at = NodeId::ROOT;
    let lines = [(first, movetext)].into_iter().chain(joined.iter().map(|it| (it, &it.movetext)));
    for (nth, (line, movetext)) in lines.enumerate() {
        if nth > 0 {
            add_remark(&mut record, at, &line.above);
        }
        for &(m, judgement) in &movetext.moves {
            // The line may have left a pass out.
            nodes.next_if(|&id| m != Move::Pass && record.tree.played(id) == Move::Pass);
            at = nodes.next().unwrap_or(at);
            if judgement.is_some() {
                record.tree.notes_mut(at).judgement = judgement;
            }
        }
        let name = line.as_typed(&movetext.name);
        let is_title = name.contains(char::is_alphabetic) && side::named(&name).is_none();
        match is_title && record.title.is_none() && nodes.peek().is_none() {
            true => record.title = Some(name),
            false => add_remark(&mut record, at, &name),
        }
        add_remark(&mut record, at, &movetext.remark);
        add_remark(&mut record, at, line.remark.as_deref().unwrap_or_default());
    }
    record
}

/// Adds lines to the comment of a node. If one line after the game could not hold that, the record
/// is written with lines of its own.
pub(super) fn add_remark(record: &mut Record, id: NodeId, text: &str) {
    if text.trim().is_empty() {
        return;
    }
    let is_end = id == record.end().id();
    let comment = &mut record.tree.notes_mut(id).comment;
    add_line(comment, text.trim());
    if !is_end || comment.contains('\n') {
        record.free_layout = Some(Origin::Lines);
    }
}

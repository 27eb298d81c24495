//! OBF: a position on each line, then perhaps the scores of its moves.
//!
//! Without the scores such a line is a transcript with no moves, and is read as one. A scored move
//! is a variation of one move.

use std::fmt::Write;

use xreversi_core::Move;

use crate::format::transcript::{push_remark, take_comment, take_heading};
use crate::number::{decimal, finite_number};
use crate::record::Record;
use crate::record::notes::for_mover;
use crate::record::omission::{Omission, Unwritten};
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;

/// The name under which a score is kept that no node can take.
const ITEM: &str = ";";
/// Edax's "no move, no score".
const FILLER: (Option<Move>, f64) = (Some(Move::Pass), -127.0);

/// The score of a move, or of the position itself, for the side to move.
pub(crate) type Score = (Option<Move>, f64);

/// Reads `A1:+10; +4; --:-127;`. `None` if the text is anything else, such as moves to play.
pub(super) fn read_scores(items: &str) -> Option<Vec<Score>> {
    let score = |item: &str| match item.split_once(':') {
        Some((m, score)) => Some((Some(m.parse().ok()?), finite_number(score)?)),
        None => Some((None, finite_number(item)?)),
    };
    let items = items.split(';').map(str::trim).filter(|item| !item.is_empty());
    items.map(score).collect::<Option<Vec<_>>>().filter(|scores| !scores.is_empty())
}

/// Gives them to a record that has no moves.
pub(super) fn add_scores(record: &mut Record, scores: &[Score]) {
    let mover = record.root().position().to_move();
    for &(m, score) in scores.iter().filter(|&&item| item != FILLER) {
        let id = record.add_line(m.as_slice()).ok();
        match id.filter(|&id| record.tree.notes(id).score.is_none()) {
            Some(id) => record.tree.notes_mut(id).score = Some(for_mover(score, mover)),
            None => record.unknown.keep(Origin::Lines, ITEM, item(m, score)),
        }
    }
}

fn item(m: Option<Move>, score: f64) -> String {
    let name = match m {
        Some(Move::Place(square)) => format!("{square}:").to_uppercase(),
        Some(Move::Pass) => "PA:".into(),
        None => String::new(),
    };
    format!("{name}{}{}", if score < 0.0 { "" } else { "+" }, decimal(score, 0))
}

pub(crate) fn write(rest: &mut Unwritten) -> String {
    let (position, end) = (rest.game.position(), rest.record.end());
    let scored =
        [(None, end.id())].into_iter().chain(end.children().map(|it| (it.played(), it.id())));
    let (scored, end): (Vec<_>, _) = (scored.collect(), end.id());
    let mut items = Vec::new();
    for (m, id) in scored {
        let score = rest.record.tree.given_notes(id).and_then(|notes| notes.score.take());
        let Some(score) = score.filter(|score| score.is_finite()) else { continue };
        items.push(item(m, for_mover(score, position.to_move())));
        if m.is_some()
            && rest.record.at(id).children().next().is_none()
            && rest.record.tree.notes(id).is_empty()
        {
            rest.record.remove(id);
        }
    }
    if end == NodeId::ROOT {
        let kept = rest.record.unknown.take_properties(Origin::Lines).into_iter();
        let scores = kept.flat_map(|it| it.values).filter_map(|text| read_scores(&text)).flatten();
        items.extend(scores.map(|(m, score)| item(m, score)));
    } else {
        rest.omit(Omission::Moves);
    }

    let mut out = String::new();
    let name = take_heading(rest, &mut out, "%", items.is_empty());
    let _ = write!(out, "{position};");
    items.iter().for_each(|item| out.extend([" ", item, ";"]));
    out.extend(name.map(|name| format!(" {name}")));
    let may_wrap = rest.record.free_layout == Some(Origin::Lines);
    push_remark(&mut out, "%", &take_comment(rest, end), may_wrap);
    out
}

//! Writing a game.
//!
//! NBoard and NTest refuse a game with an item that they do not know, or with variations. So those
//! are written only where they came from GGF, and whatever else it has no item for goes into our
//! comment.

use std::fmt::Write;
use std::mem::take;

use xreversi_core::{Color, Move};

use super::comment::Comment;
use super::values::{Clocks, format_result, format_time_control, parse_result};
use super::{AGREED, COMMENT, LABELS, TYPE};
use crate::format::private::SplitRecord;
use crate::format::tree::letter;
use crate::number::{decimal, finite_number, seconds};
use crate::record::notes::for_mover;
use crate::record::omission::Unwritten;
use crate::record::tree::NodeId;
use crate::record::unknown::{Origin, Property};

/// The texts that GGF has items for. A rating needs to be a number too.
const ITEMS: [&str; 4] = ["PB", "PW", "DT", "PC"];
const RATINGS: [&str; 2] = ["RB", "RW"];

pub(crate) fn write(rest: &mut Unwritten) -> String {
    let (mut parts, size) = (SplitRecord::of(&rest.record, &rest.game), rest.record.size());
    (rest.wrote_terms, rest.record.clocks) = (true, None);
    let mut out = String::from("(;GM[Othello]");
    for (name, text) in LABELS.into_iter().zip(rest.record.texts().map(Option::take)) {
        let Some(text) = text.map(|text| rest.name(&text)) else { continue };
        match ITEMS.contains(&name) || RATINGS.contains(&name) && finite_number(&text).is_some() {
            true => push_item(&mut out, rest, name, &text),
            false => parts.properties.push((name, text)),
        }
    }
    let squares = size.squares();
    let result = rest.take_result(
        Origin::Ggf,
        |verdict| format_result(verdict, squares),
        |text| parse_result(text, squares),
    );
    let mut result = result.as_deref().unwrap_or("?");
    if let Some(score) = result.strip_suffix(":s") {
        result = score;
        parts.properties.push((AGREED.0, AGREED.1.into()));
    }
    push_item(&mut out, rest, "RE", result);

    let mut unknown = rest.record.unknown.take_properties(Origin::Ggf);
    let control = rest.record.time_control.take();
    let komi = rest.record.komi.take().filter(|komi| komi.is_finite());
    let side = unknown.iter().all(|it| it.name != TYPE).then(|| size.side().to_string());
    let terms = [
        ("TI", control.map(format_time_control)),
        (TYPE, side),
        ("KM", komi.map(|it| decimal(it, 3))),
    ];
    for (name, value) in terms.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        unknown.retain(|property| property.name != name);
        push_item(&mut out, rest, name, &value);
    }
    push_unknown(&mut out, rest, unknown);
    if let Some(version) = parts.version(&["EV", AGREED.0]) {
        let _ = write!(out, "{COMMENT}[{}]", Comment::write(version, &parts.properties));
    }
    push_notes(&mut out, rest, parts.base);
    let _ = write!(out, "BO[{} {}]", size.side(), parts.start.to_string().replace('X', "*"));
    push_moves(&mut out, rest, &parts, Clocks::new(control));
    out + ";)\n"
}

enum Step {
    Text(String),
    /// With its mover, and whether it is on the main line.
    Move(NodeId, Color, bool),
}

fn push_moves(out: &mut String, rest: &mut Unwritten, parts: &SplitRecord, mut clocks: Clocks) {
    let has_variations = rest.record.free_layout == Some(Origin::Ggf) && !parts.start.in_opening();
    rest.wrote_variations_from = has_variations.then_some(parts.base);
    let (mut steps, end) = (Vec::new(), rest.record.end().id());
    let schedule = |steps: &mut Vec<Step>, rest: &mut Unwritten, id, color, is_main: bool| {
        let (tree, goes_on) = (&mut rest.record.tree, is_main && id != end);
        let children = tree.children(id).enumerate().map(|(nth, it)| (it, goes_on && nth == 0));
        let written = children.filter(|&(_, is_main)| is_main || has_variations);
        let mut next: Vec<_> =
            written.map(|(it, is_main)| Step::Move(it, color, is_main)).collect();
        if let Some(notes) = tree.given_notes(id).filter(|_| has_variations) {
            let kept = notes.unknown.take_branches(Origin::Ggf);
            next.extend(kept.iter().map(|text| Step::Text(rest.comment(text))));
        }
        // The first bracket that closes ends the main line.
        if id == end && !next.is_empty() {
            next.insert(0, Step::Text(String::new()));
        }
        if next.len() == 1 {
            return steps.extend(next);
        }
        for step in next.into_iter().rev() {
            steps.extend([Step::Text(")".into()), step, Step::Text("(".into())]);
        }
    };
    schedule(&mut steps, rest, parts.base, parts.start.to_move(), true);
    while let Some(step) = steps.pop() {
        match step {
            Step::Text(text) => out.push_str(&text),
            Step::Move(id, color, is_main) => {
                push_move(out, rest, id, color, Some(&mut clocks).filter(|_| is_main));
                push_notes(out, rest, id);
                schedule(&mut steps, rest, id, !color, is_main);
            }
        }
    }
}

fn push_move(
    out: &mut String,
    rest: &mut Unwritten,
    id: NodeId,
    color: Color,
    clocks: Option<&mut Clocks>,
) {
    let (m, notes) = (rest.record.tree.played(id), rest.record.tree.given_notes(id));
    let _ = match m {
        Move::Place(square) => write!(out, "{}[{square}", letter(color)),
        Move::Pass => write!(out, "{}[PA", letter(color)),
    };
    let (mut score, mut used, mut left) = (None, None, &mut None);
    if let Some(notes) = notes {
        score = notes.score.take().filter(|score| score.is_finite());
        (used, left) = (notes.time_used.take(), &mut notes.time_left);
    }
    if let Some(clocks) = clocks {
        used = used.or_else(|| clocks.used_to_leave(color, (*left)?));
        let implied = clocks.charge(color, used, m == Move::Pass);
        left.take_if(|left| Some(*left) == implied);
    }
    if score.is_some() || used.is_some() {
        let score = score.map(|lead| decimal(for_mover(lead, color), 2));
        out.extend(["/", &score.unwrap_or_default()]);
        out.extend(used.map(|used| format!("/{}", seconds(used, 2))));
    }
    out.push(']');
}

/// Writes the comments of a node, and the items that followed its move.
fn push_notes(out: &mut String, rest: &mut Unwritten, id: NodeId) {
    let Some(notes) = rest.record.tree.given_notes(id) else { return };
    let unknown = notes.unknown.take_properties(Origin::Ggf);
    for text in [take(&mut notes.preface), take(&mut notes.comment)] {
        if !text.is_empty() {
            let text = rest.comment(&text);
            // Someone's comment must not pass for ours.
            let is_plain = matches!(Comment::read(&text), Ok(None));
            push_item(out, rest, COMMENT, &if is_plain { text } else { format!("\"{text}\"") });
        }
    }
    push_unknown(out, rest, unknown);
}

fn push_unknown(out: &mut String, rest: &mut Unwritten, properties: Vec<Property>) {
    for Property { name, values, .. } in properties {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        for (nth, value) in values.iter().enumerate() {
            let value = rest.comment(value);
            push_item(out, rest, if nth == 0 { &name } else { "" }, &value);
        }
    }
}

/// There are no escapes, and some readers look for `;)` even inside a value.
fn push_item(out: &mut String, rest: &mut Unwritten, name: &str, text: &str) {
    // After `(;`, a `GM[` would be read as the start of the next game.
    let has_markup = text.contains(']') || text.to_ascii_uppercase().contains("GM[");
    let plain = if has_markup { text.replace('[', "(").replace(']', ")") } else { text.into() };
    let plain = rest.replaced(text, plain.replace(";)", "; )").replace("(;", "( ;"));
    let _ = write!(out, "{name}[{plain}]");
}

//! Writing a game, which must be on 8x8.

use std::fmt::Write;
use std::mem::take;

use xreversi_core::{Move, Position};

use super::result::{TERMINATIONS, format_result, parse_result};
use super::{EXTENSION, GLYPH, KOMI, LABELS, TERMINATION, TIME_CONTROL, commands};
use crate::format::fen;
use crate::format::private::{SplitRecord, VERSION};
use crate::number::{decimal, seconds};
use crate::record::date;
use crate::record::omission::Unwritten;
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;
use crate::record::verdict::Verdict;
use crate::text::escaped;

/// The tags that every game has, with `?` for what is not known.
const ROSTER: [&str; 5] = ["Event", "Site", "Date", "Black", "White"];
const PLIES_A_LINE: usize = 14;

pub(crate) fn write(rest: &mut Unwritten) -> String {
    let mut parts = SplitRecord::of(&rest.record, &rest.game);
    (rest.wrote_terms, rest.record.clocks) = (true, None);
    let mut texts = Vec::new();
    for (label, text) in LABELS.into_iter().zip(rest.record.texts().map(Option::take)) {
        let text = text.map(|text| rest.name(&text)).and_then(|text| match label {
            "Date" => parts.convert_date(text.clone(), date::dotted(&text).or(Some(text))),
            _ => Some(text),
        });
        texts.extend(text.map(|text| (label, text)));
    }
    let mut tags = Vec::from(ROSTER.map(|label| {
        let found = texts.extract_if(.., |(name, _)| *name == label).next();
        found.unwrap_or((label, "?".into()))
    }));

    let ending = rest.record.recorded_result().map(|result| result.ending);
    let read = |text: &str| {
        parse_result(text).map(|it| Verdict { ending: ending.unwrap_or(it.ending), ..it })
    };
    let result = rest.take_result(Origin::Pgn, format_result, read).unwrap_or("*".into());
    tags.push(("Result", result.clone()));
    tags.append(&mut texts);
    let termination = TERMINATIONS.iter().find(|(known, _)| Some(*known) == ending);
    tags.extend(termination.map(|(_, name)| (TERMINATION, name.to_string())));
    tags.extend(
        rest.record.komi.take().filter(|it| it.is_finite()).map(|it| (KOMI, decimal(it, 0))),
    );
    if let Some(control) = rest.record.time_control.take() {
        let [main, increment] = [control.main, control.increment].map(|time| seconds(time, 0));
        tags.push((
            TIME_CONTROL,
            if control.increment.is_zero() { main } else { format!("{main}+{increment}") },
        ));
        if !control.extension.is_zero() {
            parts.properties.push((EXTENSION, seconds(control.extension, 0)));
        }
    }
    if parts.start != Position::new(parts.start.size()) {
        tags.push(("FEN", fen::write(&parts.start)));
    }
    tags.extend(parts.version(&[]).map(|version| (VERSION, version.to_string())));
    tags.append(&mut parts.properties);

    let mut out = String::new();
    let mut push_tag =
        |name: &str, value: &str| writeln!(out, "[{name} \"{}\"]", escaped(value, '"'));
    tags.iter().for_each(|(name, value)| _ = push_tag(name, value));
    for tag in rest.record.unknown.take_properties(Origin::Pgn) {
        // A second event would start another game.
        let name = if tag.name.eq_ignore_ascii_case("Event") { "Event2".into() } else { tag.name };
        let _ = push_tag(&rest.name(&name).replace('"', "'"), &rest.name(&tag.values.concat()));
    }
    let mut movetext = Movetext { out, rest, is_interrupted: true };
    movetext.tree(&parts);
    let termination =
        if parse_result(&result).is_some() { result.replace(' ', "") } else { "*".into() };
    format!("{}\n{termination}\n\n", movetext.out)
}

/// A comment as it stands among moves. Only one that runs to the end of its line can hold a `}`.
pub(super) fn braced(text: &str) -> String {
    match text.contains('}') && !text.contains('\n') {
        true => format!("; {text}\n"),
        false => format!("{{{}}}", text.replace('}', ")")),
    }
}

/// What is still to be written. A number is that of the ply, from 0.
enum Step {
    Open,
    Close,
    Text(String),
    /// A move, and whether it is on the main line.
    Move(NodeId, usize, bool),
    /// The same move again with no notes, to start a variation that goes on from it.
    Again(NodeId, usize),
    /// What follows a node.
    After(NodeId, usize, bool),
}

struct Movetext<'a> {
    out: String,
    rest: &'a mut Unwritten,
    /// Whether something stands between the last move and the next, which then needs its number.
    is_interrupted: bool,
}

impl Movetext<'_> {
    fn tree(&mut self, parts: &SplitRecord) {
        let before = self.out.len();
        self.notes(parts.base, true);
        if self.out.len() > before {
            self.out.insert(before, '\n');
        }
        // Other programs would refuse a placement of the 1888 opening.
        if parts.placed.is_some() && parts.start.in_opening() {
            return;
        }
        self.rest.wrote_variations_from = Some(parts.base);
        let mut steps = vec![Step::After(parts.base, 0, true)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Open => self.word("("),
                Step::Close => {
                    self.out.push(')');
                    self.is_interrupted = true;
                }
                Step::Text(text) => self.word(&text),
                Step::Again(id, ply) => self.numbered(id, ply, false),
                Step::Move(id, ply, is_main) => {
                    let opens = self.out.ends_with('(');
                    if opens {
                        self.preface(id);
                    }
                    self.numbered(id, ply, is_main);
                    self.notes(id, !opens);
                }
                Step::After(id, ply, is_main) => {
                    steps.extend(self.after(id, ply, is_main).into_iter().rev());
                }
            }
        }
    }

    /// The next move, then its alternatives, then the rest of its line.
    fn after(&mut self, id: NodeId, ply: usize, is_main: bool) -> Vec<Step> {
        let tree = &mut self.rest.record.tree;
        let kept = tree.given_notes(id).map(|notes| notes.unknown.take_branches(Origin::Pgn));
        let mut children = tree.children(id).collect::<Vec<_>>().into_iter();
        let mut kept = kept.unwrap_or_default().into_iter();
        let is_end = is_main && id == self.rest.record.end().id();
        let first = if is_end { None } else { children.next() };
        let mut steps = Vec::from_iter(first.map(|first| Step::Move(first, ply, is_main)));
        // With no move here to stand in place of, a variation repeats the one before.
        let again = || (first.is_none() && ply > 0).then(|| Step::Again(id, ply - 1));
        // At the end of a variation, a branch that breaks the rules can simply go on.
        let last = if first.is_none() && !is_end { kept.next_back() } else { None };
        for child in children {
            let line = [Step::Move(child, ply, false), Step::After(child, ply + 1, false)];
            steps.extend([Step::Open].into_iter().chain(again()).chain(line).chain([Step::Close]));
        }
        for text in kept {
            let text = Step::Text(self.rest.comment(&text));
            steps.extend([Step::Open].into_iter().chain(again()).chain([text, Step::Close]));
        }
        steps.extend(last.map(|text| Step::Text(self.rest.comment(&text))));
        steps.extend(first.map(|first| Step::After(first, ply + 1, is_main)));
        steps
    }

    fn word(&mut self, word: &str) {
        if !self.out.ends_with(['(', '\n']) {
            self.out.push(' ');
        }
        self.out.push_str(word);
        self.is_interrupted = true;
    }

    fn numbered(&mut self, id: NodeId, ply: usize, is_main: bool) {
        let m = self.rest.record.tree.played(id);
        // After a number Edax waits for a square, and would take one from the next game's tags.
        let is_last_pass = m == Move::Pass && id == self.rest.record.end().id();
        if is_main && ply.is_multiple_of(PLIES_A_LINE) && !is_last_pass {
            self.out.push('\n');
        }
        if !is_last_pass && (ply.is_multiple_of(2) || self.is_interrupted) {
            self.word(&format!(
                "{}{}",
                ply / 2 + 1,
                if ply.is_multiple_of(2) { "." } else { "..." }
            ));
        }
        // Edax and NBoard both read this pass, and no other.
        self.word(&if m == Move::Pass { "--".into() } else { m.to_string() });
        self.is_interrupted = false;
    }

    fn preface(&mut self, id: NodeId) {
        let preface = self.rest.record.tree.given_notes(id).map(|notes| take(&mut notes.preface));
        self.comment(&preface.unwrap_or_default());
    }

    /// Only the first move of a variation can have a comment before it. Any other's preface follows.
    fn notes(&mut self, id: NodeId, with_preface: bool) {
        let Some(notes) = self.rest.record.tree.given_notes(id) else { return };
        let known = notes.judgement.take().map(|judgement| (judgement as usize + 1).to_string());
        let unknown =
            notes.unknown.take_properties(Origin::Pgn).into_iter().flat_map(|it| it.values);
        let mut comment = commands::take(notes);
        comment.push(take(&mut notes.comment));
        for number in known.into_iter().chain(unknown) {
            self.word(&format!("{GLYPH}{}", number.replace(|c: char| !c.is_alphanumeric(), "")));
        }
        if with_preface {
            self.preface(id);
        }
        self.comment(&comment.join(" "));
    }

    fn comment(&mut self, text: &str) {
        let text = self.rest.comment(text.trim());
        if text.contains('\n') {
            self.rest.replaced(&text, text.replace('}', ")"));
        }
        if !text.is_empty() {
            self.word(&braced(&text));
        }
    }
}

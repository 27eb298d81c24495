//! The properties of one node.

use xreversi_core::{BoardSize, Color, Size, Square};

use super::output::Output;
use super::squares::{parse_square, spell};
use super::{foreign, result};
use crate::format::tree::SyntaxProperty;
use crate::number::{decimal, finite_number, parse_time, seconds};
use crate::record::notes::{Judgement, Mark, Notes, add_paragraph, fill};
use crate::record::unknown::{Origin, Property};

pub(super) const COMMENT: &str = "C";
const SCORE: &str = "V";
const LABEL: &str = "LB";
/// The property of the time left, by the colour of the mover.
const TIME_LEFT: [&str; 2] = ["BL", "WL"];
const TIME_USED: &str = "XRM";
pub(super) const RESULT: &str = "XRR";
const FOREIGN: &str = "XRX";
/// The property and value of each judgement, in the order of [`Judgement::ALL`].
const JUDGEMENTS: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

type Shape = fn(Square) -> Mark;
const SHAPES: [(&str, Shape); 4] =
    [("CR", Mark::Circle), ("MA", Mark::Cross), ("SQ", Mark::Square), ("TR", Mark::Triangle)];

/// Whether a property of this name can go into a node's notes.
pub(super) fn is_known(name: &str) -> bool {
    [COMMENT, SCORE, LABEL, TIME_USED, RESULT, FOREIGN].contains(&name)
        || TIME_LEFT.contains(&name)
        || JUDGEMENTS.iter().any(|(known, _)| *known == name)
        || SHAPES.iter().any(|(known, _)| *known == name)
}

/// Puts a property into the notes of the node that `mover` has led to. `None`, and nothing has
/// changed, if it is not understood or its place is taken.
pub(super) fn read(
    notes: &mut Notes,
    property: SyntaxProperty,
    mover: Color,
    size: BoardSize,
) -> Option<()> {
    let (name, value) = (property.name, property.only_value());
    let square = |text: &str| parse_square(text.trim()).filter(|&square| size.contains(square));
    let mut add_marks = |mark: &dyn Fn(&str) -> Option<Mark>| {
        notes.marks.extend(property.values().map(mark).collect::<Option<Vec<_>>>()?);
        Some(())
    };
    if let Some((_, shape)) = SHAPES.iter().find(|(known, _)| *known == name) {
        return add_marks(&|text| square(text).map(shape));
    }
    match name {
        LABEL => add_marks(&|text| {
            let (place, label) = text.split_once(':')?;
            Some(Mark::Label(square(place)?, label.into()))
        }),
        COMMENT => {
            property.values().for_each(|text| add_paragraph(&mut notes.comment, text));
            Some(())
        }
        SCORE => fill(&mut notes.score, finite_number(value?)),
        TIME_USED => fill(&mut notes.time_used, parse_time(value?)),
        RESULT => fill(&mut notes.result, result::parse_whole(value?)),
        FOREIGN => foreign::read(property.values(), &mut notes.unknown, &mut None),
        _ if name == TIME_LEFT[mover as usize] => fill(&mut notes.time_left, parse_time(value?)),
        _ => {
            let at = JUDGEMENTS.iter().position(|&known| Some(known) == Some(name).zip(value));
            fill(&mut notes.judgement, at.map(|at| Judgement::ALL[at]))
        }
    }
}

pub(super) fn unknown(property: SyntaxProperty) -> Property {
    let values = property.values().map(String::from).collect();
    Property { origin: Origin::Sgf, name: property.name.into(), values }
}

/// Writes all but the preface, the branches, and what [`write_unknown`] does.
pub(super) fn write(out: &mut Output, notes: &Notes, mover: Color, has_own_result: bool) {
    if !notes.comment.is_empty() {
        out.value(COMMENT, &notes.comment);
    }
    if let Some(judgement) = notes.judgement {
        let (name, value) = JUDGEMENTS[judgement as usize];
        out.value(name, value);
    }
    let marks = notes.marks.iter().map(|mark| match mark {
        Mark::Label(square, label) => (LABEL, format!("{}:{label}", spell(*square))),
        Mark::Circle(square) => (SHAPES[0].0, spell(*square)),
        Mark::Cross(square) => (SHAPES[1].0, spell(*square)),
        Mark::Square(square) => (SHAPES[2].0, spell(*square)),
        Mark::Triangle(square) => (SHAPES[3].0, spell(*square)),
    });
    for alike in marks.collect::<Vec<_>>().chunk_by(|one, other| one.0 == other.0) {
        out.list(alike[0].0, &alike.iter().map(|(_, value)| value).collect::<Vec<_>>());
    }
    let numbers = [
        (TIME_LEFT[mover as usize], notes.time_left.map(|time| seconds(time, 0))),
        (TIME_USED, notes.time_used.map(|time| seconds(time, 0))),
        (SCORE, notes.score.filter(|score| score.is_finite()).map(|score| decimal(score, 0))),
        (RESULT, notes.result.filter(|_| has_own_result).map(result::format_whole)),
    ];
    for (name, value) in numbers {
        out.list(name, value.as_slice());
    }
}

/// Writes the properties that were not understood.
pub(super) fn write_unknown(out: &mut Output, notes: &Notes) {
    for property in notes.unknown.properties.iter().filter(|it| it.origin == Origin::Sgf) {
        out.list(&property.name, &property.values);
    }
    out.list(FOREIGN, &foreign::write(&notes.unknown, None));
}

//! What the reader of another format did not understand, as values of a private property.
//!
//! ```text
//! pgn|property|Annotator|Cy      a name and its values
//! pgn|branch|a1 {a typo} b2      a branch, in its own format
//! ggf|result|+4.000:l            a result, as it was spelled
//! ggf|layout                     only in the head: the notes stood among the moves
//! ```

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::record::unknown::{Origin, Property, Unknown};

const ORIGINS: [(Origin, &str); 4] = [
    (Origin::Ggf, "ggf"),
    (Origin::Pgn, "pgn"),
    (Origin::Lines, "lines"),
    (Origin::Table, "table"),
];
const ENCODED: &AsciiSet = &CONTROLS.add(b'%').add(b'|');

pub(super) fn write(unknown: &Unknown, layout: Option<Origin>) -> Vec<String> {
    let item = |origin: Origin, kind: &str, fields: &mut dyn Iterator<Item = &String>| {
        let (_, name) = ORIGINS.iter().find(|(known, _)| *known == origin)?;
        let fields: String =
            fields.map(|it| format!("|{}", utf8_percent_encode(it, ENCODED))).collect();
        Some(format!("{name}|{kind}{fields}"))
    };
    let properties = unknown.properties.iter().map(|property| {
        item(property.origin, "property", &mut [&property.name].into_iter().chain(&property.values))
    });
    let text =
        |kind, (origin, text): &(Origin, String)| item(*origin, kind, &mut [text].into_iter());
    properties
        .chain(unknown.branches.iter().map(|it| text("branch", it)))
        .chain(unknown.result.iter().map(|it| text("result", it)))
        .chain(layout.map(|origin| item(origin, "layout", &mut [].into_iter())))
        .flatten()
        .collect()
}

/// `None`, and nothing has changed, unless all the values are ours.
pub(super) fn read<'a>(
    values: impl Iterator<Item = &'a str>,
    unknown: &mut Unknown,
    layout: &mut Option<Origin>,
) -> Option<()> {
    let (mut found, mut found_layout) = (Unknown::default(), None);
    for value in values {
        let mut fields =
            value.split('|').map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned());
        let (origin, kind) = fields.next().zip(fields.next())?;
        let origin = ORIGINS.iter().find(|(_, name)| *name == origin)?.0;
        match (&*kind, fields.next()) {
            ("property", Some(name)) => {
                found.properties.push(Property { origin, name, values: fields.collect() });
            }
            ("branch", Some(text)) => found.branches.push((origin, text)),
            ("result", Some(text)) => found.result = Some((origin, text)),
            ("layout", None) => found_layout = Some(origin),
            _ => return None,
        }
    }
    unknown.properties.append(&mut found.properties);
    unknown.branches.append(&mut found.branches);
    unknown.result = found.result.or(unknown.result.take());
    *layout = found_layout.or(*layout);
    Some(())
}

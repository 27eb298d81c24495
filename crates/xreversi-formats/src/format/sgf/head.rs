//! The properties that are about the whole game.

use std::time::Duration;

use super::output::Output;
use super::setup::{SETUP, TURN};
use super::{foreign, notes};
use crate::format::private::{self, SplitRecord};
use crate::format::tree::{GameTree, ORIGINAL, SyntaxProperty, color};
use crate::number::{decimal, finite_number, parse_time, seconds};
use crate::record::node::Node;
use crate::record::time_control::TimeControl;
use crate::record::unknown::{Origin, Property};
use crate::record::{Labels, Record, date};

const LABELS: Labels = ["PB", "PW", DATE, "EV", "PC", "RO", "GN", "BR", "WR"];
const DATE: &str = "DT";
const KOMI: &str = "KM";
const TIME: &str = "TM";
const OVERTIME: &str = "OT";
pub(super) const RESULT: &str = "RE";
pub(super) const GAME_COMMENT: &str = "GC";
pub(super) const FOREIGN: &str = "XRK";
const OTHERS: [&str; 6] = [KOMI, TIME, OVERTIME, RESULT, GAME_COMMENT, FOREIGN];
/// What is about the file, and is written anew.
pub(super) const STRUCTURE: [&str; 5] = ["GM", "FF", "CA", "AP", "SZ"];

/// Whether a property of this name goes into the head, and never into a node.
pub(super) fn is_about_the_game(name: &str) -> bool {
    LABELS.contains(&name) || [KOMI, TIME, OVERTIME].contains(&name)
}

/// The first of each such property of the main line, since SGF allows them in any one node.
pub(super) struct Head<'a> {
    found: Vec<SyntaxProperty<'a>>,
    /// The indexes of those that have been understood.
    taken: Vec<usize>,
}

impl<'a> Head<'a> {
    pub(super) fn of(tree: &'a GameTree) -> Self {
        let mut found: Vec<SyntaxProperty> = Vec::new();
        for (_, property) in tree.main_properties().filter(|(_, it)| color(it.name).is_none()) {
            let name = property.name;
            let is_wanted = LABELS.contains(&name) || OTHERS.contains(&name);
            if is_wanted && found.iter().all(|known| known.name != name) {
                found.push(property);
            }
        }
        Self { found, taken: Vec::new() }
    }

    /// What `read` makes of a property. Unless that is something, the property stays unknown.
    pub(super) fn take<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(SyntaxProperty<'a>) -> Option<T>,
    ) -> Option<T> {
        let property = *self.found.iter().find(|property| property.name == name)?;
        read(property).inspect(|_| self.taken.push(property.index))
    }

    pub(super) fn has_taken(&self, property: SyntaxProperty) -> bool {
        self.taken.contains(&property.index)
    }

    /// Reads all but the result and the comment, which belong to nodes.
    pub(super) fn read(&mut self, record: &mut Record) {
        record.set_texts(LABELS, |label| self.take(label, |it| Some(it.text())));
        record.komi = self.take(KOMI, |it| finite_number(it.only_value()?));
        if let Some(main) = self.take(TIME, |it| parse_time(it.only_value()?)) {
            let plain = TimeControl::new(main, Duration::ZERO);
            let whole = self.take(OVERTIME, |it| with_overtime(plain, it.only_value()?));
            record.time_control = whole.or(Some(plain));
        }
    }

    /// Reads what came from another format, which goes after the unknown properties of our own.
    pub(super) fn read_foreign(&mut self, record: &mut Record) {
        let Record { unknown, free_layout, .. } = record;
        self.take(FOREIGN, |it| foreign::read(it.values(), unknown, free_layout));
    }
}

/// Reads `2 fischer`, `120 extension`, or both with a comma.
fn with_overtime(control: TimeControl, text: &str) -> Option<TimeControl> {
    text.split(',').try_fold(control, |control, part| {
        let (time, kind) = part.trim().split_once(' ')?;
        let time = parse_time(time)?;
        match &*kind.to_ascii_lowercase() {
            "fischer" => Some(TimeControl { increment: time, ..control }),
            "extension" => Some(TimeControl { extension: time, ..control }),
            _ => None,
        }
    })
}

/// The blank value to write for a property that the record lacks, if a node has a second one of
/// this name. Otherwise the second would be read back as the first.
pub(super) fn blank_first(record: &Record, name: &str) -> Option<String> {
    let has_second = |node: Node| node.notes().unknown.properties.iter().any(|it| it.name == name);
    record.nodes().any(has_second).then(String::new)
}

/// Writes the texts and the terms. A date that SGF cannot hold goes into `parts`.
pub(super) fn write(out: &mut Output, record: &Record, parts: &mut SplitRecord) {
    let has_unknown = record.nodes().any(|node| !node.notes().unknown.properties.is_empty());
    for (label, text) in LABELS.into_iter().zip(record.text_values()) {
        let text = match text {
            Some(text) if label == DATE => parts.convert_date(text.into(), date::iso(text)),
            text => text.map(String::from),
        };
        let text = text.or_else(|| has_unknown.then(|| blank_first(record, label)).flatten());
        text.inspect(|text| out.line(label, text));
    }
    out.list(KOMI, record.komi.filter(|it| it.is_finite()).map(|it| decimal(it, 0)).as_slice());
    if let Some(TimeControl { main, increment, extension }) = record.time_control {
        out.value(TIME, &seconds(main, 0));
        let given = [(increment, "fischer"), (extension, "extension")].into_iter();
        let spell = |(time, kind)| format!("{} {kind}", seconds(time, 0));
        let overtime: Vec<_> = given.filter(|(time, _)| !time.is_zero()).map(spell).collect();
        if !overtime.is_empty() {
            out.value(OVERTIME, &overtime.join(", "));
        }
    }
}

/// Writes what was not understood, unless a field has been set in its place since.
pub(super) fn write_unknown(out: &mut Output, record: &Record) {
    for property in record.unknown.properties.iter().filter(|it| it.origin == Origin::Sgf) {
        if !out.has(&property.name) {
            out.list(&property.name, &property.values);
        }
    }
    out.list(FOREIGN, &foreign::write(&record.unknown, record.free_layout));
}

impl Record {
    /// Sets or removes a [property](Self::property) of your own, which the saved game keeps.
    /// Returns `false`, and changes nothing, unless `name` is capital letters that SGF leaves free.
    ///
    /// ```
    /// use xreversi_formats::Record;
    ///
    /// let mut record = Record::default();
    /// assert!(record.set_property("SO", Some("A book")) && !record.set_property("PB", None));
    /// assert_eq!(record.to_sgf().parse::<Record>()?.property("SO"), Some("A book"));
    /// # Ok::<(), xreversi_formats::ReadError>(())
    /// ```
    pub fn set_property(&mut self, name: &str, value: Option<&str>) -> bool {
        let lists: [&[&str]; 6] =
            [&LABELS, &OTHERS, &STRUCTURE, &SETUP, &[TURN, "B", "W"], &private::NAMES];
        let is_free = !name.is_empty()
            && name.bytes().all(|letter| letter.is_ascii_uppercase())
            && !name.starts_with(ORIGINAL)
            && !notes::is_known(name)
            && !lists.iter().any(|names| names.contains(&name));
        if is_free {
            let properties = &mut self.unknown.properties;
            properties.retain(|it| (it.origin, &*it.name) != (Origin::Sgf, name));
            let at = properties.partition_point(|it| it.origin == Origin::Sgf);
            let new = |value: &str| Property {
                origin: Origin::Sgf,
                name: name.into(),
                values: vec![value.into()],
            };
            properties.splice(at..at, value.map(new));
        }
        is_free
    }
}

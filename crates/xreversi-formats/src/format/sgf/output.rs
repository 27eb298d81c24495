//! Writing nodes and properties.

use std::collections::BTreeSet;

use percent_encoding::{CONTROLS, utf8_percent_encode};

use crate::format::private::{self, CURSOR, FIRST_NAMES};
use crate::format::tree::ORIGINAL;
use crate::text::{escaped, printable, printable_lines};

/// The properties that the first format of the saved game has, beside its private ones.
const FIRST_FORMAT: [&str; 12] =
    ["B", "W", "PL", "AB", "AW", "AE", "PB", "PW", "DT", "EV", "PC", "RE"];

/// SGF text on its way out.
pub(super) struct Output {
    pub(super) text: String,
    /// The earliest format of the saved game that holds all of it.
    pub(super) version: u32,
    /// The names in the present node.
    names: BTreeSet<String>,
}

impl Output {
    pub(super) fn new(text: String) -> Self {
        Self { text, version: 1, names: BTreeSet::new() }
    }

    pub(super) fn node(&mut self) {
        self.text.push(';');
        self.names.clear();
    }

    /// Starts a node with a move, whose value needs no care.
    pub(super) fn move_node(&mut self, name: &str, value: &str) {
        self.node();
        self.text.extend([name, "[", value, "]"]);
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Writes a value that is read as one line.
    pub(super) fn line(&mut self, name: &str, value: &str) {
        self.property(name, &[value], |text| printable(text).into());
    }

    pub(super) fn value(&mut self, name: &str, value: &str) {
        self.list(name, &[value]);
    }

    /// Writes nothing if there are no values.
    pub(super) fn list(&mut self, name: &str, values: &[impl AsRef<str>]) {
        self.property(name, values, printable_lines);
    }

    fn property(&mut self, name: &str, values: &[impl AsRef<str>], clean: fn(&str) -> String) {
        if values.is_empty() {
            return;
        }
        // A node may have a property only once.
        if self.has(name) {
            self.node();
        }
        self.names.insert(name.into());
        let (values, shown) =
            (values.iter().map(AsRef::as_ref), values.iter().map(|it| clean(it.as_ref())));
        self.push(name, shown.clone());
        if !shown.eq(values.clone()) {
            const ENCODED: &percent_encoding::AsciiSet = &CONTROLS.add(b'%');
            let encoded = values.map(|value| utf8_percent_encode(value, ENCODED).to_string());
            self.push(&format!("{ORIGINAL}{name}"), encoded);
        }
    }

    fn push(&mut self, name: &str, values: impl Iterator<Item = String>) {
        self.version = self.version.max(match name {
            _ if FIRST_FORMAT.contains(&name) || FIRST_NAMES.contains(&name) => 1,
            "C" | CURSOR => 2,
            _ => private::LATEST,
        });
        self.text.push_str(name);
        values.for_each(|value| self.text.extend(["[", &escaped(&value, ']'), "]"]));
    }
}

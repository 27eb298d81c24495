//! What a reader does not understand. It stays with its node or with the head, and is written back
//! to the format that it came from.

/// The kind of file that something was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Sgf,
    Ggf,
    Pgn,
    /// Transcripts and OBF.
    Lines,
    /// CSV, JSON and WTHOR, which are not written.
    Table,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Unknown {
    /// SGF's come first.
    pub(crate) properties: Vec<Property>,
    /// The branches that set up discs or break the rules, without their outer brackets.
    pub(crate) branches: Vec<(Origin, String)>,
    /// A result as it was spelled, where a `Verdict` says less.
    pub(crate) result: Option<(Origin, String)>,
}

/// A property, a tag or a column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Property {
    pub(crate) origin: Origin,
    pub(crate) name: String,
    pub(crate) values: Vec<String>,
}

impl Unknown {
    pub(super) const NONE: Self =
        Self { properties: Vec::new(), branches: Vec::new(), result: None };

    pub(crate) fn keep(&mut self, origin: Origin, name: &str, value: impl Into<String>) {
        self.properties.push(Property { origin, name: name.into(), values: vec![value.into()] });
    }

    pub(crate) fn take_properties(&mut self, origin: Origin) -> Vec<Property> {
        self.properties.extract_if(.., |property| property.origin == origin).collect()
    }

    pub(crate) fn take_branches(&mut self, origin: Origin) -> Vec<String> {
        self.branches.extract_if(.., |(from, _)| *from == origin).map(|(_, text)| text).collect()
    }
}

//! The names of the protocols.

/// A way for a GUI or a match runner to talk to an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// The Go Text Protocol, version 2, as Quarry and GRhino use it for Othello.
    Gtp,
    /// NBoard's protocol, version 2.
    Nboard,
}

//! Turning or mirroring a whole record.

use xreversi_core::{Move, Opening, Position, Symmetry};

use crate::record::Record;
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;

/// SGF's properties that hold squares, and that a record keeps only as text.
const WITH_SQUARES: [&str; 10] = ["AR", "LN", "SL", "DD", "VW", "TB", "TW", "AB", "AW", "AE"];

/// Why a record cannot be [turned](Record::transformed): part of it would be left pointing at the
/// old squares.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game cannot be turned, since it has {0}, which is kept only as text")]
pub struct TransformError(String);

impl Record {
    /// The same game on a board that is turned or mirrored, with its variations and marks. Comments
    /// stay as they are.
    ///
    /// A quarter turn or a mirror swaps the colours of the four centre discs, so such a game starts
    /// from a position that is set up.
    ///
    /// ```
    /// use xreversi_core::Symmetry;
    /// use xreversi_formats::Record;
    ///
    /// let turned = "f5d6".parse::<Record>()?.transformed(Symmetry::Rotate180)?;
    /// assert_eq!(turned.game().transcript(), "c4e3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has squares in something that it does not understand, such as SGF's arrows.
    pub fn transformed(&self, symmetry: Symmetry) -> Result<Self, TransformError> {
        let (mut image, size) = (self.clone(), self.size());
        if symmetry == Symmetry::Identity {
            return Ok(image);
        }
        for unknown in self.nodes().map(|node| &node.notes().unknown).chain([&self.unknown]) {
            let mut names = unknown.properties.iter().filter(|it| it.origin == Origin::Sgf);
            if let Some(it) = names.find(|it| WITH_SQUARES.contains(&&*it.name)) {
                return Err(TransformError(format!("the property {}", it.name)));
            } else if !unknown.branches.is_empty() {
                return Err(TransformError(
                    "a branch that sets up discs or breaks the rules".into(),
                ));
            }
        }
        let turn = |m: Move| m.transformed(symmetry, size);
        for (id, _) in self.tree.walk(NodeId::ROOT) {
            image.tree.set_played(id, turn(self.tree.played(id)));
            if let Some(notes) = image.tree.given_notes(id) {
                let marks = std::mem::take(&mut notes.marks).into_iter();
                notes.marks = marks.map(|mark| mark.transformed(symmetry, size)).collect();
            }
        }
        image.undone = self.undone.iter().copied().map(turn).collect();
        image.start = self.start.transformed(symmetry);
        // The seed of a simulated opening gives only the placements as they were.
        if let Some(Opening::OriginalRandom { .. }) = self.opening {
            (image.opening, image.dealt) = (Some(Opening::Original), self.game().dealt());
        }
        if image.start != self.start {
            image.opening = Some(Opening::Modern).filter(|_| image.start == Position::new(size));
        }
        Ok(image)
    }
}

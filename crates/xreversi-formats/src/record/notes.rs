//! What a record says of one move or position.

use std::collections::BTreeSet;
use std::time::Duration;

use xreversi_core::{BoardSize, Color, Square, Symmetry};

use crate::record::unknown::Unknown;
use crate::record::verdict::Verdict;

/// What a record says of a [`Node`](crate::Node). The text is someone else's; see
/// [`printable`](crate::printable).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// The comment on the position after the move.
    pub comment: String,
    /// A comment that stands before the move. The root's is about the whole game.
    pub preface: String,
    /// What the annotator thinks of the move.
    pub judgement: Option<Judgement>,
    /// The marks on the board.
    pub marks: BTreeSet<Mark>,
    /// What the mover's clock showed after the move.
    pub time_left: Option<Duration>,
    /// How long the move took.
    pub time_used: Option<Duration>,
    /// Black's expected final lead from here, in discs.
    pub score: Option<f64>,
    /// The recorded result of a line that ends here. Any moves that follow were played on after it.
    pub result: Option<Verdict>,
    pub(crate) unknown: Unknown,
}

impl Notes {
    pub(super) const NONE: Self = Self {
        comment: String::new(),
        preface: String::new(),
        judgement: None,
        marks: BTreeSet::new(),
        time_left: None,
        time_used: None,
        score: None,
        result: None,
        unknown: Unknown::NONE,
    };

    /// Whether it says nothing at all.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Whether someone has commented on the node, or marked it.
    pub(super) fn has_annotation(&self) -> bool {
        !self.comment.is_empty()
            || !self.preface.is_empty()
            || self.judgement.is_some()
            || !self.marks.is_empty()
            || !self.unknown.branches.is_empty()
    }

    /// Whether it holds anything but the clock, which means nothing once the move is taken back.
    pub(super) fn outlasts_its_move(&self) -> bool {
        self.has_annotation()
            || self.score.is_some()
            || self.result.is_some()
            || !self.unknown.properties.is_empty()
    }
}

/// An annotator's opinion of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Judgement {
    /// `!`
    Good,
    /// `?`
    Bad,
    /// `!!`
    VeryGood,
    /// `??`
    VeryBad,
    /// `!?`
    Interesting,
    /// `?!`
    Doubtful,
}

impl Judgement {
    /// All the judgements, in the order of PGN's `$1` to `$6`.
    pub(crate) const ALL: [Self; 6] =
        [Self::Good, Self::Bad, Self::VeryGood, Self::VeryBad, Self::Interesting, Self::Doubtful];

    /// The sign that follows such a move, as in `!?`.
    pub fn symbol(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][self as usize]
    }

    /// The judgement that `signs` start with.
    pub(crate) fn from_symbol(signs: &str) -> Option<Self> {
        Self::ALL.into_iter().rfind(|judgement| signs.starts_with(judgement.symbol()))
    }
}

/// Something drawn on a square.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A circle.
    Circle(Square),
    /// A cross.
    Cross(Square),
    /// A square.
    Square(Square),
    /// A triangle.
    Triangle(Square),
    /// A few letters, which are someone else's text.
    Label(Square, String),
}

impl Mark {
    /// The square that it is on.
    pub fn square(&self) -> Square {
        let (Self::Circle(square)
        | Self::Cross(square)
        | Self::Square(square)
        | Self::Triangle(square)
        | Self::Label(square, _)) = self;
        *square
    }

    pub(super) fn transformed(mut self, symmetry: Symmetry, size: BoardSize) -> Self {
        let (Self::Circle(square)
        | Self::Cross(square)
        | Self::Square(square)
        | Self::Triangle(square)
        | Self::Label(square, _)) = &mut self;
        *square = square.transformed(symmetry, size);
        self
    }
}

/// Adds to a comment, after a blank line.
pub(crate) fn add_paragraph(comment: &mut String, text: &str) {
    if !comment.is_empty() && !text.is_empty() {
        comment.push_str("\n\n");
    }
    comment.push_str(text);
}

/// Turns a score from black's lead into the mover's, and back.
pub(crate) fn for_mover(lead: f64, mover: Color) -> f64 {
    if mover == Color::Black { lead } else { 0.0 - lead }
}

/// Puts `value` in a place that is empty. `None` if it is taken, or there is no value.
pub(crate) fn fill<T>(place: &mut Option<T>, value: Option<T>) -> Option<()> {
    let value = value.filter(|_| place.is_none())?;
    *place = Some(value);
    Some(())
}

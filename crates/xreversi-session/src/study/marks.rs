//! Marking squares, as a teacher does.

use serde::{Deserialize, Serialize};
use xreversi_core::Square;
use xreversi_formats::Mark;

use super::Studies;
use crate::play::Play;

/// What a square is [marked](crate::StudyAction::Mark) with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarkKind {
    /// A circle.
    Circle,
    /// A cross.
    Cross,
    /// A square.
    Square,
    /// A triangle.
    Triangle,
    /// The first capital letter that the position does not have yet.
    Letter,
}

impl Studies {
    pub(super) fn toggle_mark(&mut self, square: Square, kind: MarkKind, play: &mut Play) {
        let Some(node) = play.record().find(self.shown_line(play)) else { return };
        let (id, mut marks) = (node.id(), node.notes().marks.clone());
        let is_free = |letter: &String| {
            !marks.iter().any(|it| matches!(it, Mark::Label(_, text) if text == letter))
        };
        let letter = ('A'..='Z').map(String::from).find(is_free);
        let new = match kind {
            MarkKind::Circle => Some(Mark::Circle(square)),
            MarkKind::Cross => Some(Mark::Cross(square)),
            MarkKind::Square => Some(Mark::Square(square)),
            MarkKind::Triangle => Some(Mark::Triangle(square)),
            MarkKind::Letter => letter.map(|letter| Mark::Label(square, letter)),
        };
        let is_alike = |old: &Mark| match old {
            Mark::Label(at, _) => *at == square && kind == MarkKind::Letter,
            _ => Some(old) == new.as_ref(),
        };
        let had_it = marks.iter().any(is_alike);
        marks.retain(|old| old.square() != square);
        marks.extend(new.filter(|_| !had_it));
        self.edit(play, |record| {
            record.notes_mut(id).into_iter().for_each(|it| it.marks.clone_from(&marks))
        });
    }
}

//! Practice: the editor, the drills and the lessons. None changes the game in play.

pub(crate) mod drill;
mod editor;
pub(crate) mod endgames;
pub(crate) mod problems;

use serde::{Deserialize, Serialize};
use xreversi_core::{Color, Game, Position, Size, Square};

use crate::context::Context;
use crate::lessons::Lesson;
use crate::play::Play;
use drill::Drill;
use editor::Editor;
use endgames::endgame_lengths;
use problems::DrillKind;

/// An [`Action`](crate::Action) in the editor, or one that starts a drill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PracticeAction {
    /// Opens the editor on the position on show, or on one of the same size that was left in it.
    Edit,
    /// Puts a disc on a square, or empties it.
    Put(Square, Option<Color>),
    /// Gives the move to this side. No disc changes.
    Turn(Color),
    /// Takes every disc off the editor's board.
    ClearBoard,
    /// Puts the modern start on the editor's board.
    ResetBoard,
    /// Starts a game from the editor's position, if anyone can move in it.
    FinishEditing,

    /// Sets each of the person's mistakes in the game as a problem.
    DrillMistakes,
    /// Makes up an endgame with [this many](crate::endgame_lengths) empty squares, to be played
    /// perfectly.
    DrillEndgame(usize),
    /// Sets the mistakes of earlier games that are [due](crate::Progress::due) today.
    DrillDue,
    /// Sets the endgame that everyone gets [today](crate::Setup::today).
    DailyEndgame,
    /// Starts the [lesson](Lesson) of this name.
    Lesson(String),
}

/// The part of a session that is for practice.
#[derive(Clone, Debug)]
pub(crate) enum Practice {
    /// Another part is on show.
    Closed,
    Editor(Box<Editor>),
    Drill(Box<Drill>),
}

impl Practice {
    pub(crate) fn editor(&self) -> Option<&Editor> {
        if let Self::Editor(editor) = self { Some(editor) } else { None }
    }

    pub(crate) fn editor_mut(&mut self) -> Option<&mut Editor> {
        if let Self::Editor(editor) = self { Some(editor) } else { None }
    }

    /// The position in the editor, while that is on show.
    pub(crate) fn edited(&self) -> Option<Position> {
        self.editor().map(|editor| editor.game.position())
    }

    pub(crate) fn drill(&self) -> Option<&Drill> {
        if let Self::Drill(drill) = self { Some(drill) } else { None }
    }

    pub(crate) fn drill_mut(&mut self) -> Option<&mut Drill> {
        if let Self::Drill(drill) = self { Some(drill) } else { None }
    }

    /// The game that is on show, if this part is.
    pub(crate) fn line(&self) -> Option<&Game> {
        match self {
            Self::Closed => None,
            Self::Editor(editor) => Some(&editor.game),
            Self::Drill(drill) => Some(&drill.game),
        }
    }

    pub(crate) fn is_enabled(&self, action: &PracticeAction, game: &Game, cx: &Context) -> bool {
        use PracticeAction::*;
        match (action, self.edited()) {
            (Put(square, _), Some(position)) => position.size().contains(*square),
            (Turn(_) | ClearBoard | ResetBoard, Some(_)) | (Edit, None) => true,
            (FinishEditing, Some(position)) => !position.is_over(),
            (DrillMistakes, None) => game.placements() > 0,
            (DrillEndgame(empties), None) => endgame_lengths(game.size()).contains(empties),
            (DrillDue, _) => cx.today.as_ref().is_some_and(|today| cx.progress.due(today) > 0),
            (DailyEndgame, _) => cx.today.is_some(),
            (Lesson(name), _) => crate::lessons::Lesson::named(name).is_some(),
            _ => false,
        }
    }

    /// `shown` is the position on show.
    pub(crate) fn act(
        &mut self,
        action: PracticeAction,
        shown: Position,
        play: &mut Play,
        cx: &mut Context,
    ) {
        let (mut discs, size) = (Color::ALL.map(|color| shown.discs(color)), shown.size());
        let with = |[black, white]: [_; 2], color| Position::from_discs(black, white, color);
        match action {
            PracticeAction::Edit => self.edit(shown, cx),
            PracticeAction::Put(square, disc) => {
                discs.iter_mut().for_each(|discs| discs.remove(square));
                disc.inspect(|&color| discs[color as usize].insert(square));
                self.edit(with(discs, shown.to_move()).unwrap_or(shown), cx);
            }
            PracticeAction::Turn(color) => self.edit(with(discs, color).unwrap_or(shown), cx),
            PracticeAction::ClearBoard => self.edit(Position::empty(size), cx),
            PracticeAction::ResetBoard => self.edit(Position::new(size), cx),
            PracticeAction::FinishEditing => {
                *self = Self::Closed;
                play.start_from(Game::from_position(shown), cx);
            }
            PracticeAction::DrillMistakes => {
                *self = Self::Drill(Drill::new(DrillKind::Mistakes, play.game(), cx).into());
            }
            PracticeAction::DrillEndgame(empties) => {
                *self = Self::Drill(Drill::of_endgame(play.game(), empties, cx).into());
            }
            PracticeAction::DrillDue => *self = Self::Drill(Drill::of_due(cx).into()),
            PracticeAction::DailyEndgame => *self = Self::Drill(Drill::daily(cx).into()),
            PracticeAction::Lesson(name) => {
                if let Some(lesson) = Lesson::named(&name) {
                    *self = Self::Drill(Drill::of_lesson(lesson, cx).into());
                }
            }
        }
    }

    /// Opens the editor on this position, or changes to it in a way that can be taken back.
    pub(crate) fn edit(&mut self, position: Position, cx: &mut Context) {
        cx.forget_position();
        match self.editor_mut() {
            Some(editor) => editor.set(position),
            None => *self = Self::Editor(Box::new(Editor::new(position))),
        }
    }
}

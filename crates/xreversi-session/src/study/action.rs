//! What a person can do in a replay or a study.

use serde::{Deserialize, Serialize};
use xreversi_core::{Move, Size, Square};
use xreversi_formats::Record;

use super::Studies;
use super::marks::MarkKind;
use crate::action::{Refusal, as_sgf};
use crate::context::Context;
use crate::play::Play;

/// An [`Action`](crate::Action) that steps through the record, or changes its variations and
/// comments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StudyAction {
    /// Replays the game from its start, and has it reviewed.
    Replay,
    /// Shows the position after this many moves of the [line](crate::Session::line), passes among
    /// them. From the game, that opens a paused replay.
    Show(usize),
    /// Moves a replay or a study by this many moves.
    Step(isize),
    /// Goes to the mistake before.
    PreviousMistake,
    /// Opens a paused replay, which goes to the worst of the [key moments](crate::Session::key_moments)
    /// as soon as the review has one.
    KeyMoments,
    /// Plays out the [mistake on show](crate::Session::shown_mistake) and the best replies. The record
    /// does not change.
    Refute,

    /// Studies the position on show. That of the editor becomes a new game.
    Study,
    /// Studies the position after this many moves of the game, whatever line is on show.
    ShowInGame(usize),
    /// Studies the position after these moves, which the record must have.
    ShowLine(Vec<Move>),
    /// Shows another variation in place of the last move, this many further on among them.
    Variation(isize),
    /// Makes the line on show the main line. The old one becomes a variation, with its result.
    Promote,
    /// Deletes the last move on show, and all that follows it, if it is off the main line.
    Delete,
    /// Sets the comment on the position on show. Blank text removes it.
    Comment(String),
    /// Sets that comment to what has been typed so far, so that it is saved. The drafts and the
    /// [`Comment`](Self::Comment) that ends them are taken back as one change.
    Draft(String),
    /// Marks a square of the position on show, or takes away such a mark.
    Mark(Square, MarkKind),
    /// Studies this game in place of the present one: at the position on show if it gets there, and
    /// otherwise from its start. It is taken to be safe in a file.
    Consult(#[serde(with = "as_sgf")] Box<Record>),
    /// [Consults](Self::Consult) the game with this number in the
    /// [collection](crate::Session::set_collection).
    OpenGame(usize),
}

impl StudyAction {
    /// Whether another game takes the place of this one.
    pub(crate) fn replaces_game(&self) -> bool {
        matches!(self, Self::Consult(_) | Self::OpenGame(_))
    }
}

impl Studies {
    pub(crate) fn is_enabled(&self, action: &StudyAction, play: &Play) -> bool {
        let ((line, moves), is_study) = (self.line(play), self.study().is_some());
        match *action {
            StudyAction::Replay | StudyAction::KeyMoments => play.game().placements() > 0,
            StudyAction::Refute => self.can_refute(play),
            StudyAction::Mark(square, _) => is_study && line.size().contains(square),
            StudyAction::Show(_) => line.placements() > 0,
            StudyAction::Step(by) => {
                let after = moves.checked_add_signed(by);
                self.is_on_show() && after.is_some_and(|after| after <= line.moves().len())
            }
            StudyAction::PreviousMistake => self.previous_mistake(play).is_some(),
            StudyAction::Study => !is_study,
            StudyAction::ShowInGame(_) | StudyAction::Comment(_) | StudyAction::Draft(_) => {
                is_study
            }
            StudyAction::ShowLine(ref line) => play.record().find(line).is_some(),
            StudyAction::Variation(by) => self.sibling(by, play).is_some(),
            StudyAction::Promote => self.promotable(play).is_some(),
            StudyAction::Delete => self.deletable(play).is_some(),
            StudyAction::Consult(_) => true,
            StudyAction::OpenGame(index) => {
                self.collection().is_some_and(|games| games.summary(index).is_some())
            }
        }
    }

    pub(crate) fn act(
        &mut self,
        action: StudyAction,
        play: &mut Play,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (_, shown) = self.line(play);
        match action {
            StudyAction::Replay => self.start_replay(0, true, play, cx),
            StudyAction::Show(moves) => self.show(moves, play, cx),
            StudyAction::Step(by) => self.show(shown.saturating_add_signed(by), play, cx),
            StudyAction::PreviousMistake => {
                self.show(self.previous_mistake(play).unwrap_or(shown), play, cx);
            }
            StudyAction::KeyMoments => {
                self.start_replay(play.game().moves().len(), false, play, cx);
                self.replay_mut().into_iter().for_each(|replay| replay.seeks_key_moment = true);
                self.seek_key_moment(play, cx);
            }
            StudyAction::Refute => self.refute(play, cx),
            StudyAction::Mark(square, kind) => self.toggle_mark(square, kind, play),
            StudyAction::Study => self.study_at(play.game().clone(), shown, play, cx),
            StudyAction::ShowInGame(moves) => self.study_at(play.game().clone(), moves, play, cx),
            StudyAction::ShowLine(line) => self.study_line(&line, play, cx),
            StudyAction::Variation(by) => {
                self.sibling(by, play).inspect(|line| self.study_line(line, play, cx));
            }
            StudyAction::Promote => self.promote(play, cx),
            StudyAction::Delete => self.delete(play, cx),
            StudyAction::Comment(text) => self.set_comment(&text, false, play)?,
            StudyAction::Draft(text) => self.set_comment(&text, true, play)?,
            StudyAction::Consult(record) => self.consult(*record, play, cx),
            StudyAction::OpenGame(index) => {
                if let Some(record) = self.collection().and_then(|games| games.record(index)) {
                    self.consult(record, play, cx);
                }
            }
        }
        Ok(())
    }
}

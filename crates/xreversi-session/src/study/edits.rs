//! Changing the variations and comments, and taking such changes back.

use xreversi_core::Move;
use xreversi_formats::{NodeId, Notes, Record};

use super::Studies;
use crate::action::{LONGEST_COMMENT, Refusal};
use crate::context::{Context, cut_at};
use crate::play::Play;

/// How many changes can be taken back.
const MOST_EDITS: usize = 100;

/// The record before and after each change that was made in a study.
#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    earlier: Vec<Snapshot>,
    later: Vec<Snapshot>,
    /// That of the record after the last of them. Once play has changed it, none can be taken back.
    revision: u64,
    /// Whether the last of them is a comment that is still being typed.
    is_draft: bool,
}

#[derive(Clone, Debug)]
struct Snapshot {
    record: Record,
    shown: Vec<Move>,
}

impl Studies {
    pub(crate) fn can_undo(&self, is_redo: bool, play: &Play) -> bool {
        let Edits { earlier, later, revision, .. } = &self.edits;
        *revision == play.revision() && !if is_redo { later } else { earlier }.is_empty()
    }

    pub(crate) fn undo(&mut self, is_redo: bool, play: &mut Play, cx: &mut Context) {
        let (present, Edits { earlier, later, revision, is_draft }) =
            (self.snapshot(play), &mut self.edits);
        let (from, to) = if is_redo { (later, earlier) } else { (earlier, later) };
        let Some(Snapshot { record, shown }) = from.pop() else { return };
        to.push(present);
        play.edit(|old| *old = record);
        (*revision, *is_draft) = (play.revision(), false);
        self.study_line(&shown, play, cx);
    }

    /// Follows the move if the record has it here, and otherwise adds it as a variation.
    pub(crate) fn try_move(
        &mut self,
        m: Move,
        play: &mut Play,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (line, moves) = self.line(play);
        let (whole, mut game) = (line.clone(), cut_at(line, moves));
        game.play_implying_pass(m).map_err(Refusal::Illegal)?;
        if game.position().must_pass() {
            game.play(Move::Pass).map_err(Refusal::Illegal)?;
        }
        let line = game.moves();
        if play.record().find(line).is_none() {
            self.edit(play, |record| _ = record.add_line(line));
        }
        match whole.moves().starts_with(line) {
            true => self.study_at(whole, line.len(), play, cx),
            false => self.study_line(line, play, cx),
        }
        Ok(())
    }

    /// The end of the line that is studied, unless the main line has it.
    pub(super) fn promotable(&self, play: &Play) -> Option<NodeId> {
        let end = play.record().find(self.study()?.line.moves())?;
        (!end.is_on_main_line()).then(|| end.id())
    }

    pub(super) fn promote(&mut self, play: &mut Play, cx: &mut Context) {
        let (Some(id), (_, moves)) = (self.promotable(play), self.line(play)) else { return };
        self.edit(play, |record| {
            record.promote(id);
            // A variation from a file may stop before a forced pass.
            let mut game = record.game();
            if record.recorded_result().is_none() && game.play(Move::Pass).is_ok() {
                record.set_game(&game);
            }
        });
        self.study_at(play.game().clone(), moves, play, cx);
    }

    /// The last disc that was placed on the way to the position on show, if it is off the main line.
    pub(super) fn deletable(&self, play: &Play) -> Option<NodeId> {
        self.last_placement(play).filter(|node| !node.is_on_main_line()).map(|node| node.id())
    }

    pub(super) fn delete(&mut self, play: &mut Play, cx: &mut Context) {
        let Some(node) = self.deletable(play).and_then(|id| play.record().node(id)) else { return };
        let (id, line) = (node.id(), node.line());
        self.edit(play, |record| _ = record.remove(id));
        self.study_line(&line[..line.len() - 1], play, cx);
    }

    pub(super) fn set_comment(
        &mut self,
        text: &str,
        is_draft: bool,
        play: &mut Play,
    ) -> Result<(), Refusal> {
        if text.len() > LONGEST_COMMENT {
            return Err(Refusal::CommentTooLong);
        }
        self.drop_draft(play);
        let shown = play.record().find(self.shown_line(play));
        if let Some(id) =
            shown.filter(|it| comment_of(it.notes()).trim() != text.trim()).map(|it| it.id())
        {
            self.edit(play, |record| {
                // The person was shown the two as one text.
                let notes = record.notes_mut(id).into_iter();
                notes.for_each(|it| (it.preface, it.comment) = (String::new(), text.trim().into()));
            });
            self.edits.is_draft = is_draft;
        }
        Ok(())
    }

    /// Takes back the last change if it is a draft of the comment on show, which is to be replaced.
    fn drop_draft(&mut self, play: &mut Play) {
        let is_draft = std::mem::take(&mut self.edits.is_draft) && self.can_undo(false, play);
        let shown = self.shown_line(play).to_vec();
        if let Some(before) = self.edits.earlier.pop_if(|it| is_draft && it.shown == shown) {
            play.edit(|record| *record = before.record);
            self.edits.revision = play.revision();
        }
    }

    fn snapshot(&self, play: &Play) -> Snapshot {
        Snapshot { record: play.record().clone(), shown: self.shown_line(play).into() }
    }

    /// Makes a change that can be taken back.
    pub(super) fn edit(&mut self, play: &mut Play, change: impl FnOnce(&mut Record)) {
        let (before, mut earlier) = (self.snapshot(play), std::mem::take(&mut self.edits.earlier));
        let kept = if self.edits.revision == play.revision() { MOST_EDITS - 1 } else { 0 };
        earlier.drain(..earlier.len().saturating_sub(kept));
        earlier.push(before);
        play.edit(change);
        self.edits =
            Edits { earlier, later: Vec::new(), revision: play.revision(), is_draft: false };
    }
}

/// All that a node's comments say, as one text.
pub(crate) fn comment_of(notes: &Notes) -> String {
    let parts = [&notes.preface, &notes.comment].into_iter().filter(|text| !text.is_empty());
    parts.map(String::as_str).collect::<Vec<_>>().join("\n\n")
}

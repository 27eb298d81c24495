//! Studying a game: stepping through its tree, with values, and changing it.

use std::sync::Arc;

use xreversi_ai::{Choice, opening_name};
use xreversi_core::{Game, Move};
use xreversi_formats::{Collection, Explorer, Record};

use super::view::{View, cut_at};
use super::{Session, is_worth_keeping};
use crate::action::Refusal;
use crate::effect::Event;
use crate::job::Task;

/// How many changes can be taken back.
const MOST_EDITS: usize = 100;
/// In bytes. A saved game may take only so much.
pub(crate) const LONGEST_COMMENT: usize = 1 << 16;

/// What is known of the position that is being studied.
#[derive(Clone, Debug)]
pub struct Study {
    /// The line on show, to its end.
    pub(super) line: Game,
    /// How many of its moves are on the board.
    pub(super) moves: usize,
    values: Vec<Choice>,
    explorer: Option<Explorer>,
}

impl Study {
    /// The legal moves with their scores and lines, the best first. They deepen as reports come.
    pub fn values(&self) -> &[Choice] {
        &self.values
    }

    /// What was played from here in the [collection](Session::set_collection), if there is one.
    pub fn explorer(&self) -> Option<&Explorer> {
        self.explorer.as_ref()
    }

    pub(super) fn value(&mut self, choice: Choice) {
        self.values.retain(|known| known.best_move() != choice.best_move());
        let at = self.values.partition_point(|known| known.score() >= choice.score());
        self.values.insert(at, choice);
    }
}

/// The record before and after each change that was made in study.
#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    pub(super) earlier: Vec<Snapshot>,
    pub(super) later: Vec<Snapshot>,
}

#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    record: Record,
    branch: Option<Game>,
    shown: Vec<Move>,
}

impl Session {
    /// The study, while it is on show.
    pub fn study(&self) -> Option<&Study> {
        if let View::Study(study) = &self.view { Some(study) } else { None }
    }

    /// The comment on the position on show. It is someone else's text.
    pub fn comment(&self) -> Option<&str> {
        self.record.comment(self.shown_line()).filter(|_| self.shows_the_record())
    }

    /// The moves of the record that follow the position on show, that of the main line first.
    pub fn continuations(&self) -> Vec<Move> {
        self.record.continuations(self.shown_line())
    }

    /// Whether the position on show lies off the main line.
    pub fn is_in_variation(&self) -> bool {
        self.shows_the_record() && !self.record.game.moves().starts_with(self.shown_line())
    }

    /// The last named opening on the way to the position on show.
    pub fn opening_name(&self) -> Option<&'static str> {
        let before = self.line().history().take(self.moves_shown()).map(|(position, _)| position);
        before.chain([self.shown().position]).filter_map(opening_name).last()
    }

    /// What the [book](crate::Setup::book) has for the position on show, the best first.
    pub fn book_moves(&self) -> Vec<Choice> {
        let position = self.shown().position;
        self.book.get(position.size()).map(|book| book.moves(position)).unwrap_or_default()
    }

    /// The games to list, explore and [open](crate::Action::OpenGame).
    pub fn collection(&self) -> Option<&Collection> {
        self.collection.as_deref()
    }

    /// Takes these games, in place of any others.
    pub fn set_collection(&mut self, games: impl Into<Arc<Collection>>) {
        let (games, position) = (games.into(), self.shown().position);
        if let View::Study(study) = &mut self.view {
            study.explorer = Some(games.explore(position));
        }
        self.collection = Some(games);
    }

    /// Says that the record, as it stands, is safe in a file of the person's. Until it changes,
    /// nobody is [asked](crate::Question::Abandon) before it is replaced.
    pub fn mark_saved(&mut self) {
        self.saved_elsewhere = Some(self.record.to_sgf());
    }

    /// Variations and comments that came with a game are still where it came from.
    pub(super) fn mark_annotations_saved(&mut self) {
        if self.record.is_annotated() {
            self.mark_saved();
        }
    }

    pub(super) fn would_lose_work(&self) -> bool {
        is_worth_keeping(&self.record)
            && self.saved_elsewhere.as_ref().is_none_or(|saved| *saved != self.record.to_sgf())
    }

    /// A game that reaches the position on show opens there, and any other at its start.
    pub(super) fn open_game(&mut self, index: usize) {
        let Some(record) = self.collection().and_then(|games| games.record(index)) else { return };
        let explorer = self.study().and_then(Study::explorer);
        let is_here = explorer.is_some_and(|explorer| explorer.games().contains(&index));
        let empties = self.shown().position.empty_squares().len();
        self.load(record, [None, None]);
        self.mark_saved();
        let game = self.game().clone();
        let earlier =
            game.history().filter(|(at, _)| is_here && at.empty_squares().len() > empties);
        let moves = earlier.count();
        self.study_at(game, moves);
    }

    /// Shows a position of `line`, and starts on its values at once.
    pub(super) fn study_at(&mut self, line: Game, moves: usize) {
        let (moves, before) = (moves.min(line.moves().len()), self.shown_line());
        let is_one_on = line.moves()[..moves]
            .strip_prefix(before)
            .is_some_and(|more| matches!(more, [Move::Place(_)] | [Move::Place(_), Move::Pass]));
        let game = cut_at(&line, moves);
        let explorer = self.collection().map(|games| games.explore(game.position()));
        self.change_view(View::Study(Box::new(Study {
            line,
            moves,
            values: Vec::new(),
            explorer,
        })));
        self.moved_at = is_one_on.then_some(self.now);
        if game.to_move().is_some() {
            self.start_job_on(game, Task::Values);
        }
        self.want_review();
        self.announce(Event::Replayed);
    }

    /// Goes to the position after `line`, and on along the line in play if that goes through it.
    pub(super) fn study_line(&mut self, line: &[Move]) {
        let in_play = Some(self.game().clone()).filter(|game| game.moves().starts_with(line));
        let whole = in_play.or_else(|| self.record.variation(line));
        self.study_at(whole.unwrap_or_else(|| self.game().clone()), line.len());
    }

    /// Follows the move if the record has it here, and otherwise adds it as a variation.
    pub(super) fn try_move(&mut self, m: Move) -> Result<(), Refusal> {
        let mut game = cut_at(self.line(), self.moves_shown());
        game.play_implying_pass(m).map_err(Refusal::Illegal)?;
        if game.position().must_pass() {
            game.play(Move::Pass).map_err(Refusal::Illegal)?;
        }
        let line = game.moves();
        if self.record.variation(line).is_none() {
            self.edit(|record| record.add_variation(line).is_ok());
        }
        match self.line().moves().starts_with(line) {
            true => self.study_at(self.line().clone(), line.len()),
            false => self.study_line(line),
        }
        Ok(())
    }

    /// The line on show up to its last placed disc, and that move.
    fn last_placement(&self) -> Option<(&[Move], Move)> {
        let line = self.shown_line();
        let at = line.iter().rposition(|&m| m != Move::Pass)?;
        Some((&line[..at], line[at]))
    }

    /// The line that has another move in place of the last, this many further on among them.
    pub(super) fn sibling(&self, by: isize) -> Option<Vec<Move>> {
        let (before, last) = self.last_placement().filter(|_| self.study().is_some())?;
        let all = self.record.continuations(before);
        let other = all.get(all.iter().position(|&m| m == last)?.checked_add_signed(by)?)?;
        Some([before, &[*other]].concat())
    }

    pub(super) fn show_sibling(&mut self, by: isize) {
        if let Some(line) = self.sibling(by) {
            self.study_line(&line);
        }
    }

    pub(super) fn promote(&mut self) {
        let (line, moves) = (self.line().moves().to_vec(), self.moves_shown());
        self.edit(|record| {
            let is_promoted = record.promote_variation(&line);
            // A variation from a file may stop before a forced pass.
            let _ = record.game.play(Move::Pass);
            is_promoted
        });
        self.study_at(self.game().clone(), moves);
    }

    /// The line on show, up to a last placed disc that is off the main line.
    pub(super) fn deletable(&self) -> Option<Vec<Move>> {
        let (before, last) = self.last_placement().filter(|_| self.study().is_some())?;
        Some([before, &[last]].concat()).filter(|line| !self.record.game.moves().starts_with(line))
    }

    pub(super) fn delete(&mut self) {
        let Some(line) = self.deletable() else { return };
        self.edit(|record| record.remove_variation(&line));
        self.study_line(&line[..line.len() - 1]);
    }

    pub(super) fn set_comment(&mut self, text: &str) -> Result<(), Refusal> {
        if text.len() > LONGEST_COMMENT {
            return Err(Refusal::CommentTooLong);
        }
        let line = self.shown_line().to_vec();
        if self.comment().unwrap_or_default() != text.trim() {
            self.edit(|record| record.set_comment(&line, text).is_ok());
        }
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        let (record, branch) = (self.record.clone(), self.branch.clone());
        Snapshot { record, branch, shown: self.shown_line().to_vec() }
    }

    /// Makes a change that can be taken back. `change` says whether it made one.
    fn edit(&mut self, change: impl FnOnce(&mut Record) -> bool) {
        let (before, in_play) = (self.snapshot(), self.game().clone());
        if !change(&mut self.record) {
            return;
        }
        let is_promotion = self.record.game != before.record.game;
        self.branch.take_if(|it| is_promotion || self.record.variation(it.moves()).is_none());
        let mut earlier = std::mem::take(&mut self.edits.earlier);
        earlier.drain(..earlier.len().saturating_sub(MOST_EDITS - 1));
        earlier.push(before);
        self.save_edit(&in_play, Edits { earlier, later: Vec::new() });
    }

    pub(super) fn undo_edit(&mut self, is_redo: bool) {
        let (mut edits, in_play) = (std::mem::take(&mut self.edits), self.game().clone());
        let Edits { earlier, later } = &mut edits;
        let (from, to) = if is_redo { (later, earlier) } else { (earlier, later) };
        let Some(Snapshot { record, branch, shown }) = from.pop() else { return };
        to.push(self.snapshot());
        (self.record, self.branch) = (record, branch);
        self.save_edit(&in_play, edits);
        self.study_line(&shown);
    }

    fn save_edit(&mut self, was_in_play: &Game, edits: Edits) {
        if self.game() != was_in_play {
            self.forget_review();
            self.is_paused = true;
        }
        self.save();
        self.edits = edits;
    }
}

//! Study: a place in the record, in a replay or a study, with its values and its review.

pub(crate) mod action;
pub(crate) mod analysis;
pub(crate) mod edits;
pub(crate) mod marks;
mod mistakes;
pub(crate) mod replay;
pub(crate) mod review;

use std::sync::Arc;

use xreversi_ai::BookSource;
use xreversi_core::{Game, Move};
use xreversi_formats::Collection;

use crate::context::Context;
use crate::effect::Event;
use crate::job::Finding;
use crate::play::Play;
use analysis::Study;
use edits::Edits;
use replay::Replay;
use review::Reviewer;

/// The part of a session that studies the game in play.
#[derive(Clone, Debug)]
pub(crate) struct Studies {
    /// `None` while another part is on show.
    view: Option<View>,
    edits: Edits,
    pub(crate) review: Reviewer,
    pub(crate) collection: Option<Arc<Collection>>,
    pub(crate) book: BookSource,
}

#[derive(Clone, Debug)]
enum View {
    Replay(Replay),
    Study(Box<Study>),
}

impl Studies {
    pub(crate) fn new(book: BookSource) -> Self {
        let (edits, review) = (Edits::default(), Reviewer::default());
        Self { view: None, edits, review, collection: None, book }
    }

    pub(crate) fn is_on_show(&self) -> bool {
        self.view.is_some()
    }

    pub(crate) fn close(&mut self) {
        self.view = None;
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        if let Some(View::Replay(replay)) = &self.view { Some(replay) } else { None }
    }

    pub(crate) fn study(&self) -> Option<&Study> {
        if let Some(View::Study(study)) = &self.view { Some(study) } else { None }
    }

    pub(crate) fn collection(&self) -> Option<&Collection> {
        self.collection.as_deref()
    }

    /// The line on show, and how many of its moves are on the board. With no replay or study, that
    /// is all of the game in play.
    pub(crate) fn line<'a>(&'a self, play: &'a Play) -> (&'a Game, usize) {
        match &self.view {
            Some(View::Study(study)) => (&study.line, study.moves),
            Some(View::Replay(replay)) => (replay.line(play.game()), replay.moves),
            None => (play.game(), play.game().moves().len()),
        }
    }

    /// The moves that lead to the position on show.
    fn shown_line<'a>(&'a self, play: &'a Play) -> &'a [Move] {
        let (line, moves) = self.line(play);
        &line.moves()[..moves]
    }

    /// Shows the position after this many moves of the line, and waits there.
    pub(crate) fn show(&mut self, moves: usize, play: &Play, cx: &mut Context) {
        let line = self.line(play).0.clone();
        let moves = moves.min(line.moves().len());
        match &mut self.view {
            Some(View::Study(_)) => self.study_at(line, moves, play, cx),
            Some(View::Replay(replay)) => replay.show(moves, &line, cx),
            None => self.start_replay(moves, false, play, cx),
        }
    }

    /// Takes in what the search for a study's values has found.
    pub(crate) fn report(&mut self, finding: Finding) {
        match (finding, &mut self.view) {
            (Finding::Rated(choice), Some(View::Study(study))) => study.value(choice),
            (Finding::Ranked(all), Some(View::Study(study))) => {
                all.into_iter().for_each(|choice| study.value(choice));
            }
            _ => {}
        }
    }

    /// Takes in what the review has found.
    pub(crate) fn report_review(&mut self, finding: Finding, play: &Play, cx: &mut Context) {
        let opinions =
            |it: &Self| [it.shown_review(play), it.shown_mistake(play)].map(|it| it.cloned());
        let before = opinions(self);
        self.review.report(finding);
        if opinions(self) != before {
            cx.announce(Event::Replayed);
        }
        self.seek_key_moment(play, cx);
    }
}

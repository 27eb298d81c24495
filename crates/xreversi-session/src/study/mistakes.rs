//! Going to a mistake, which is shown on the position before it, and playing out what it leads to.

use xreversi_ai::{MoveReview, Reason, ReviewSummary};
use xreversi_core::Game;

use super::replay::Replay;
use super::{Studies, View};
use crate::context::{Context, cut_at};
use crate::effect::Event;
use crate::play::Play;

/// A refutation is played out for this many moves, unless its point is at the end.
const REFUTATION_MOVES: usize = 7;

/// A mistake and the best play after it, which are shown but are no part of the record.
#[derive(Clone, Debug)]
pub(super) struct Refutation {
    pub(super) line: Game,
    mistake: MoveReview,
    /// How many moves come before the mistake.
    pub(super) before: usize,
    /// The line of the study to go back to. With none, it was a replay.
    studied: Option<Game>,
}

impl Studies {
    /// The review of the last move that a replay or a study shows.
    pub(crate) fn shown_review<'a>(&'a self, play: &'a Play) -> Option<&'a MoveReview> {
        self.review_after(self.line(play).1.checked_sub(1)?, play)
    }

    /// The mistake that was made in the position on show.
    pub(crate) fn shown_mistake<'a>(&'a self, play: &'a Play) -> Option<&'a MoveReview> {
        let (_, moves) = self.line(play);
        match self.refutation() {
            Some(it) => Some(&it.mistake).filter(|_| moves == it.before),
            None => self.review_after(moves, play).filter(|review| review.is_mistake()),
        }
    }

    /// The mistake whose refutation is on show.
    pub(crate) fn refuted(&self) -> Option<&MoveReview> {
        self.refutation().map(|refutation| &refutation.mistake)
    }

    pub(crate) fn next_mistake(&self, play: &Play) -> Option<usize> {
        self.mistakes(play).find(|&before| before > self.line(play).1)
    }

    pub(super) fn previous_mistake(&self, play: &Play) -> Option<usize> {
        self.mistakes(play).take_while(|&before| before < self.line(play).1).last()
    }

    /// The person's own, if they have made any, and else those of both sides. Each comes with the
    /// number of moves before it.
    pub(crate) fn key_moments<'a>(&'a self, play: &'a Play) -> Vec<(usize, &'a MoveReview)> {
        let game = play.game();
        let summary = ReviewSummary::new(game, self.review.of(game));
        let own = Some(summary.key_moments(play.own_color())).filter(|it| !it.is_empty());
        let placed = || (0..game.moves().len()).filter(|&at| game.moves()[at].square().is_some());
        let with_place = |m: &'a MoveReview| Some((placed().nth(m.ply().checked_sub(1)?)?, m));
        own.unwrap_or_else(|| summary.key_moments(None))
            .into_iter()
            .filter_map(with_place)
            .collect()
    }

    /// Goes to the worst moment, if a replay waits for the review to name one.
    pub(super) fn seek_key_moment(&mut self, play: &Play, cx: &mut Context) {
        let is_wanted = self.replay().is_some_and(|replay| replay.seeks_key_moment);
        if let Some(&(before, _)) = self.key_moments(play).first().filter(|_| is_wanted) {
            self.show(before, play, cx);
        }
    }

    pub(super) fn can_refute(&self, play: &Play) -> bool {
        self.shown_mistake(play).is_some_and(|mistake| !mistake.refutation().is_empty())
    }

    pub(super) fn refute(&mut self, play: &Play, cx: &mut Context) {
        let Some(mistake) = self.shown_mistake(play).cloned() else { return };
        let (whole, before) = (self.line(play).0, self.line(play).1);
        let is_at_end = matches!(mistake.reason(), Some(Reason::WipeOut | Reason::Parity(_)));
        let replies = mistake.refutation().iter().copied();
        let replies = replies.take(if is_at_end { usize::MAX } else { REFUTATION_MOVES });
        let mut line = cut_at(whole, before);
        // The engine's moves are legal.
        let _ = [mistake.played()].into_iter().chain(replies).try_for_each(|m| line.play(m));
        let studied = self.study().map(|study| study.line.clone());
        cx.forget_position();
        let refutation = Refutation { line, mistake, before, studied };
        self.view = Some(View::Replay(Replay::of_refutation(refutation, cx)));
        cx.announce(Event::Replayed);
    }

    /// Goes back to the mistake. Returns `false` if no refutation is on show.
    pub(crate) fn leave_refutation(&mut self, play: &Play, cx: &mut Context) -> bool {
        let Some(Refutation { before, studied, .. }) = self.refutation().cloned() else {
            return false;
        };
        match studied {
            Some(line) => self.study_at(line, before, play, cx),
            None => self.start_replay(before, false, play, cx),
        }
        true
    }

    fn refutation(&self) -> Option<&Refutation> {
        self.replay()?.refutation.as_deref()
    }

    /// The review of the move that follows so many moves of the line on show.
    fn review_after<'a>(&'a self, moves: usize, play: &'a Play) -> Option<&'a MoveReview> {
        let mut reviews = self.review.along(self.line(play).0, play.game());
        reviews.nth(moves).filter(|_| self.is_on_show())?.1
    }

    /// How many moves are on the board just before each mistake.
    fn mistakes<'a>(&'a self, play: &'a Play) -> impl Iterator<Item = usize> {
        let reviewed = self.review.along(self.line(play).0, play.game());
        let numbered = reviewed.enumerate().filter(|_| self.is_on_show());
        numbered.filter_map(|(before, (_, review))| review?.is_mistake().then_some(before))
    }
}

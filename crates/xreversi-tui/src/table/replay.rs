//! The instant replay, and the review that goes with it.

use std::time::Duration;

use xreversi_ai::MoveReview;
use xreversi_core::Move;

use super::Table;
use super::jobs::Task;

/// The speeds, in moves a second.
pub(super) const SPEEDS: [u32; 5] = [1, 2, 4, 8, 20];

pub(crate) struct Replay {
    /// How many moves, passes among them, are on the board.
    pub(super) moves: usize,
    pub(super) speed: usize,
    /// When the next move is due, unless it is paused.
    pub(super) next: Option<Duration>,
}

impl Replay {
    pub(crate) fn is_playing(&self) -> bool {
        self.next.is_some()
    }

    pub(crate) fn moves_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }
}

impl Table {
    pub(crate) fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// The opinion of each placed disc, as far as the review has come.
    pub(crate) fn review(&self) -> &[MoveReview] {
        &self.review
    }

    pub(super) fn start_replay(&mut self, moves: usize, is_playing: bool) {
        self.forget_position();
        // A long game goes by faster.
        let speed = 1
            + usize::from(self.game().moves().len() > 100)
            + usize::from(self.game().moves().len() > 260);
        self.replay = Some(Replay { moves, speed, next: None });
        self.set_playing(is_playing);
        if self.review.len() < self.game().placements() {
            self.commission(Task::Review);
        }
        self.comment();
    }

    pub(super) fn set_playing(&mut self, is_playing: bool) {
        let (now, end) = (self.now, self.game().moves().len());
        if let Some(replay) = &mut self.replay {
            let pause = Duration::from_secs(1) / replay.moves_a_second();
            replay.next = Some(now + pause).filter(|_| is_playing && replay.moves < end);
        }
    }

    pub(super) fn advance_replay(&mut self) -> Option<Duration> {
        let replay = self.replay.as_ref()?;
        if replay.next? <= self.now {
            self.show_move(replay.moves + 1);
            self.set_playing(true);
        }
        self.replay.as_ref()?.next
    }

    /// Shows the position after this many moves, and waits there.
    pub(super) fn show_move(&mut self, moves: usize) {
        let moves = moves.min(self.game().moves().len());
        let Some(replay) = &mut self.replay else { return self.start_replay(moves, false) };
        let is_placement = moves > 0 && self.record.game.moves()[moves - 1] != Move::Pass;
        self.moved_at = Some(self.now).filter(|_| moves == replay.moves + 1 && is_placement);
        (replay.moves, replay.next) = (moves, None);
        self.comment();
    }

    /// Each move with its number, passes counted, and with its review if it has one yet.
    pub(crate) fn reviewed_moves(
        &self,
    ) -> impl Iterator<Item = (usize, Move, Option<&MoveReview>)> {
        let mut reviews = self.review.iter();
        let review =
            move |(number, &m)| (number, m, if m == Move::Pass { None } else { reviews.next() });
        (1..).zip(self.game().moves()).map(review)
    }

    /// The nearest mistake after the move on show, or before it.
    pub(super) fn mistake(&self, is_later: bool) -> Option<usize> {
        let here = self.replay.as_ref()?.moves;
        let mistakes =
            self.reviewed_moves().filter(|(.., review)| review.is_some_and(MoveReview::is_mistake));
        let mut numbers = mistakes.map(|(number, ..)| number);
        if is_later { numbers.find(|&n| n > here) } else { numbers.filter(|&n| n < here).last() }
    }

    /// Says what the review makes of the move on show, and marks the better one.
    pub(super) fn comment(&mut self) {
        let Some(moves) = self.replay.as_ref().map(|replay| replay.moves) else { return };
        let (voice, mut hint) = (self.voice(), None);
        let mover = voice.color(!self.shown().position.to_move());
        let name = |m: Move| m.square().map(|square| voice.square(square)).unwrap_or_default();
        let message = match self.reviewed_moves().find(|&(number, ..)| number == moves) {
            None => "The start of the game.".into(),
            Some((_, Move::Pass, _)) => format!("{mover} had no move and passed."),
            Some((_, m, Some(review))) if review.is_mistake() => {
                let (better, loss) = (review.best().best_move(), review.loss());
                let what =
                    if review.is_turning_point() { "which turned the game" } else { "a mistake" };
                hint = better.square();
                format!(
                    "{mover} played {}, {what}: {} was {loss:.0} discs better.",
                    name(m),
                    name(better)
                )
            }
            Some((_, m, _)) => format!("{mover} played {}.", name(m)),
        };
        (self.message, self.hint) = (message, hint);
    }
}

//! The instant replay, and the review that goes with it.

use std::time::Duration;

use xreversi_ai::MoveReview;
use xreversi_core::Move;

use super::Session;
use crate::effect::Event;
use crate::job::Task;

/// The speeds, in moves a second.
const SPEEDS: [u32; 5] = [1, 2, 4, 8, 20];

/// A replay, playing or paused.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How many moves, passes among them, are on the board.
    moves: usize,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// When the next move is due, unless it is paused.
    next: Option<Duration>,
}

impl Replay {
    /// Whether it goes on by itself.
    pub fn is_playing(&self) -> bool {
        self.next.is_some()
    }

    /// Its speed.
    pub fn moves_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub(super) fn moves(&self) -> usize {
        self.moves
    }

    pub(super) fn speed_after(&self, steps: isize) -> Option<usize> {
        self.speed.checked_add_signed(steps).filter(|&speed| speed < SPEEDS.len())
    }
}

impl Session {
    /// The replay, while one is on show.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// The opinion of each placed disc, as far as the review has come. A replay starts it.
    pub fn review(&self) -> &[MoveReview] {
        &self.review[..self.review.len().min(self.game().placements())]
    }

    /// Each move of the game, passes among them, with its review if it has one yet.
    pub fn reviewed_moves(&self) -> impl Iterator<Item = (Move, Option<&MoveReview>)> {
        let mut reviews = self.review.iter();
        let moves = self.game().moves().iter();
        moves.map(move |&m| (m, if m == Move::Pass { None } else { reviews.next() }))
    }

    /// The review of the move that the replay shows.
    pub(super) fn replayed_review(&self) -> Option<&MoveReview> {
        self.reviewed_moves().nth(self.replay.as_ref()?.moves.checked_sub(1)?)?.1
    }

    pub(super) fn add_review(&mut self, review: MoveReview) {
        let ply = review.ply();
        if ply == self.review.len() + 1 {
            self.review.push(review);
            if self.replayed_review().is_some_and(|shown| shown.ply() == ply) {
                self.announce(Event::Replayed);
            }
        }
    }

    pub(super) fn start_replay(&mut self, moves: usize, is_playing: bool) {
        self.forget_position();
        // A long game goes by faster.
        let speed = match self.game().moves().len() {
            ..=100 => 1,
            101..=260 => 2,
            _ => 3,
        };
        self.replay = Some(Replay { moves, speed, next: None });
        self.set_playing(is_playing);
        // Later moves correct the earlier ones, so the review of a longer game will not do.
        if self.review.len() != self.game().placements() {
            self.review.clear();
            self.start_job(Task::Review);
        }
        self.announce(Event::Replayed);
    }

    /// Pauses it, or plays it, from the start if it is at the end.
    pub(super) fn toggle_replay(&mut self) {
        let was_playing = self.replay.as_ref().is_some_and(Replay::is_playing);
        if !was_playing && self.moves_shown() == self.game().moves().len() {
            self.show_move(0);
        }
        self.set_playing(!was_playing);
    }

    pub(super) fn change_speed(&mut self, steps: isize) {
        if let Some(replay) = &mut self.replay {
            replay.speed = replay.speed_after(steps).unwrap_or(replay.speed);
        }
    }

    fn set_playing(&mut self, is_playing: bool) {
        let (now, end) = (self.now, self.game().moves().len());
        if let Some(replay) = &mut self.replay {
            let pause = Duration::from_secs(1) / replay.moves_a_second();
            replay.next = (is_playing && replay.moves < end).then(|| now.saturating_add(pause));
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
        self.moved_at = (moves == replay.moves + 1 && is_placement).then_some(self.now);
        (replay.moves, replay.next) = (moves, None);
        self.announce(Event::Replayed);
    }

    pub(super) fn next_mistake(&self) -> Option<usize> {
        let here = self.replay.as_ref()?.moves;
        self.mistakes().find(|&moves| moves > here)
    }

    pub(super) fn previous_mistake(&self) -> Option<usize> {
        let here = self.replay.as_ref()?.moves;
        self.mistakes().take_while(|&moves| moves < here).last()
    }

    /// How many moves are on the board just after each mistake.
    fn mistakes(&self) -> impl Iterator<Item = usize> {
        let numbered = (1..).zip(self.reviewed_moves());
        numbered.filter_map(|(number, (_, review))| review?.is_mistake().then_some(number))
    }
}

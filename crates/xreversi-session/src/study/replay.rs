//! The instant replay.

use std::time::Duration;

use xreversi_core::{Game, Move};

use super::mistakes::Refutation;
use super::{Studies, View};
use crate::context::Context;
use crate::effect::Event;
use crate::pace::Speed;
use crate::play::Play;

/// A replay, playing or paused.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How many moves, passes among them, are on the board.
    pub(super) moves: usize,
    pub(crate) speed: Speed,
    /// When the next move is due, unless it is paused.
    next: Option<Duration>,
    /// Whether it is to go to the worst mistake, once the review has found one.
    pub(super) seeks_key_moment: bool,
    /// What it shows in place of the game.
    pub(super) refutation: Option<Box<Refutation>>,
}

impl Replay {
    /// Whether it goes on by itself.
    pub fn is_playing(&self) -> bool {
        self.next.is_some()
    }

    pub(super) fn of_refutation(refutation: Refutation, cx: &Context) -> Self {
        let (moves, refutation) = (refutation.before, Some(Box::new(refutation)));
        let next = Some(cx.after(Duration::from_millis(300)));
        Self { moves, speed: Speed::SLOWEST, next, seeks_key_moment: false, refutation }
    }

    /// The line that it goes through, where `game` is the one in play.
    pub(super) fn line<'a>(&'a self, game: &'a Game) -> &'a Game {
        self.refutation.as_ref().map_or(game, |refutation| &refutation.line)
    }

    pub(super) fn show(&mut self, moves: usize, game: &Game, cx: &mut Context) {
        let is_one_on =
            moves == self.moves + 1 && self.line(game).moves()[self.moves] != Move::Pass;
        self.seeks_key_moment = false;
        (self.moves, self.next, cx.cues.moved_at) = (moves, None, is_one_on.then_some(cx.now));
        cx.announce(Event::Replayed);
    }

    fn set_playing(&mut self, is_playing: bool, game: &Game, cx: &Context) {
        let pause = Duration::from_secs(1) / self.speed.moves_a_second();
        self.next =
            (is_playing && self.moves < self.line(game).moves().len()).then(|| cx.after(pause));
    }

    /// Pauses it, or plays it, from the start if it is at the end.
    pub(crate) fn toggle(&mut self, game: &Game, cx: &mut Context) {
        let was_playing = self.is_playing();
        if !was_playing && self.moves == self.line(game).moves().len() {
            self.show(self.refutation.as_ref().map_or(0, |it| it.before), game, cx);
        }
        self.set_playing(!was_playing, game, cx);
    }

    /// Shows the next move if it is due, and says when to call again.
    pub(crate) fn advance(&mut self, game: &Game, cx: &mut Context) -> Option<Duration> {
        if self.next? <= cx.now {
            self.show(self.moves + 1, game, cx);
            self.set_playing(true, game, cx);
        }
        self.next
    }
}

impl Studies {
    pub(crate) fn replay_mut(&mut self) -> Option<&mut Replay> {
        if let Some(View::Replay(replay)) = &mut self.view { Some(replay) } else { None }
    }

    pub(crate) fn start_replay(
        &mut self,
        moves: usize,
        is_playing: bool,
        play: &Play,
        cx: &mut Context,
    ) {
        let game = play.game();
        let speed = Speed::for_replay(game.moves().len());
        let mut replay =
            Replay { moves, speed, next: None, seeks_key_moment: false, refutation: None };
        replay.set_playing(is_playing, game, cx);
        cx.forget_position();
        self.view = Some(View::Replay(replay));
        self.review.want(game, cx);
        cx.announce(Event::Replayed);
    }
}

//! Play: one game, with its seats, its turn, its toss and its clocks.
//!
//! Play stands at the record's cursor. Only a main line that has no result is ever shortened, and
//! the names and the handicap change only while no line has ended.

pub(crate) mod action;
mod clocks;
mod computer;
pub(crate) mod friend;
mod lines;
mod result;
pub(crate) mod seats;
mod start;
pub(crate) mod thought;
mod turns;

use std::time::Duration;

use xreversi_ai::Participant;
use xreversi_core::{Game, Seat};
use xreversi_formats::{Invitation, NodeId, Record, Verdict};

use crate::context::Context;
use crate::pace::Speed;
use crate::saved::State;
use thought::Thought;

#[derive(Clone, Debug)]
pub(crate) struct Play {
    record: Record,
    /// The game at the record's cursor, made anew after each change.
    game: Game,
    /// Counts the changes to the record, other than to its clocks.
    revision: u64,
    /// Who has black and white.
    players: [Participant; 2],
    /// For each colour, whether the record's name follows its seat. That of an opened game does not.
    names_follow: [bool; 2],
    /// The seat that has won the toss, and has yet to elect.
    electing: Option<Seat>,
    /// Whether play goes on past a recorded result at the cursor.
    plays_on: bool,
    /// Where redo leads, once the cursor has left the end of the main line.
    tip: Option<NodeId>,
    /// The most discs that the game has had placed.
    furthest: usize,
    /// For each colour, the lowest level that has moved for it. Any other player counts as 0.
    weakest: [Option<u32>; 2],
    /// In a game with a friend: which game it is, and the person's own side.
    friend: Option<Invitation>,
    /// How many of its moves the friend may have seen. Those cannot be taken back.
    sent: usize,
    is_paused: bool,
    /// Whether the game waits for its first moves to be dealt.
    is_preparing: bool,
    thought: Option<Thought>,
    /// The computer makes no move before this.
    quiet_until: Duration,
    computers_speed: Speed,
}

impl Play {
    pub(crate) fn new() -> Self {
        Self {
            record: Record::default(),
            game: Game::default(),
            revision: 0,
            players: [Participant::Person, Participant::Person],
            names_follow: [false; 2],
            electing: None,
            plays_on: false,
            tip: None,
            furthest: 0,
            weakest: [None; 2],
            friend: None,
            sent: 0,
            is_paused: false,
            is_preparing: false,
            thought: None,
            quiet_until: Duration::ZERO,
            computers_speed: Speed::USUAL,
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn electing(&self) -> Option<Seat> {
        self.electing
    }

    /// Whether the cursor has left the end of the main line, or is about to.
    pub(crate) fn is_in_variation(&self) -> bool {
        self.plays_on || self.record.cursor().id() != self.record.end().id()
    }

    /// The recorded result of the line in play, unless play goes on past it.
    pub(crate) fn recorded_result(&self) -> Option<Verdict> {
        self.record.cursor().notes().result.filter(|_| !self.plays_on)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.to_move().is_none() || self.recorded_result().is_some()
    }

    /// Play's share of what is saved beside the record.
    pub(crate) fn state(&self) -> State {
        State {
            players: self.players.each_ref().map(Participant::to_string),
            names_follow: self.names_follow,
            furthest: self.furthest,
            weakest: self.weakest.map(Option::unwrap_or_default),
            paused: self.is_paused,
            plays_on: self.plays_on,
            electing: self.electing,
            ..State::new()
        }
    }

    /// Lets a study change the record. The computer does not play on in another line unasked.
    pub(crate) fn edit<R>(&mut self, edit: impl FnOnce(&mut Record) -> R) -> R {
        let (before, clocks) = (self.game.clone(), self.record.clocks);
        let result = self.change(edit);
        self.record.clocks = clocks;
        if self.game != before {
            (self.is_paused, self.plays_on) = (true, false);
        }
        result
    }

    /// Drops what was under way while the game is not on show. A deal is begun again afterwards.
    pub(crate) fn set_on_show(&mut self, is_on_show: bool, cx: &mut Context) {
        if !is_on_show {
            self.thought = None;
        } else if self.is_preparing && cx.job.is_none() {
            self.is_preparing = false;
            if self.record.nodes().count() == 1 {
                self.deal(cx);
            }
        }
    }

    /// The one way to change the record.
    fn change<R>(&mut self, change: impl FnOnce(&mut Record) -> R) -> R {
        let result = change(&mut self.record);
        let (cursor, end) = (self.record.cursor(), self.record.end());
        self.game = if cursor.id() == end.id() { self.record.game() } else { cursor.game() };
        self.revision += 1;
        result
    }
}

//! What a front end reads of the game in play.

use std::time::Duration;

use xreversi_ai::{Participant, PlayerSpec};
use xreversi_core::{Color, Game, Handicap, Seat};
use xreversi_formats::{Record, Verdict};

use super::Session;
use super::view::Mode;
use crate::play::thought::Thought;

impl Session {
    /// The game with its players, its clocks, its variations and its comments.
    pub fn record(&self) -> &Record {
        self.play.record()
    }

    /// What to write to a file or a link: the record, or the position that is being set up.
    pub fn record_to_share(&self) -> Record {
        let edited = self.practice.edited().map(|position| Game::from_position(position).into());
        edited.unwrap_or_else(|| self.record().clone())
    }

    /// The game in play: the record's main line, or a variation that is being played on.
    pub fn game(&self) -> &Game {
        self.play.game()
    }

    /// Whether the next move would be in such a variation.
    pub fn plays_a_variation(&self) -> bool {
        self.play.is_in_variation()
    }

    /// Whether the game in play has ended, on the board or with a [recorded
    /// result](Self::recorded_result).
    pub fn is_over(&self) -> bool {
        self.play.is_over()
    }

    /// The result that the record gives the game in play, such as a resignation or a loss on time.
    pub fn recorded_result(&self) -> Option<Verdict> {
        self.play.recorded_result()
    }

    /// The side of the person here, if just one side is theirs.
    pub fn own_color(&self) -> Option<Color> {
        self.play.own_color()
    }

    /// The level to [challenge](crate::PlayAction::Challenge) next, if the person has just beaten one.
    pub fn next_level(&self) -> Option<PlayerSpec> {
        self.play.next_level()
    }

    /// Whether the game waits for its first moves to be dealt.
    pub fn is_dealing(&self) -> bool {
        self.play.is_preparing()
    }

    /// The seat that has this colour. The first has black, unless a toss says otherwise.
    pub fn seat(&self, color: Color) -> Seat {
        self.play.seat(color)
    }

    /// Who makes the next moves of this colour. The record may name someone else.
    pub fn participant(&self, color: Color) -> &Participant {
        self.play.participant(color)
    }

    /// The name that the person with this colour has given, if one has it.
    pub fn person_name(&self, color: Color) -> Option<&str> {
        self.play.person_name(color, &self.cx)
    }

    /// Whom the record names for this colour, unless that is whoever has it now, or a variation is
    /// being played on. It is someone else's text.
    pub fn recorded_name(&self, color: Color) -> Option<&str> {
        let is_theirs = !self.plays_a_variation() || self.mode() == Mode::Study;
        self.record()
            .player(color)
            .filter(|name| is_theirs && *name != self.play.label(color, &self.cx))
    }

    /// Whether a person plays either side.
    pub fn has_person(&self) -> bool {
        self.play.has_person()
    }

    /// The handicap to offer for a change: this game's, or the next one's once a line has ended.
    pub fn chosen_handicap(&self) -> Option<Handicap> {
        self.play.chosen_handicap(&self.cx)
    }

    /// Whether a person may place a disc in the game now.
    pub fn awaits_person(&self) -> bool {
        self.is_in_play() && self.play.awaits_person()
    }

    /// Whether the computer is to move, and waits to be told to.
    pub fn is_paused(&self) -> bool {
        self.play.is_paused()
    }

    /// The computer's work on its move, while it has any.
    pub fn thought(&self) -> Option<&Thought> {
        self.play.thought()
    }

    /// What this side has left, if the game is played on the clock.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        Some(self.play.clocks(&self.cx)?[color as usize])
    }

    /// The side whose clock is running. The clocks start with the first move. The computer's runs
    /// only while it thinks, and not while its engine loads or its move waits to be shown.
    pub fn running_clock(&self) -> Option<Color> {
        self.play.running_clock(&self.cx).filter(|_| self.is_in_play())
    }

    fn is_in_play(&self) -> bool {
        self.mode() == Mode::Game && !self.is_waiting()
    }
}

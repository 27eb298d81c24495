//! Who plays which colour, and starting a game.

use std::time::Duration;

use xreversi_ai::PlayerSpec;
use xreversi_core::{Color, Game, Handicap, Opening, Seat, Toss};
use xreversi_formats::Record;

use super::view::Mode;
use super::{Pending, Session};
use crate::action::Refusal;
use crate::effect::Event;
use crate::job::Task;
use crate::participant::Participant;
use crate::settings::OpeningKind;

/// Two computers leave the story of their toss on show this long.
const AFTER_TOSS: Duration = Duration::from_secs(3);

impl Session {
    /// The seat that has this colour. The first has black, unless a toss says otherwise.
    pub fn seat(&self, color: Color) -> Seat {
        let black = self.record.toss.map_or(Seat::One, Toss::first_mover);
        if color == Color::Black { black } else { !black }
    }

    /// Who plays this colour.
    pub fn participant(&self, color: Color) -> &Participant {
        &self.settings.players[self.seat(color) as usize]
    }

    /// Whom the record names for this colour, unless that is just `human` or an opponent of the
    /// menus, or a variation is being played on. It is someone else's text.
    pub fn recorded_name(&self, color: Color) -> Option<&str> {
        let is_theirs = self.branch.is_none() || self.mode() == Mode::Study;
        self.record
            .player(color)
            .filter(|_| is_theirs)
            .filter(|name| Participant::named_in_record(name).is_none())
    }

    /// Whether a person plays either side.
    pub fn has_person(&self) -> bool {
        self.settings.players.iter().any(Participant::is_person)
    }

    pub(super) fn is_persons_turn(&self) -> bool {
        self.game().to_move().is_some_and(|color| self.participant(color).is_person())
    }

    pub(super) fn computer_to_move(&self) -> Option<Color> {
        self.game().to_move().filter(|&color| !self.participant(color).is_person())
    }

    pub(super) fn new_game(&mut self) {
        let seed = self.next_seed();
        let (opening, toss) = (self.settings.opening.with_seed(seed), Toss::random(seed));
        self.replace_game(Record::new(Game::new(self.settings.size, opening)));
        match opening {
            Opening::Modern => self.take_seats(None),
            Opening::Original if self.settings.players[toss.winner() as usize].is_person() => {
                self.pending = Some(Pending::Elect(toss.winner()));
            }
            _ => {
                self.take_seats(Some(toss));
                self.announce(Event::Tossed(toss));
                if !self.has_person() {
                    self.quiet_until = self.now.saturating_add(AFTER_TOSS);
                }
            }
        }
    }

    pub(super) fn new_balanced_game(&mut self) {
        self.replace_game(Record::new(Game::new(self.settings.size, Opening::Modern)));
        self.take_seats(None);
        let seed = self.next_seed();
        self.start_job(Task::BalancedOpening { seed });
        self.is_preparing = true;
    }

    pub(super) fn take_opening(&mut self, game: Game) {
        self.forget_position();
        self.record.game = game;
        self.pass_if_forced_and_save();
    }

    /// Takes up a game, with the players that are `given` by colour, or else those that it names,
    /// or else the present ones. The computer waits to be told to go on.
    pub(super) fn load(&mut self, record: Record, mut given: [Option<Participant>; 2]) {
        let players = Color::ALL.map(|color| {
            let named = || record.player(color).and_then(Participant::named_in_record);
            let present = || self.participant(color).clone();
            (color, given[color as usize].take().or_else(named).unwrap_or_else(present))
        });
        self.replace_game(record);
        for (color, player) in players {
            self.settings.players[self.seat(color) as usize] = player;
        }
        let game = &self.record.game;
        self.settings.size = game.size();
        self.settings.opening = game.opening().map_or(self.settings.opening, OpeningKind::of);
        self.settings.handicap = self.reseated(game.handicap());
        self.pass_if_forced_and_save();
        self.is_paused = self.computer_to_move().is_some();
    }

    pub(super) fn replace_game(&mut self, record: Record) {
        self.forget_position();
        self.forget_review();
        self.reset_clocks();
        self.announce(Event::GameReplaced);
        (self.branch, self.record, self.is_paused) = (record.bookmark(), record, false);
    }

    pub(super) fn take_seats(&mut self, toss: Option<Toss>) {
        self.record.toss = toss;
        self.name_players();
        if let Err(error) = self.record.game.set_handicap(self.reseated(self.settings.handicap)) {
            self.announce(Event::HandicapDropped(error));
        }
        self.save();
    }

    /// Writes the present players into the record, unless its main line is not theirs to play.
    pub(super) fn name_players(&mut self) {
        if self.branch.is_some() || self.record.result.is_some() {
            return;
        }
        [self.record.black, self.record.white] =
            Color::ALL.map(|color| Some(self.participant(color).name()));
    }

    pub(super) fn reseat(&mut self, color: Color, participant: Participant) {
        let seat = self.seat(color) as usize;
        self.change_settings(|settings| settings.players[seat] = participant.clone());
        self.forget_position();
        self.name_players();
        self.save();
    }

    pub(super) fn set_level(&mut self, spec: PlayerSpec) {
        self.change_settings(|settings| settings.level = spec.clone());
        for color in Color::ALL {
            if !self.participant(color).is_person() {
                self.reseat(color, Participant::BuiltIn(spec.clone()));
            }
        }
    }

    pub(super) fn swap_sides(&mut self) -> Result<(), Refusal> {
        self.change_settings(|settings| settings.players.reverse());
        self.name_players();
        self.set_handicap(self.game().handicap().map(for_other_side))
    }

    pub(super) fn set_handicap(&mut self, handicap: Option<Handicap>) -> Result<(), Refusal> {
        let old = self.game().handicap();
        self.record.game.set_handicap(handicap).map_err(Refusal::Handicap)?;
        if let Some(branch) = &mut self.branch {
            branch.set_handicap(handicap).map_err(Refusal::Handicap)?;
        }
        let by_seat = self.reseated(handicap);
        self.change_settings(|settings| settings.handicap = by_seat);
        if handicap != old {
            self.record.result = None;
        }
        self.forget_review();
        self.forget_position();
        self.save();
        Ok(())
    }

    /// Turns a handicap by seat into one by colour, and back.
    fn reseated(&self, handicap: Option<Handicap>) -> Option<Handicap> {
        if self.seat(Color::Black) == Seat::One { handicap } else { handicap.map(for_other_side) }
    }
}

fn for_other_side(handicap: Handicap) -> Handicap {
    Handicap::must_win_by(!handicap.stronger(), handicap.margin())
}

//! Who plays which colour, and starting a game.

use xreversi_ai::PlayerSpec;
use xreversi_core::{Color, Game, Handicap, Opening, Seat, Toss};
use xreversi_formats::Record;

use super::{Pending, Session};
use crate::action::Refusal;
use crate::effect::Event;
use crate::participant::Participant;
use crate::settings::OpeningKind;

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
    /// menus. It is someone else's text.
    pub fn recorded_name(&self, color: Color) -> Option<&str> {
        self.record.player(color).filter(|name| Participant::named_in_record(name).is_none())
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
        let seed = self.seed;
        self.seed = seed.wrapping_add(1);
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
            }
        }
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

    fn replace_game(&mut self, record: Record) {
        self.forget_position();
        (self.record, self.is_paused) = (record, false);
        self.review.clear();
    }

    pub(super) fn take_seats(&mut self, toss: Option<Toss>) {
        self.record.toss = toss;
        self.name_players();
        if let Err(error) = self.record.game.set_handicap(self.reseated(self.settings.handicap)) {
            self.announce(Event::HandicapDropped(error));
        }
        self.save();
    }

    /// Writes the present players into the record.
    pub(super) fn name_players(&mut self) {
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
        self.record.game.set_handicap(handicap).map_err(Refusal::Handicap)?;
        let by_seat = self.reseated(handicap);
        self.change_settings(|settings| settings.handicap = by_seat);
        self.record.result = None;
        self.review.clear();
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

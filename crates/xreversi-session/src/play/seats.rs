//! Who plays which colour, under what name, and with what handicap.

use xreversi_ai::{Participant, PlayerSpec};
use xreversi_core::{Color, Game, Handicap, Opening, Seat, Toss};

use super::Play;
use crate::action::{Refusal, is_short_name};
use crate::context::Context;
use crate::effect::Event;

/// The person or the opponent of the menus that a record calls so. A search is left out, or a file
/// could have us think for ever.
pub(crate) fn named_in_record(name: &str) -> Option<Participant> {
    let mut all = PlayerSpec::opponents().map(Participant::BuiltIn).chain([Participant::Person]);
    all.find(|participant| participant.to_string().eq_ignore_ascii_case(name))
}

impl Play {
    pub(crate) fn seat(&self, color: Color) -> Seat {
        let black = self.record.toss.map_or(Seat::One, Toss::first_mover);
        if color == Color::Black { black } else { !black }
    }

    pub(crate) fn participant(&self, color: Color) -> &Participant {
        &self.players[color as usize]
    }

    pub(crate) fn has_person(&self) -> bool {
        self.players.iter().any(Participant::is_person)
    }

    /// Whether the moves of this side, in the line in play, were made by a person here.
    pub(crate) fn is_persons_own(&self, color: Color) -> bool {
        if let Some(seat) = self.friend.filter(|_| !self.is_in_variation()) {
            return seat.color == color;
        }
        let is_named = self.names_follow[color as usize] || self.is_in_variation();
        let recorded = self.record.player(color).and_then(named_in_record);
        match recorded.filter(|_| !self.is_in_variation()) {
            Some(recorded) => recorded.is_person(),
            None => is_named && self.participant(color).is_person(),
        }
    }

    /// The name that the person with this side has given. One who plays alone keeps it in either seat.
    pub(crate) fn person_name<'a>(&self, color: Color, cx: &'a Context) -> Option<&'a str> {
        let name = |color| cx.settings.names[self.seat(color) as usize].as_deref();
        let alone = || name(!color).filter(|_| !self.participant(!color).is_person());
        name(color).or_else(alone).filter(|_| self.participant(color).is_person())
    }

    /// What a record calls whoever has this side now.
    pub(crate) fn label(&self, color: Color, cx: &Context) -> String {
        self.person_name(color, cx)
            .map_or_else(|| self.participant(color).to_string(), String::from)
    }

    /// The handicap that a person sees as chosen: this game's while that can change.
    pub(crate) fn chosen_handicap(&self, cx: &Context) -> Option<Handicap> {
        match self.record.has_finished_line() {
            true => self.reseated(cx.settings.handicap),
            false => self.record.handicap(),
        }
    }

    /// Writes the present players into the record, where its names follow the seats. Returns
    /// `false`, and writes nothing, once a line has ended.
    pub(super) fn name_players(&mut self, cx: &Context) -> bool {
        if self.record.has_finished_line() {
            return false;
        }
        for color in Color::ALL {
            let label = self.label(color, cx);
            if self.names_follow[color as usize] && self.record.player(color) != Some(&label) {
                self.change(|it| *[&mut it.black, &mut it.white][color as usize] = Some(label));
            }
        }
        true
    }

    pub(super) fn reseat(&mut self, color: Color, participant: Participant, cx: &mut Context) {
        let seat = self.seat(color) as usize;
        cx.change_settings(|settings| settings.players[seat] = participant.clone());
        self.players[color as usize] = participant;
        self.after_reseating(cx);
    }

    pub(super) fn set_level(&mut self, spec: &PlayerSpec, cx: &mut Context) {
        let hand_over = |players: &mut [Participant; 2]| {
            players
                .iter_mut()
                .filter(|it| !it.is_person())
                .for_each(|it| *it = spec.clone().into());
        };
        cx.change_settings(|settings| {
            settings.level = spec.clone();
            hand_over(&mut settings.players);
        });
        hand_over(&mut self.players);
        self.after_reseating(cx);
    }

    /// Starts a game against this player. A person who plays alone keeps their seat.
    pub(super) fn challenge(&mut self, spec: &PlayerSpec, cx: &mut Context) {
        let is_second = cx.settings.players.each_ref().map(Participant::is_person) == [false, true];
        cx.change_settings(|settings| {
            (settings.level, settings.players) =
                (spec.clone(), [Participant::Person, spec.clone().into()]);
            if is_second {
                settings.players.reverse();
            }
        });
        self.new_game(cx);
    }

    pub(super) fn swap_sides(&mut self, cx: &mut Context) {
        cx.change_settings(|settings| {
            settings.players.reverse();
            settings.names.reverse();
            settings.handicap = settings.handicap.map(for_other_side);
        });
        self.players.reverse();
        // The handicap of an opened game stays with the names that its record gives.
        if self.names_follow == [true; 2] && !self.record.has_finished_line() {
            // The board took the same margin before.
            let _ =
                self.change(|record| record.set_handicap(record.handicap().map(for_other_side)));
        }
        self.after_reseating(cx);
    }

    /// Drops what was under way for the old players or handicap, but for a deal, which suits any.
    fn reconsider(&mut self, cx: &mut Context) {
        if !self.is_preparing {
            self.forget_position(cx);
        }
    }

    fn after_reseating(&mut self, cx: &mut Context) {
        self.reconsider(cx);
        if !self.name_players(cx) && self.is_over() {
            cx.announce(Event::ForNextGame);
        }
    }

    pub(super) fn set_name(
        &mut self,
        color: Color,
        name: &str,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        if !is_short_name(name) {
            return Err(Refusal::NameTooLong);
        }
        let (seat, is_alone) = (self.seat(color), !self.participant(!color).is_person());
        cx.change_settings(|settings| {
            settings.names[seat as usize] = Some(name.into()).filter(|_| !name.is_empty());
            settings.names[!seat as usize].take_if(|_| is_alone && name.is_empty());
        });
        self.names_follow[color as usize] |=
            self.record.player(color).is_none() && !name.is_empty();
        if !self.name_players(cx) || !self.names_follow[color as usize] {
            cx.announce(Event::ForNextGame);
        }
        Ok(())
    }

    pub(super) fn set_handicap(
        &mut self,
        handicap: Option<Handicap>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let is_finished = self.record.has_finished_line();
        let size = if is_finished { cx.settings.size } else { self.record.size() };
        Game::new(size, Opening::Modern).set_handicap(handicap).map_err(Refusal::Handicap)?;
        let by_seat = self.reseated(handicap);
        cx.change_settings(|settings| settings.handicap = by_seat);
        self.reconsider(cx);
        match is_finished {
            true => cx.announce(Event::ForNextGame),
            false => {
                self.change(|record| record.set_handicap(handicap)).map_err(Refusal::Handicap)?
            }
        }
        Ok(())
    }

    /// Turns a handicap by seat into one by colour, and back.
    pub(super) fn reseated(&self, handicap: Option<Handicap>) -> Option<Handicap> {
        if self.seat(Color::Black) == Seat::One { handicap } else { handicap.map(for_other_side) }
    }
}

fn for_other_side(handicap: Handicap) -> Handicap {
    Handicap::must_win_by(!handicap.stronger(), handicap.margin())
}

//! Starting a game from the settings, and taking one up from its record.

use std::time::Duration;

use xreversi_ai::Participant;
use xreversi_core::{Color, Election, Game, Opening, Toss};
use xreversi_formats::Record;

use super::Play;
use super::friend::seat_in;
use super::seats::named_in_record;
use crate::arrival::{Arrival, ArrivalKind};
use crate::context::Context;
use crate::effect::{Effect, Event};
use crate::job::Task;
use crate::saved::{SavedGame, State};
use crate::settings::OpeningKind;

/// Two computers leave the story of their toss on show this long.
const AFTER_TOSS: Duration = Duration::from_secs(3);

impl Play {
    pub(crate) fn new_game(&mut self, cx: &mut Context) {
        let seed = cx.next_seed();
        let (opening, toss) = (cx.settings.opening.with_seed(seed), Toss::random(seed));
        self.replace(Game::new(cx.settings.size, opening).into(), Arrival::of_new_game(), cx);
        let is_elected =
            opening == Opening::Original && cx.settings.players[toss.winner() as usize].is_person();
        if opening == Opening::Modern || is_elected {
            self.take_seats(None, cx);
            self.electing = is_elected.then_some(toss.winner());
            return self.deal(cx);
        }
        self.take_seats(Some(toss), cx);
        cx.announce(Event::Tossed(toss));
        if !self.has_person() {
            self.quiet_until = cx.after(AFTER_TOSS);
        }
    }

    /// The seats have been taken as if the first had black, and may now change colours.
    pub(super) fn elect(&mut self, election: Election, cx: &mut Context) {
        let Some(winner) = self.electing.take() else { return };
        let (toss, by_seat) = (Toss::new(winner, election), self.players.clone());
        self.change(|record| record.toss = Some(toss));
        self.players = Color::ALL.map(|color| by_seat[self.seat(color) as usize].clone());
        let handicap = self.reseated(self.record.handicap());
        // The board took the same margin before.
        let _ = self.change(|record| record.set_handicap(handicap));
        self.name_players(cx);
    }

    /// Has the first moves of a new game dealt, if the settings ask for that.
    pub(super) fn deal(&mut self, cx: &mut Context) {
        let (kind, late) = (cx.settings.opening, OpeningKind::LATE_EMPTIES);
        if kind.is_dealt() {
            let is_late = kind == OpeningKind::Late && self.game.size().squares() > late;
            let task = Task::Deal { empties: is_late.then_some(late), seed: cx.next_seed() };
            cx.start_job(self.game.clone(), task);
            self.is_preparing = true;
        }
    }

    /// Whether the game waits for its first moves to be dealt.
    pub(crate) fn is_preparing(&self) -> bool {
        self.is_preparing
    }

    pub(super) fn take_opening(&mut self, dealt: &Game, cx: &mut Context) {
        self.forget_position(cx);
        let mut game = dealt.clone();
        // It may have been changed meanwhile, and the board has taken it before.
        let _ = game.set_handicap(self.game.handicap());
        self.change(|record| record.set_game(&game));
        self.pass_if_forced(cx);
    }

    /// Starts a game from a position that was set up. The computer waits to be told to begin.
    pub(crate) fn start_from(&mut self, game: Game, cx: &mut Context) {
        self.replace(game.into(), Arrival::of_new_game(), cx);
        self.take_seats(None, cx);
        self.pass_if_forced(cx);
        self.is_paused = self.computer_to_move().is_some();
    }

    /// Takes up a game from elsewhere. The computer waits to be told to go on.
    pub(crate) fn open(
        &mut self,
        saved: SavedGame,
        kind: ArrivalKind,
        given: [Option<Participant>; 2],
        cx: &mut Context,
    ) {
        self.resume(saved, kind, given, cx);
        self.is_paused = self.computer_to_move().is_some();
    }

    /// Takes up a game as it was left. Each side goes to whoever is `given` for it, or else to the
    /// one that had it, if that is a person or an opponent of the menus.
    pub(crate) fn resume(
        &mut self,
        saved: SavedGame,
        kind: ArrivalKind,
        mut given: [Option<Participant>; 2],
        cx: &mut Context,
    ) {
        let arrival = Arrival::of(&saved, kind);
        let SavedGame { record, state, .. } = saved;
        let state = state.unwrap_or_else(|| implied_state(&record));
        self.replace(record, arrival, cx);
        let had = state.players.each_ref().map(|name| named_in_record(name));
        self.players = Color::ALL.map(|color| {
            // Whoever played against one of our opponents under a name of their own is a person.
            let is_against_ours = had[!color as usize].as_ref().is_some_and(|it| !it.is_person());
            let is_named =
                !state.players[color as usize].is_empty() && !state.names_follow[color as usize];
            let usual = match is_against_ours && is_named {
                true => Participant::Person,
                false => cx.settings.players[self.seat(color) as usize].clone(),
            };
            given[color as usize].take().or(had[color as usize].clone()).unwrap_or(usual)
        });
        (self.names_follow, self.furthest) = (state.names_follow, state.furthest);
        self.is_paused = state.paused;
        let chosen =
            || self.game.history().filter(|(_, m)| m.square().is_some()).skip(self.game.dealt());
        let has_moved = |color| chosen().any(|(before, _)| before.to_move() == color);
        self.weakest = Color::ALL.map(|it| has_moved(it).then_some(state.weakest[it as usize]));
        if self.side_against_friend().is_some() {
            (self.players, self.names_follow) =
                ([Participant::Person, Participant::Person], [false; 2]);
        }
        self.plays_on = state.plays_on && self.record.cursor().notes().result.is_some();
        let is_untossed =
            self.record.toss.is_none() && self.game.opening() == Some(Opening::Original);
        self.electing = state.electing.filter(|_| is_untossed && self.game.moves().is_empty());
        self.pass_if_forced(cx);
        // The last run may have ended before the moves were dealt.
        let is_blank = self.game.opening() == Some(Opening::Modern) && self.furthest == 0;
        let is_own = kind == ArrivalKind::Resumed && self.names_follow == [true; 2];
        if is_own && is_blank && self.record.nodes().count() == 1 && !self.is_over() {
            self.deal(cx);
        }
    }

    pub(super) fn replace(&mut self, record: Record, arrival: Arrival, cx: &mut Context) {
        cx.forget_position();
        cx.effects.push(Effect::BeginGame(arrival));
        *self =
            Self { revision: self.revision, computers_speed: self.computers_speed, ..Self::new() };
        self.change(|old| *old = record);
        (self.friend, self.sent) = (seat_in(&self.record), self.game.moves().len());
    }

    /// Gives a new game all that the settings say of one.
    fn take_seats(&mut self, toss: Option<Toss>, cx: &mut Context) {
        self.change(|record| (record.toss, record.date) = (toss, cx.today.clone()));
        self.players =
            Color::ALL.map(|color| cx.settings.players[self.seat(color) as usize].clone());
        self.names_follow = [true; 2];
        self.name_players(cx);
        let handicap = self.reseated(cx.settings.handicap);
        if let Err(error) = self.change(|record| record.set_handicap(handicap)) {
            cx.announce(Event::HandicapDropped(error));
        }
        self.wind_clocks(cx.settings.clock);
    }
}

/// What can be told from a record alone. The computer goes on only where the record names it as the
/// mover of a game that has begun.
fn implied_state(record: &Record) -> State {
    let players = Color::ALL.map(|color| record.player(color).unwrap_or_default().to_owned());
    let names_follow = players.each_ref().map(|name| named_in_record(name).is_some());
    let (game, is_in_variation) =
        (record.cursor().game(), record.cursor().id() != record.end().id());
    let is_set_up = game.opening().is_none() && game.placements() == 0;
    State {
        paused: !names_follow[game.position().to_move() as usize] || is_set_up || is_in_variation,
        furthest: game.placements() + record.game().undone().len(),
        players,
        names_follow,
        ..State::new()
    }
}

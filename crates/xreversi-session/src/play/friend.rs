//! A game with a friend, whose moves go to and fro in links.
//!
//! Each of the two keeps the game, under an id that every link carries. A link holds all the moves
//! so far, and is held against the kept game before anything changes.

use xreversi_ai::Participant;
use xreversi_core::{Color, Game, Move, Square};
use xreversi_formats::{Ending, Invitation, Link, Record};

use super::Play;
use crate::action::{Refusal, is_short_name};
use crate::arrival::{Arrival, ArrivalKind};
use crate::context::Context;
use crate::stamp::digest;

/// The property of the kept record that says which game it is and which side is the person's own,
/// as in `1-1f2e-white`. The first number is the format.
const PROPERTY: &str = "XRI";

/// What a friend's link has turned out to be. Only the first three change anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// The first link of a game.
    Invitation,
    /// The friend's next move.
    Move,
    /// The friend's resignation.
    Resignation,
    /// The link that was opened last.
    Repeated,
    /// A link from before the game's last move.
    Old,
    /// A link that the person has sent, and that is meant for the friend.
    Own,
    /// It changes earlier moves, or has moves of the person's that they did not make here.
    Diverged,
    /// It changes the board or the handicap, or a game that is over.
    Incompatible,
}

/// The id under which a [`Library`](crate::Library) has the game of a friend's link.
pub fn friend_game_id(invitation: Invitation) -> String {
    format!("{:016x}", invitation.game)
}

/// The game and the person's own side, if the record is of a game with a friend.
pub(super) fn seat_in(record: &Record) -> Option<Invitation> {
    let (game, color) = record.property(PROPERTY)?.strip_prefix("1-")?.split_once('-')?;
    Some(Invitation { game: u64::from_str_radix(game, 16).ok()?, color: color.parse().ok()? })
}

/// Marks a game as one with a friend. With `None`, it becomes a game like any other.
pub(crate) fn set_seat(record: &mut Record, seat: Option<Invitation>) {
    let text = seat.map(|Invitation { game, color }| format!("1-{game:x}-{color}"));
    record.set_property(PROPERTY, text.as_deref());
}

fn placements(game: &Game) -> Vec<(Color, Square)> {
    game.history().filter_map(|(before, m)| Some((before.to_move(), m.square()?))).collect()
}

fn resigner(record: &Record) -> Option<Color> {
    Some(!record.recorded_result().filter(|it| it.ending == Ending::Resignation)?.winner?)
}

impl Play {
    /// The person's own side, in a game with a friend that has yet to end.
    pub(crate) fn side_against_friend(&self) -> Option<Color> {
        self.friend.filter(|_| !self.is_over() && !self.is_in_variation()).map(|seat| seat.color)
    }

    /// The id of the game, if it is one with a friend.
    pub(crate) fn friend_game(&self) -> Option<u64> {
        self.friend.map(|seat| seat.game)
    }

    /// Starts a game by the settings, between these names for black and white. The person has `own`.
    pub(super) fn invite(
        &mut self,
        own: Color,
        names: [String; 2],
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let names = names.map(|name| name.trim().to_owned());
        if !names.iter().all(|name| is_short_name(name)) {
            return Err(Refusal::NameTooLong);
        }
        let mut game = Game::new(cx.settings.size, cx.settings.opening.with_seed(cx.seed));
        game.set_handicap(cx.settings.handicap).map_err(Refusal::Handicap)?;
        let (seed, today) = (cx.next_seed(), cx.today.clone().unwrap_or_default());
        let id = digest([&*seed.to_string(), &today, &names[0], &names[1]]);
        let seat = Invitation { game: u64::from_str_radix(&id, 16).unwrap_or(seed), color: own };
        let mut record = Record::new(game);
        [record.black, record.white] = names.map(|name| Some(name).filter(|it| !it.is_empty()));
        record.date.clone_from(&cx.today);
        self.join(record, seat, cx);
        self.deal(cx);
        Ok(())
    }

    fn join(&mut self, mut record: Record, seat: Invitation, cx: &mut Context) {
        set_seat(&mut record, Some(seat));
        self.replace(record, Arrival::with_id(friend_game_id(seat)), cx);
        self.players = [Participant::Person, Participant::Person];
        self.pass_if_forced(cx);
    }

    /// The link to send, if the friend is to move or has yet to see the end.
    pub(crate) fn link_for_friend(&self) -> Option<Link> {
        let (seat, game) = (self.friend.filter(|_| !self.is_preparing)?, self.record.end().game());
        let is_due = match (resigner(&self.record), game.to_move()) {
            (Some(loser), _) => loser == seat.color,
            (None, Some(mover)) => mover != seat.color,
            (None, None) => placements(&game).last().is_some_and(|last| last.0 == seat.color),
        };
        let mut link = Link::new(Record::new(game));
        let Record { black, white, date, .. } = &self.record;
        [link.record.black, link.record.white, link.record.date] =
            [black, white, date].map(Clone::clone);
        link.record.set_result(self.record.recorded_result());
        link.invitation = Some(Invitation { color: !seat.color, ..seat });
        is_due.then_some(link)
    }

    /// Shows the game of a friend's link, and takes in whatever is news in it.
    pub(crate) fn receive(
        &mut self,
        sent: &Record,
        seat: Invitation,
        kept: Option<Record>,
        cx: &mut Context,
    ) -> Delivery {
        let is_same = |it: Option<Invitation>| it.is_some_and(|it| it.game == seat.game);
        let extent = |it: &Record| (it.end().game().placements(), it.result().is_some());
        match kept.filter(|kept| is_same(seat_in(kept))) {
            // The game on show is the later if it could not be stored.
            Some(kept) if !is_same(self.friend) || extent(&kept) > extent(&self.record) => {
                self.resume(kept.into(), ArrivalKind::Opened, [None, None], cx);
            }
            None if !is_same(self.friend) => {
                let mut record = sent.clone();
                record.set_game(&sent.end().game());
                record.clocks = None;
                self.join(record, seat, cx);
                return Delivery::Invitation;
            }
            _ => self.forget_position(cx),
        }
        let delivery = self.compare(sent, seat.color);
        if matches!(delivery, Delivery::Move | Delivery::Resignation) {
            self.adopt(sent, cx);
        }
        delivery
    }

    fn compare(&self, sent: &Record, own: Color) -> Delivery {
        let games = [&self.record, sent].map(|record| record.end().game());
        let rules = |game: &Game| (game.start(), game.handicap());
        let ([ours, theirs], loser) = (games.each_ref().map(placements), resigner(sent));
        let (is_open, has_resigned) = (self.record.result().is_none(), loser == Some(!own));
        let all_by = |moves: &[(Color, Square)], color| moves.iter().all(|m| m.0 == color);
        match (ours.strip_prefix(&theirs[..]), theirs.strip_prefix(&ours[..])) {
            _ if self.friend.is_some_and(|seat| seat.color != own) => Delivery::Own,
            _ if rules(&games[0]) != rules(&games[1]) => Delivery::Incompatible,
            // The friend may have resigned before seeing the person's reply.
            (Some(since), _) if is_open && has_resigned && all_by(since, own) => {
                Delivery::Resignation
            }
            (Some([]), _) if loser == resigner(&self.record) => Delivery::Repeated,
            (Some(_), _) if loser.is_none() || loser == resigner(&self.record) => Delivery::Old,
            _ if !is_open => Delivery::Incompatible,
            (_, Some(new)) if all_by(new, !own) && has_resigned => Delivery::Resignation,
            (_, Some(new)) if all_by(new, !own) && loser.is_none() => Delivery::Move,
            _ => Delivery::Diverged,
        }
    }

    /// Goes on from the friend's record. Moves of ours that it lacks stay, as a variation, unless it
    /// only ends before them.
    pub(super) fn adopt(&mut self, sent: &Record, cx: &mut Context) {
        self.forget_position(cx);
        let (game, result) = (sent.end().game(), sent.recorded_result());
        self.change(|record| {
            if let Ok(end) = record.add_line(game.moves()) {
                record.promote(end);
            }
            record.set_cursor(record.end().id());
            if result.is_some() {
                record.set_result(result);
            }
        });
        cx.cues.moved_at = game.moves().iter().any(|&m| m != Move::Pass).then_some(cx.now);
        self.pass_if_forced(cx);
        self.sent = self.game.moves().len();
    }
}

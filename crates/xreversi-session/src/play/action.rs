//! What a person can do to the game in play.

use serde::{Deserialize, Serialize};
use xreversi_ai::{Participant, PlayerSpec};
use xreversi_core::{BoardSize, Color, Election, Handicap, Opening};
use xreversi_formats::Record;

use super::{Play, lines};
use crate::action::{Refusal, as_sgf};
use crate::arrival::ArrivalKind;
use crate::context::Context;
use crate::effect::Event;
use crate::settings::{ClockSetting, OpeningKind};

/// An [`Action`](crate::Action) on the game in play.
///
/// A choice of players, names or handicap holds for later games. It holds for this one too, unless
/// one of its lines has ended: then the record stays as it is, and only the seats change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayAction {
    /// Answers [`Question::Elect`](crate::Question::Elect).
    Elect(Election),
    /// Cuts the computer's thinking short.
    MoveNow,
    /// Gives the game up, for the person who is to move or else for the only one.
    Resign,

    /// Starts a new game.
    NewGame,
    /// Starts a new game on this board.
    Size(BoardSize),
    /// Starts a new game with this opening.
    Opening(OpeningKind),
    /// Starts a new game between a person and this player.
    Challenge(PlayerSpec),
    /// Starts a game with a friend, in which the person has this side, and black and white have these
    /// names. Its moves go to and fro [in links](crate::Session::link_for_friend).
    Invite(Color, [String; 2]),
    /// Says that the link has gone to the friend, so that the person's move stands.
    Sent,
    /// Goes on from a friend's record, whatever its moves. This is the yes to
    /// [`Question::Diverged`](crate::Question::Diverged).
    Adopt(#[serde(with = "as_sgf")] Box<Record>),
    /// Takes up a game, with the built-in players that it names, and in place of any question
    /// about this one. The computer starts paused.
    Load(#[serde(with = "as_sgf")] Box<Record>),

    /// Gives the computer these transcripts, one to a line, to follow on this board against a person.
    OpeningLines(String),
    /// Sets the handicap.
    Handicap(Option<Handicap>),
    /// Sets the clocks of later games, and of this one if it has not begun.
    Clock(Option<ClockSetting>),
    /// Hands this side to a person.
    Person(Color),
    /// Hands this side to the computer.
    Computer(Color),
    /// Hands this side to this player, whoever has the other.
    Player(Color, PlayerSpec),
    /// Has this player play every side that is the computer's.
    Level(PlayerSpec),
    /// Swaps the players' colours. A handicap goes with its player.
    SwapSides,
    /// Names the person who has this side. Blank text removes the name.
    Name(Color, String),
}

impl PlayAction {
    /// Whether another game takes the place of this one.
    pub(crate) fn replaces_game(&self) -> bool {
        use PlayAction::{Challenge, Invite, Load, NewGame, Opening, Size};
        matches!(self, NewGame | Size(_) | Opening(_) | Challenge(_) | Invite(..) | Load(_))
    }

    /// Whether a replay or a study stays on show.
    pub(crate) fn keeps_the_view(&self) -> bool {
        matches!(
            self,
            Self::Clock(_) | Self::Name(..) | Self::MoveNow | Self::Sent | Self::OpeningLines(_)
        )
    }
}

impl Play {
    pub(crate) fn is_enabled(&self, action: &PlayAction) -> bool {
        match *action {
            PlayAction::Elect(_) => self.electing.is_some(),
            PlayAction::MoveNow => self.thought.is_some(),
            PlayAction::Resign => self.resigner().is_some(),
            PlayAction::Sent => self.link_for_friend().is_some(),
            PlayAction::Adopt(ref sent) => {
                self.side_against_friend().is_some() && sent.root().position() == self.game.start()
            }
            PlayAction::OpeningLines(_) => true,
            // The seats and the rules are as the two have agreed.
            _ if self.side_against_friend().is_some() => false,
            PlayAction::Level(_) => !self.players.iter().all(Participant::is_person),
            PlayAction::Name(color, _) => self.participant(color).is_person(),
            _ => true,
        }
    }

    pub(crate) fn is_chosen(&self, action: &PlayAction, cx: &Context) -> bool {
        match *action {
            PlayAction::Size(size) => self.game.size() == size,
            PlayAction::Opening(kind) => {
                let is_dealt = self.is_preparing || self.game.dealt() > 0;
                let is_as_set = |it: &Opening| {
                    *it == Opening::Modern && is_dealt && cx.settings.opening.is_dealt()
                };
                let opening = self.game.opening().filter(|it| !is_as_set(it));
                opening.map_or(cx.settings.opening, OpeningKind::of) == kind
            }
            PlayAction::Handicap(handicap) => self.chosen_handicap(cx) == handicap,
            PlayAction::Clock(setting) => cx.settings.clock == setting,
            PlayAction::Person(color) => self.participant(color).is_person(),
            PlayAction::Computer(color) => !self.participant(color).is_person(),
            PlayAction::Player(color, ref spec) => self.participant(color).spec() == Some(spec),
            PlayAction::Level(ref spec) => self.players.iter().any(|it| it.spec() == Some(spec)),
            _ => false,
        }
    }

    pub(crate) fn act(&mut self, action: PlayAction, cx: &mut Context) -> Result<(), Refusal> {
        match action {
            PlayAction::Elect(election) => self.elect(election, cx),
            PlayAction::MoveNow => self.hurry(cx),
            PlayAction::Resign => self.resign(cx),

            PlayAction::NewGame => self.new_game(cx),
            PlayAction::Size(size) => {
                cx.change_settings(|settings| settings.size = size);
                self.new_game(cx);
            }
            PlayAction::Opening(kind) => {
                cx.change_settings(|settings| settings.opening = kind);
                self.new_game(cx);
            }
            PlayAction::Challenge(spec) => self.challenge(&spec, cx),
            PlayAction::Invite(own, names) => self.invite(own, names, cx)?,
            PlayAction::Sent => self.sent = self.game.moves().len(),
            PlayAction::Adopt(sent) => self.adopt(&sent, cx),
            PlayAction::Load(record) => {
                self.open((*record).into(), ArrivalKind::Opened, [None, None], cx);
                cx.announce(Event::Loaded);
            }

            PlayAction::OpeningLines(text) => lines::set(&text, self.game.size(), cx)?,
            PlayAction::Handicap(handicap) => self.set_handicap(handicap, cx)?,
            PlayAction::Clock(setting) => self.set_clocks(setting, cx),
            PlayAction::Person(color) => self.reseat(color, Participant::Person, cx),
            PlayAction::Computer(color) => {
                let computer = Some(self.participant(color).clone()).filter(|it| !it.is_person());
                self.reseat(color, computer.unwrap_or(cx.settings.level.clone().into()), cx);
            }
            PlayAction::Player(color, spec) => {
                cx.change_settings(|settings| settings.level = spec.clone());
                self.reseat(color, spec.into(), cx);
            }
            PlayAction::Level(spec) => self.set_level(&spec, cx),
            PlayAction::SwapSides => self.swap_sides(cx),
            PlayAction::Name(color, name) => self.set_name(color, name.trim(), cx)?,
        }
        Ok(())
    }
}

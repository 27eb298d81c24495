//! What a person can do, be asked, and be refused.

use serde::{Deserialize, Serialize};
use xreversi_ai::PlayerSpec;
use xreversi_core::{BoardSize, Color, Election, Handicap, HandicapError, IllegalMove, Move, Seat};
use xreversi_formats::Record;

use crate::settings::{OpeningKind, Palette};

/// What a person does; see [`Session::act`](crate::Session::act).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Plays a move. A forced pass is made for the person, so a pass is always refused.
    Play(Move),
    /// Says yes or no to [`Question::Resume`] or [`Question::Abandon`].
    Answer(bool),
    /// Answers [`Question::Elect`].
    Elect(Election),
    /// Asks for a good move.
    Hint,
    /// Goes back to a person's last decision, or to anyone's if no person plays.
    Undo,
    /// Goes forward to the next such decision.
    Redo,
    /// Cuts the computer's thinking short.
    MoveNow,
    /// Stops the computer or the replay, or lets it go on.
    Pause,

    /// Starts a new game.
    NewGame,
    /// Starts a new game on this board.
    Size(BoardSize),
    /// Starts a new game with this opening.
    Opening(OpeningKind),
    /// Takes up a game, with the built-in players that it names. The computer starts paused.
    Load(#[serde(with = "as_sgf")] Box<Record>),
    /// Sets the handicap of this game and of later ones.
    Handicap(Option<Handicap>),
    /// Hands this side to a person.
    Person(Color),
    /// Hands this side to the computer.
    Computer(Color),
    /// Swaps the players' colours. A handicap goes with its player.
    SwapSides,
    /// Has this player play every side that is the computer's.
    Level(PlayerSpec),
    /// Chooses the colours of the discs.
    Palette(Palette),
    /// Turns [`Settings::watch_it_think`](crate::Settings::watch_it_think) on or off.
    WatchItThink,
    /// Turns [`Settings::instant_replay`](crate::Settings::instant_replay) on or off.
    InstantReplay,

    /// Replays the game from its start, and has it reviewed.
    Replay,
    /// Shows the position after this many moves, passes among them, in a paused replay.
    Show(usize),
    /// Moves the replay by this many moves.
    Step(isize),
    /// Makes the replay faster by this many steps, or slower.
    Speed(isize),
    /// Moves the replay to the next mistake.
    NextMistake,
    /// Moves the replay to the mistake before.
    PreviousMistake,
    /// Takes back the moves after the one on show, and goes on from there.
    PlayOn,
    /// Leaves the replay, or calls off the one that is about to start.
    LeaveReplay,
}

/// What the person is asked, while the game waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether to go on with the saved game, which is on show, rather than start a new one.
    Resume,
    /// Whether to give up the game in progress, as the last action would.
    Abandon,
    /// Whether this seat, which has won the toss, goes first or second.
    Elect(Seat),
}

/// Why an [`Action`] changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It is not [enabled](crate::Session::is_enabled).
    #[error("that cannot be done now")]
    Disabled,
    /// The move breaks the rules.
    #[error(transparent)]
    Illegal(IllegalMove),
    /// The move was made in a replay.
    #[error("a move cannot be made in a replay")]
    InReplay,
    /// The move was made while the computer is to move.
    #[error("it is the computer's turn")]
    ComputersTurn,
    /// The board is too small for the handicap.
    #[error(transparent)]
    Handicap(HandicapError),
}

/// A record crosses as its saved form, which keeps all of it.
mod as_sgf {
    use serde::{Deserialize, Deserializer, Serializer};
    use xreversi_formats::Record;

    pub(super) fn serialize<W: Serializer>(record: &Record, out: W) -> Result<W::Ok, W::Error> {
        out.serialize_str(&record.to_sgf())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<Record>, D::Error> {
        String::deserialize(from)?.parse().map(Box::new).map_err(serde::de::Error::custom)
    }
}

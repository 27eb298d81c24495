//! What a person can do, be asked, and be refused.

use serde::{Deserialize, Serialize};
use xreversi_ai::PlayerSpec;
use xreversi_core::{
    BoardSize, Color, Election, Handicap, HandicapError, IllegalMove, Move, Seat, Square,
};
use xreversi_formats::Record;

use crate::session::study::LONGEST_COMMENT;
use crate::settings::{OpeningKind, Palette, TimeControl};

/// What a person does; see [`Session::act`](crate::Session::act).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Plays a move; a forced pass is made for the person. In a replay or a study it follows or
    /// adds a variation, and in a drill it is a try.
    Play(Move),
    /// Says yes or no to [`Question::Resume`] or [`Question::Abandon`].
    Answer(bool),
    /// Answers [`Question::Elect`].
    Elect(Election),
    /// Asks for a good move.
    Hint,
    /// Goes back to a person's last decision, or to anyone's if no person plays. In a study, takes
    /// back the last change to the variations and comments.
    Undo,
    /// Goes forward to the next such decision, or makes that change again.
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
    /// Starts a new game from a few random moves that leave it level.
    BalancedOpening,
    /// Takes up a game, with the built-in players that it names. The computer starts paused.
    Load(#[serde(with = "as_sgf")] Box<Record>),
    /// Sets the handicap of this game and of later ones.
    Handicap(Option<Handicap>),
    /// Sets the clocks anew, for this game and for later ones, or takes them away.
    Clock(Option<TimeControl>),
    /// Hands this side to a person.
    Person(Color),
    /// Hands this side to the computer.
    Computer(Color),
    /// Hands this side to this player, whoever has the other.
    Player(Color, PlayerSpec),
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
    /// Shows the position after this many moves of the [line](crate::Session::line), passes among
    /// them. From the game, that opens a paused replay.
    Show(usize),
    /// Moves a replay or a study by this many moves.
    Step(isize),
    /// Makes a replay, or a game between two computers, faster by this many steps, or slower.
    Speed(isize),
    /// Goes to the next mistake, in a drill of mistakes too.
    NextMistake,
    /// Goes to the mistake before.
    PreviousMistake,
    /// Goes on playing from the position on show. The main line stays, and any other moves become
    /// a variation.
    PlayOn,
    /// Goes back to the game from whatever is on show, or calls off the replay that is to start.
    Leave,

    /// Studies the position on show.
    Study,
    /// Studies the position after this many moves of the game, whatever line is on show.
    ShowInGame(usize),
    /// Studies the position after these moves, which the record must have.
    ShowLine(Vec<Move>),
    /// Shows another variation in place of the last move, this many further on among them.
    Variation(isize),
    /// Makes the line on show the main line.
    Promote,
    /// Deletes the last move on show, and all that follows it, if it is off the main line.
    Delete,
    /// Sets the comment on the position on show. Blank text removes it.
    Comment(String),
    /// Studies the game with this number in the [collection](crate::Session::set_collection).
    OpenGame(usize),

    /// Opens the editor on the position on show.
    Edit,
    /// Puts a disc on a square, or empties it.
    Put(Square, Option<Color>),
    /// Gives the move to this side. No disc changes.
    Turn(Color),
    /// Takes every disc off the editor's board.
    ClearBoard,
    /// Puts the modern start on the editor's board.
    ResetBoard,
    /// Starts a game from the editor's position, if anyone can move in it.
    FinishEditing,

    /// Sets each of the person's mistakes in the game as a problem.
    DrillMistakes,
    /// Makes up an endgame with [this many](crate::endgame_lengths) empty squares, to be played
    /// perfectly.
    DrillEndgame(usize),
}

/// What the person is asked, while the game waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether to go on with the saved game, which is on show, rather than start a new one.
    Resume,
    /// Whether to give up a game that is [worth keeping](crate::is_worth_keeping), as the last action would.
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
    /// The comment is longer than the limit.
    #[error("the comment is longer than the limit of {} KiB", LONGEST_COMMENT >> 10)]
    CommentTooLong,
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

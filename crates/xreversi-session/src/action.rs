//! What a person can do, be asked, and be refused.

use serde::{Deserialize, Serialize};
use xreversi_core::{Color, HandicapError, IllegalMove, Move, Seat};
use xreversi_formats::{Link, Record};

use crate::play::action::PlayAction;
use crate::practice::PracticeAction;
use crate::settings::Preference;
use crate::study::action::StudyAction;

/// In bytes. A saved game may take only so much.
pub(crate) const LONGEST_COMMENT: usize = 1 << 16;
/// The longest name of a person, in characters.
pub(crate) const LONGEST_NAME: usize = 100;

pub(crate) fn is_short_name(name: &str) -> bool {
    name.chars().count() <= LONGEST_NAME
}

/// What a person does; see [`Session::act`](crate::Session::act).
///
/// The first few go to whichever part of the session is on show. The others are each part's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Plays a move; a forced pass is made for the person. In a replay or a study it follows or
    /// adds a variation, and in a drill it is a try.
    Play(Move),
    /// Says yes or no to any [`Question`] but [`Question::Elect`].
    Answer(bool),
    /// Asks for a good move.
    Hint,
    /// Goes back to a person's last decision, or to anyone's if no person plays. A finished game
    /// stays as it is, and another move makes a variation. In a study, takes back the last change
    /// to the variations and comments, and in the editor the last change to the position.
    Undo,
    /// Goes forward to the next such decision, or makes that change again.
    Redo,
    /// Stops the computer or the replay, or lets it go on.
    Pause,
    /// Makes a replay, or a game between two computers, faster by this many steps, or slower.
    Speed(isize),
    /// Goes to the next mistake of a replay, a study or a drill of mistakes.
    NextMistake,
    /// Goes on playing from the position on show, or from where a game was resigned or lost on
    /// time. The main line stays, and any other moves become a variation.
    PlayOn,
    /// Goes back to the game from whatever is on show, or calls off the replay that is to start.
    /// From a refutation it goes back to its mistake.
    Leave,
    /// Says which names in a record are the person's own, so that their
    /// [kept games](crate::Session::set_kept_games) are reviewed. There may be none, and up to 20.
    MyNames(Vec<String>),
    /// Opens a game, a puzzle or a friend's move. With a friend's link goes the game that is kept
    /// under its [id](crate::friend_game_id), if there is one. It has no `serde` form.
    #[serde(skip)]
    OpenLink(Box<Link>, Option<Box<Record>>),

    /// Something about the game in play.
    #[serde(untagged)]
    Game(PlayAction),
    /// Something in a replay or a study.
    #[serde(untagged)]
    Study(StudyAction),
    /// Something in the editor or a drill.
    #[serde(untagged)]
    Practice(PracticeAction),
    /// A choice of how games are shown.
    #[serde(untagged)]
    Prefer(Preference),
}

macro_rules! actions_from {
    ($($variant:ident($part:ty)),*) => {$(
        impl From<$part> for Action {
            fn from(action: $part) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}

actions_from!(Game(PlayAction), Study(StudyAction), Practice(PracticeAction), Prefer(Preference));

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
    /// Whether this side really resigns, which cannot be taken back.
    Resign(Color),
    /// Whether to go on from a friend's link, whose moves are not those of the kept game. Those
    /// would stay, as a variation.
    Diverged,
}

/// Why an [`Action`] changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The action is not [enabled](crate::Session::is_enabled).
    #[error("that cannot be done now")]
    Disabled,
    /// The move breaks the rules.
    #[error(transparent)]
    Illegal(IllegalMove),
    /// The comment is longer than the limit.
    #[error("the comment is longer than the limit of {} KiB", LONGEST_COMMENT >> 10)]
    CommentTooLong,
    /// The name is longer than the limit.
    #[error("the name is longer than the limit of {LONGEST_NAME} characters")]
    NameTooLong,
    /// There are more names or lines than the limit, which it holds.
    #[error("there are more than the limit of {0}")]
    TooMany(usize),
    /// An opening line cannot be followed; holds its number, from 1, and the cause.
    #[error("line {0}: {1}")]
    OpeningLine(usize, String),
    /// The game has been resigned or lost on time, or has some other recorded result.
    #[error("the game is over")]
    GameOver,
    /// The move was made while the computer is to move.
    #[error("it is the computer's turn")]
    ComputersTurn,
    /// The move was made while the friend is to move.
    #[error("it is the friend's turn")]
    FriendsTurn,
    /// The puzzle of a link has no move to find.
    #[error("nobody can move in the puzzle")]
    EmptyPuzzle,
    /// The board is too small for the handicap.
    #[error(transparent)]
    Handicap(HandicapError),
}

/// A record crosses as its saved form, which keeps all of it.
pub(crate) mod as_sgf {
    use serde::{Deserialize, Deserializer, Serializer};
    use xreversi_formats::Record;

    pub(crate) fn serialize<W: Serializer>(record: &Record, out: W) -> Result<W::Ok, W::Error> {
        out.serialize_str(&record.to_sgf())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<Record>, D::Error> {
        Record::from_saved(&String::deserialize(from)?)
            .map(Box::new)
            .map_err(serde::de::Error::custom)
    }
}

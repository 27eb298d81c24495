//! Why a file is left as it was.

use std::{fmt, io};

use xreversi_formats::Omission;

/// Why a file is not written. It is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Another run has a [`Claim`](crate::Claim) on it, or is replacing it.
    #[error("a command that is still running writes to it")]
    InUse,
    /// It holds work that was to be kept. [`Keep::Nothing`](crate::Keep::Nothing) overrules this.
    #[error("that would lose {0}")]
    WouldLose(Loss),
}

/// What replacing a file would lose. It displays as that, as in `the opening book in it`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// An opening book.
    Book,
    /// The weights of an evaluation.
    Weights,
    /// The games of a match.
    Match,
    /// The file holds one game.
    Game,
    /// Several games.
    Games,
    /// The games that could not be read, or were not chosen.
    SkippedGames,
    /// Words that belong to no game, such as remarks between the games.
    SkippedText,
    /// Moves or a result of a game that was changed on its way.
    Changes,
    /// What the new format does not keep of a game.
    Omissions(Vec<Omission>),
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Book => "the opening book in it",
            Self::Weights => "the weights in it",
            Self::Match => "the match in it",
            Self::Game => "the game in it",
            Self::Games => "the games in it",
            Self::SkippedGames => "the games that were passed over",
            Self::SkippedText => "the text outside the games in it",
            Self::Changes => "a part of a game in it",
            Self::Omissions(all) => {
                let names: Vec<_> = all.iter().map(Omission::to_string).collect();
                return write!(f, "{} of a game in it", names.join(" and "));
            }
        })
    }
}

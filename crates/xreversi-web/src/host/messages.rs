//! What the page asks of the host, and what the host has it do.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xreversi_session::Action;
use xreversi_session::messages::Message;

use crate::export::{Download, Export};

/// What storage holds.
#[derive(Debug, Deserialize, Tsify)]
pub struct Start {
    pub(crate) seed: u32,
    /// Random bits, which make this tab's ids its own.
    pub(crate) entropy: [u32; 2],
    pub(crate) settings: Option<String>,
    pub(crate) game: Option<String>,
    /// Whether the game is this tab's own copy, from before a reload.
    pub(crate) is_own: bool,
    /// The local date, as in `2026-12-30`.
    pub(crate) today: String,
}

/// Something for the host to do.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Act(Action),
    /// Whether the game waits for a dialog of the page's.
    Hold(bool),
    /// Takes in what `runJob` has sent.
    Report(String),
    /// Takes up a saved game. Nobody is asked, unless that would lose the present game.
    Load(String),
    /// The same for a link. The worker adds the game that is kept for it, if it is a friend's.
    OpenLink {
        link: String,
        kept: Option<String>,
    },
    /// Has what is stored read again, since it may have been changed elsewhere.
    Refresh,
    /// Takes in the progress of a backup.
    Restore(String),
    /// Studies a saved game from a list, at the position on show if it gets there.
    Consult(String),
    Download(Export),
    /// Asks for the ends of the links to the game and to a puzzle.
    Links,
}

/// Jobs of which one runs at a time.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Think,
    Review,
    Assess,
}

/// What there is to hear.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    Move,
    Right,
    Wrong,
}

/// Something for the page to do.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// Gives the job to `runJob`, after the files at these paths, in place of the lane's last.
    Run {
        lane: Lane,
        job: String,
        files: Vec<String>,
    },
    /// Has the lane's job answer now.
    Hurry {
        lane: Lane,
    },
    Stop {
        lane: Lane,
    },
    /// The game on show, for this tab to have after a reload.
    SaveCopy {
        sgf: String,
        /// Whether it is a new game that the person has asked for, and that is not kept yet.
        is_for_next_tab: bool,
    },
    /// A game has been written to My games, or the reason why not.
    Stored {
        trouble: Option<Message>,
    },
    /// With the settings before the change, so that another tab's changes can be kept.
    SaveSettings {
        settings: String,
        before: String,
    },
    /// The stored settings cannot be read, and must not be written over.
    SetSettingsAside {
        is_later: bool,
    },
    /// Words for those who cannot see the board.
    Announce {
        text: Message,
    },
    Toast {
        text: Message,
    },
    Notice {
        title: Message,
        text: Message,
    },
    Download {
        download: Download,
    },
    Links {
        game: String,
        puzzle: Option<String>,
    },
    Sound {
        sound: Sound,
    },
}

//! What is remembered from one run to the next.

use serde::{Deserialize, Serialize};
use xreversi_ai::Level;
use xreversi_core::{BoardSize, Handicap};

/// The format of the file. A later one is not read, and is not written over.
const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u64,
    pub(crate) size: BoardSize,
    pub(crate) opening: OpeningKind,
    /// As if the first seat had black.
    pub(crate) handicap: Option<Handicap>,
    /// By seat. The first has black, unless a toss says otherwise.
    pub(crate) players: [Who; 2],
    /// Who plays a side that is handed to the computer.
    pub(crate) level: Who,
    pub(crate) palette: Palette,
    pub(crate) watch_it_think: bool,
    pub(crate) instant_replay: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            size: BoardSize::STANDARD,
            opening: OpeningKind::Modern,
            handicap: None,
            players: [Who::Person, Who::Level(4)],
            level: Who::Level(4),
            palette: Palette::BlueAndYellow,
            watch_it_think: false,
            instant_replay: true,
        }
    }
}

pub(crate) enum Unreadable {
    Later(u64),
    Damaged(String),
}

impl Settings {
    pub(crate) fn from_json(bytes: &[u8]) -> Result<Self, Unreadable> {
        // The message may quote any amount of the file.
        let damaged =
            |error: serde_json::Error| Unreadable::Damaged(format!("{:.200}", error.to_string()));
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let value: serde_json::Value = serde_json::from_slice(bytes).map_err(damaged)?;
        match value["version"].as_u64() {
            Some(VERSION) => serde_json::from_value(value).map_err(damaged),
            Some(later) if later > VERSION => Err(Unreadable::Later(later)),
            _ => Err(Unreadable::Damaged("it has no version".into())),
        }
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum OpeningKind {
    Modern,
    Original,
    OriginalRandom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Palette {
    BlueAndYellow,
    BlackAndWhite,
}

/// Whoever plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Who {
    Person,
    Random,
    Greedy,
    Rated,
    Level(u32),
    /// One of the players that this run was given. No file can name one, so no file starts a
    /// program.
    Guest(usize),
}

impl Who {
    pub(crate) fn computers() -> impl Iterator<Item = Self> {
        (1..=Level::MAX).map(Self::Level).chain([Self::Random, Self::Greedy, Self::Rated])
    }

    /// Reads the names of the command line.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::computers()
            .chain([Self::Person])
            .find(|&who| String::from(who).eq_ignore_ascii_case(name))
    }
}

impl From<Who> for String {
    fn from(who: Who) -> Self {
        match who {
            Who::Person | Who::Guest(_) => "human".into(),
            Who::Random => "random".into(),
            Who::Greedy => "greedy".into(),
            Who::Rated => "rated".into(),
            Who::Level(level) => format!("level:{level}"),
        }
    }
}

impl TryFrom<String> for Who {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::from_name(&name).ok_or_else(|| format!("there is no player {name:?}"))
    }
}

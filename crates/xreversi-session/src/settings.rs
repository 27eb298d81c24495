//! What is remembered from one run to the next.

use serde::{Deserialize, Serialize};
use xreversi_ai::{Participant, PlayerSpec};
use xreversi_core::{BoardSize, Handicap, Opening};

use crate::versioned::{LoadError, is_default, read_versioned};

/// The format of the file. A later one is not read, and should not be written over.
const VERSION: u64 = 1;

/// What a person has chosen for the next game. A record describes its own, so opening one changes
/// none of this. Every later release reads what [`to_json`](Self::to_json) writes.
///
/// ```
/// use xreversi_session::{Palette, Settings};
///
/// let settings = Settings::from_json(br#"{"version": 1, "palette": "black-and-white"}"#)?;
/// assert_eq!((settings.palette, settings.size.side()), (Palette::BlackAndWhite, 8));
/// # Ok::<(), xreversi_session::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    /// The board of a new game.
    pub size: BoardSize,
    /// The opening of a new game.
    pub opening: OpeningKind,
    /// The handicap, as if the first seat had black.
    pub handicap: Option<Handicap>,
    /// The players by seat. The first has black, unless a toss says otherwise.
    #[serde(with = "by_name")]
    pub players: [Participant; 2],
    /// The names of the people, by seat.
    #[serde(skip_serializing_if = "is_default")]
    pub names: [Option<String>; 2],
    /// Who plays a side that is handed to the computer.
    pub level: PlayerSpec,
    /// The colours of the discs.
    pub palette: Palette,
    /// Whether the computer shows its rating of each square before it moves.
    pub watch_it_think: bool,
    /// Whether a replay follows the end of a game.
    pub instant_replay: bool,
    /// The clocks of a new game, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockSetting>,
    /// The lines that the computer follows while it can, each as its board and its transcript.
    #[serde(skip_serializing_if = "is_default")]
    pub opening_lines: Vec<(BoardSize, String)>,
    /// Whether the discs that can never flip are shaded.
    #[serde(skip_serializing_if = "is_default")]
    pub shade_stable: bool,
    /// Whether moves make no sound.
    #[serde(skip_serializing_if = "is_default")]
    pub mute: bool,
    /// The language, if it is not to be the system's.
    #[serde(skip_serializing_if = "is_default")]
    pub language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            size: BoardSize::STANDARD,
            opening: OpeningKind::Modern,
            handicap: None,
            players: [Participant::Person, Participant::BuiltIn(PlayerSpec::default())],
            names: [None, None],
            level: PlayerSpec::default(),
            palette: Palette::BlueAndYellow,
            watch_it_think: false,
            instant_replay: true,
            clock: None,
            opening_lines: Vec::new(),
            shade_stable: false,
            mute: false,
            language: None,
        }
    }
}

impl Settings {
    /// The longest file that is read. Real settings take a few hundred bytes.
    pub const MAX_BYTES: usize = 1 << 16;

    /// Reads stored settings. Whatever they leave out has its default.
    ///
    /// # Errors
    ///
    /// If they are damaged, longer than [`MAX_BYTES`](Self::MAX_BYTES), or from a later release.
    pub fn from_json(bytes: &[u8]) -> Result<Self, LoadError> {
        read_versioned(bytes, VERSION, Self::MAX_BYTES)
    }

    /// For someone who may never have played: black and white discs, and level 2 to beat.
    pub fn for_newcomer() -> Self {
        let level: PlayerSpec = "level:2".parse().unwrap_or_default();
        let players = [Participant::Person, level.clone().into()];
        Self { players, level, palette: Palette::BlackAndWhite, ..Self::default() }
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use xreversi_ai::Participant;

    /// A guest will not be there to be read back, so it is written as a person.
    pub(super) fn serialize<W: Serializer>(
        both: &[Participant; 2],
        out: W,
    ) -> Result<W::Ok, W::Error> {
        let name = |it: &Participant| {
            it.spec().cloned().map_or(Participant::Person, Into::into).to_string()
        };
        both.each_ref().map(name).serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<[Participant; 2], D::Error> {
        let [one, two] = <[String; 2]>::deserialize(from)?.map(|name| match name.parse() {
            Ok(Participant::Guest(_)) | Err(_) => {
                Err(D::Error::custom(format_args!("there is no player {name:?}")))
            }
            Ok(participant) => Ok(participant),
        });
        Ok([one?, two?])
    }
}

/// A change to a setting that is about no one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preference {
    /// Chooses the colours of the discs.
    Palette(Palette),
    /// Turns [`Settings::watch_it_think`] on or off.
    WatchItThink,
    /// Turns [`Settings::instant_replay`] on or off.
    InstantReplay,
    /// Turns [`Settings::shade_stable`] on or off.
    ShadeStable,
    /// Turns the sounds on or off.
    Sounds,
    /// Chooses the language, or leaves it to the system.
    Language(Option<Language>),
}

impl Preference {
    pub(crate) fn is_chosen(self, settings: &Settings) -> bool {
        match self {
            Self::Palette(palette) => settings.palette == palette,
            Self::WatchItThink => settings.watch_it_think,
            Self::InstantReplay => settings.instant_replay,
            Self::ShadeStable => settings.shade_stable,
            Self::Sounds => !settings.mute,
            Self::Language(language) => settings.language == language,
        }
    }

    pub(crate) fn choose(self, settings: &mut Settings, is_on: bool) {
        match self {
            Self::Palette(palette) => settings.palette = palette,
            Self::WatchItThink => settings.watch_it_think = is_on,
            Self::InstantReplay => settings.instant_replay = is_on,
            Self::ShadeStable => settings.shade_stable = is_on,
            Self::Sounds => settings.mute = !is_on,
            Self::Language(language) => settings.language = language,
        }
    }
}

/// A language that the catalogue has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[serde(rename = "en")]
    English,
    /// `ja`. The translation is model-written.
    #[serde(rename = "ja")]
    Japanese,
}

/// The time that each side has for a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockSetting {
    /// The seconds for all of its moves.
    pub seconds: u32,
    /// The seconds that each move adds.
    pub increment: u32,
}

impl ClockSetting {
    /// Reads minutes, and perhaps an increment in seconds, as players write them: `15`, `3+2` or
    /// `0.5+1`. Each is at most a day.
    pub fn from_minutes(text: &str) -> Option<Self> {
        const DAY: f64 = 86_400.0;
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        let seconds = 60.0 * minutes.trim().parse::<f64>().ok()?;
        let increment: u32 = increment.trim().parse().ok()?;
        let is_possible = (1.0..=DAY).contains(&seconds) && f64::from(increment) <= DAY;
        is_possible.then_some(Self { seconds: seconds.round() as u32, increment })
    }
}

/// An [`Opening`] without its seed, which each new game draws anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OpeningKind {
    /// The centre is already filled.
    Modern,
    /// As in 1888: a toss, and then the players fill the centre.
    Original,
    /// The opening of 1888, all by chance.
    OriginalRandom,
    /// Eight random moves that leave the game even, as in XOT. 6x6 has six, and 4x4 two.
    Xot,
    /// An even game with [80 squares](Self::LATE_EMPTIES) left. Up to 8x8 it is [`Xot`](Self::Xot).
    Late,
}

impl OpeningKind {
    /// The empty squares of a [late](Self::Late) start.
    pub const LATE_EMPTIES: usize = 80;

    /// Whether the engine deals its first moves.
    pub(crate) fn is_dealt(self) -> bool {
        matches!(self, Self::Xot | Self::Late)
    }

    pub(crate) fn of(opening: Opening) -> Self {
        match opening {
            Opening::Original => Self::Original,
            Opening::OriginalRandom { .. } => Self::OriginalRandom,
            _ => Self::Modern,
        }
    }

    pub(crate) fn with_seed(self, seed: u64) -> Opening {
        match self {
            Self::Modern | Self::Xot | Self::Late => Opening::Modern,
            Self::Original => Opening::Original,
            Self::OriginalRandom => Opening::OriginalRandom { seed },
        }
    }
}

/// The colours of the discs, the first mover's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Palette {
    /// Blue and yellow, as in 1888.
    BlueAndYellow,
    /// Black and white, as today.
    BlackAndWhite,
}

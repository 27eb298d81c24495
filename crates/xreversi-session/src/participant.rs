//! Whoever plays a side.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xreversi_ai::PlayerSpec;

/// What settings and records call a person.
pub(crate) const PERSON: &str = "human";

/// Whoever plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Participant {
    /// Someone at the front end.
    Person,
    /// One of our players. It is made anew for each move, from a seed for that move, so that
    /// taking a move back and making it again gets the same reply.
    BuiltIn(PlayerSpec),
    /// A player of the front end's own; see [`JobRunner::add_guest`](crate::JobRunner::add_guest).
    Guest(Guest),
}

/// Stands for a player that a [`JobRunner`](crate::JobRunner) holds. No file can name one, so no
/// file starts a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guest {
    pub(crate) number: usize,
    pub(crate) name: String,
}

impl Participant {
    /// Its name in a record: `human`, a built-in player's, or the one that a guest was given.
    pub fn name(&self) -> String {
        match self {
            Self::Person => PERSON.into(),
            Self::BuiltIn(spec) => spec.to_string(),
            Self::Guest(guest) => guest.name.clone(),
        }
    }

    /// Whether it is someone at the front end.
    pub fn is_person(&self) -> bool {
        *self == Self::Person
    }

    /// The person or the opponent of the menus that a record calls so. A search is left out, or a
    /// file could have us think for ever.
    pub(crate) fn named_in_record(name: &str) -> Option<Self> {
        let mut all = PlayerSpec::opponents().map(Self::BuiltIn).chain([Self::Person]);
        all.find(|participant| participant.name().eq_ignore_ascii_case(name))
    }
}

/// Writes the name. A guest will not be there to be read back, so it is written as a person.
impl Serialize for Participant {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self::BuiltIn(spec) => spec.serialize(serializer),
            Self::Person | Self::Guest(_) => serializer.serialize_str(PERSON),
        }
    }
}

impl<'de> Deserialize<'de> for Participant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        if name.eq_ignore_ascii_case(PERSON) {
            return Ok(Self::Person);
        }
        let unknown = |_| serde::de::Error::custom(format_args!("there is no player {name:?}"));
        name.parse().map(Self::BuiltIn).map_err(unknown)
    }
}

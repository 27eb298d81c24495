//! Whoever plays a side, by name.

use std::fmt;
use std::str::FromStr;

use crate::player::Player;
use crate::spec::{PlayerSpec, SpecError};

/// The name of a [`Participant::Person`].
const PERSON: &str = "human";
/// What the name of another program starts with.
const PROTOCOLS: [&str; 2] = ["gtp", "nboard"];

/// Whoever plays a side, as the command line, Python and a game's record name them.
///
/// ```
/// use xreversi_ai::Participant;
///
/// assert_eq!("Human".parse(), Ok(Participant::Person));
/// assert_eq!("level:7".parse(), Ok(Participant::BuiltIn("level:7".parse()?)));
/// assert_eq!("gtp:gtp-rhino".parse(), Ok(Participant::Guest("gtp:gtp-rhino".into())));
/// # Ok::<(), xreversi_ai::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Participant {
    /// Someone at a keyboard or a screen.
    Person,
    /// One of our players.
    BuiltIn(PlayerSpec),
    /// Any other player, by its name: another program, as in `gtp:COMMAND`, or a bot of your own.
    /// The name alone starts nothing.
    Guest(String),
}

impl Participant {
    /// Whether it is a person.
    pub fn is_person(&self) -> bool {
        *self == Self::Person
    }

    /// The built-in player that it is, if it is one.
    pub fn spec(&self) -> Option<&PlayerSpec> {
        if let Self::BuiltIn(spec) = self { Some(spec) } else { None }
    }
}

impl From<PlayerSpec> for Participant {
    fn from(spec: PlayerSpec) -> Self {
        Self::BuiltIn(spec)
    }
}

/// Reads `human`, a [`PlayerSpec`], `gtp:COMMAND` or `nboard:COMMAND`, in any case.
impl FromStr for Participant {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        let is_protocol = |word: &str| PROTOCOLS.iter().any(|it| it.eq_ignore_ascii_case(word));
        if name.eq_ignore_ascii_case(PERSON) {
            Ok(Self::Person)
        } else if name.split_once(':').is_some_and(|(family, _)| is_protocol(family)) {
            Ok(Self::Guest(name.into()))
        } else {
            name.parse().map(Self::BuiltIn)
        }
    }
}

/// Writes the name. A guest's is someone else's text.
impl fmt::Display for Participant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person => f.pad(PERSON),
            Self::BuiltIn(spec) => spec.fmt(f),
            Self::Guest(name) => f.pad(name),
        }
    }
}

/// A built-in player or one of your own, for a call that takes either.
pub enum AnyPlayer {
    /// One of ours, which can be made again from its name.
    BuiltIn(PlayerSpec),
    /// Any other.
    Own(Box<dyn Player + Send>),
}

impl From<PlayerSpec> for AnyPlayer {
    fn from(spec: PlayerSpec) -> Self {
        Self::BuiltIn(spec)
    }
}

impl<P: Player + Send + 'static> From<P> for AnyPlayer {
    fn from(player: P) -> Self {
        Self::Own(Box::new(player))
    }
}

impl fmt::Debug for AnyPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(spec) => f.debug_tuple("BuiltIn").field(spec).finish(),
            Self::Own(_) => f.debug_tuple("Own").finish_non_exhaustive(),
        }
    }
}

//! The built-in players by name: the one list that every front end reads.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use xreversi_core::Cpu;

use crate::classic::greedy::Greedy;
use crate::classic::random::Random;
use crate::classic::rated::Rated;
use crate::level::{Level, LevelError};
use crate::mcts::player::Mcts;
use crate::player::Player;
use crate::player::limits::Limits;
use crate::search::Search;

/// A built-in player, as named on the command line. It parses, prints and builds.
///
/// ```
/// use xreversi_ai::{Limits, Match, Player, PlayerSpec};
///
/// let spec: PlayerSpec = "Search:depth=4".parse()?;
/// assert_eq!(spec.to_string(), "search:depth=4");
/// assert_eq!(spec.build(0).choose(&"f5".parse()?, &Limits::none())?.depth(), 4);
///
/// let greedy: PlayerSpec = "greedy".parse()?;
/// assert_eq!(Match::new(2).run(&|seed| spec.build(seed), &|seed| greedy.build(seed))?.games(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerSpec(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Random,
    Greedy,
    Rated,
    /// With its simulations.
    Mcts(u32),
    /// From 1 to [`Level::MAX`].
    Level(u32),
    Search {
        depth: Option<u32>,
        time: Option<Duration>,
        nodes: Option<u64>,
        prunes: bool,
    },
}

/// What a [`Search`] that a [`PlayerSpec`] builds may use of the machine. Whatever is `None` is
/// as in [`Search::new`]. A [`Level`] takes only the instruction set.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Resources {
    /// See [`Search::threads`].
    pub threads: Option<usize>,
    /// See [`Search::table_megabytes`].
    pub table_megabytes: Option<usize>,
    /// See [`Search::cpu`].
    pub cpu: Option<Cpu>,
}

impl PlayerSpec {
    /// The names that are read, for a help text.
    pub const NAMES: &str = "random, greedy, rated, level:1 to level:10, search, search:depth=8, \
                             search:time=100ms, search:nodes=50000, mcts:1000";

    /// The opponents to offer a person, in the order of a menu.
    pub fn opponents() -> impl Iterator<Item = Self> {
        let classics = [Kind::Random, Kind::Greedy, Kind::Rated];
        (1..=Level::MAX).map(Kind::Level).chain(classics).map(Self)
    }

    /// Its name in a menu, such as `Level 4`.
    pub fn title(&self) -> String {
        match self.0 {
            Kind::Random => "Random".into(),
            Kind::Greedy => "Greedy".into(),
            Kind::Rated => "Rated".into(),
            Kind::Level(level) => format!("Level {level}"),
            Kind::Mcts(_) | Kind::Search { .. } => self.to_string(),
        }
    }

    /// A few words to go beside its [`title`](Self::title), or none.
    pub fn summary(&self) -> &'static str {
        match self.0 {
            Kind::Random => "any move",
            Kind::Greedy => "most flips",
            Kind::Rated => "rating arrays",
            Kind::Mcts(_) => "random playouts",
            Kind::Level(1) => "for a child",
            Kind::Level(3) => "beginner",
            Kind::Level(5) => "no look-ahead",
            Kind::Level(Level::MAX) => "strongest",
            Kind::Level(_) | Kind::Search { .. } => "",
        }
    }

    /// Whether the seed changes its play.
    pub fn uses_seed(&self) -> bool {
        !matches!(self.0, Kind::Search { .. })
    }

    /// Whether it may play another move than the one that it [ranks](Player::rank) first, as the
    /// low levels do.
    pub fn overlooks_moves(&self) -> bool {
        matches!(self.0, Kind::Level(level) if Level::overlooks_moves(level))
    }

    /// Makes the player.
    pub fn build(&self, seed: u64) -> Box<dyn Player + Send> {
        self.build_with(seed, Resources::default())
    }

    /// Makes the player, within these resources.
    pub fn build_with(&self, seed: u64, resources: Resources) -> Box<dyn Player + Send> {
        let cpu = resources.cpu.unwrap_or_else(Cpu::detect);
        match self.0 {
            Kind::Random => Box::new(Random::new(seed)),
            Kind::Greedy => Box::new(Greedy::new(seed)),
            Kind::Rated => Box::new(Rated::new(seed)),
            Kind::Mcts(simulations) => Box::new(Mcts::new(simulations, seed)),
            Kind::Level(level) => {
                Box::new(Level::new(level, seed).expect("a spec holds only real levels").cpu(cpu))
            }
            Kind::Search { depth, time, nodes, prunes } => {
                let limits = Limits::of(depth, time, nodes);
                let mut search = Search::new().cpu(cpu).limits(limits).pruning(prunes);
                if let Some(threads) = resources.threads {
                    search = search.threads(threads);
                }
                if let Some(megabytes) = resources.table_megabytes {
                    search = search.table_megabytes(megabytes);
                }
                Box::new(search)
            }
        }
    }
}

/// The opponent of a person who has chosen none: `level:4`.
impl Default for PlayerSpec {
    fn default() -> Self {
        Self(Kind::Level(4))
    }
}

/// Reads any of [`NAMES`](Self::NAMES), in any case. A search may have several limits, as in
/// `search:depth=8,time=1s`, and `pruning=off`.
impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        let (family, option) = match name.split_once(':') {
            Some((family, option)) => (family, Some(option)),
            None => (name, None),
        };
        Ok(Self(match (family.to_ascii_lowercase().as_str(), option) {
            ("random", None) => Kind::Random,
            ("greedy", None) => Kind::Greedy,
            ("rated", None) => Kind::Rated,
            ("level", Some(level)) => match level.parse() {
                Ok(level @ 1..=Level::MAX) => Kind::Level(level),
                Ok(level) => return Err(bad_option(LevelError(level))),
                Err(_) => return Err(bad_option("a level is a number from 1 to 10")),
            },
            ("mcts", simulations) => match simulations.map(str::parse) {
                Some(Ok(simulations @ 1..)) => Kind::Mcts(simulations),
                _ => return Err(bad_option("give the simulations for a move, as in mcts:1000")),
            },
            ("search", settings) => search_kind(settings)?,
            _ => return Err(SpecError::UnknownPlayer),
        }))
    }
}

fn search_kind(settings: Option<&str>) -> Result<Kind, SpecError> {
    let (mut limits, mut prunes) = (Limits::none(), true);
    for setting in settings.into_iter().flat_map(|settings| settings.split(',')) {
        match setting.to_ascii_lowercase().strip_prefix("pruning") {
            Some("=on") => prunes = true,
            Some("=off") => prunes = false,
            Some(_) => return Err(bad_option("write pruning=on or pruning=off")),
            None => limits = limits.with_setting(setting)?,
        }
    }
    Ok(Kind::Search { depth: limits.depth(), time: limits.time(), nodes: limits.nodes(), prunes })
}

/// Writes the name that reads back as the same player.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Random => f.pad("random"),
            Kind::Greedy => f.pad("greedy"),
            Kind::Rated => f.pad("rated"),
            Kind::Mcts(simulations) => f.pad(&format!("mcts:{simulations}")),
            Kind::Level(level) => f.pad(&format!("level:{level}")),
            Kind::Search { depth, time, nodes, prunes } => {
                let time = time.map(|time| humantime::format_duration(time).to_string());
                let limits = [
                    depth.map(|depth| format!("depth={depth}")),
                    time.map(|time| format!("time={}", time.replace(' ', ""))),
                    nodes.map(|nodes| format!("nodes={nodes}")),
                    (!prunes).then(|| "pruning=off".into()),
                ];
                let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(",");
                f.pad(format!("search:{limits}").trim_end_matches(':'))
            }
        }
    }
}

/// Reads `depth=8,time=100ms,nodes=50000`, or any part of it, as it stands in a [`PlayerSpec`].
impl FromStr for Limits {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        text.split(',').try_fold(Self::none(), Self::with_setting)
    }
}

impl Limits {
    fn with_setting(self, setting: &str) -> Result<Self, SpecError> {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let not_a_count = |least| bad_option(format_args!("{name} is a whole number from {least}"));
        match name.to_ascii_lowercase().as_str() {
            "depth" => {
                value.parse().map(|depth| self.with_depth(depth)).map_err(|_| not_a_count(0))
            }
            "nodes" => match value.parse() {
                Ok(nodes @ 1..) => Ok(self.with_nodes(nodes)),
                _ => Err(not_a_count(1)),
            },
            "time" => Ok(self.with_time(humantime::parse_duration(value).map_err(bad_option)?)),
            _ => Err(bad_option(format_args!(
                "there is no limit {:?}; write depth=8, time=100ms or nodes=50000",
                format!("{name:.24}")
            ))),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for PlayerSpec {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for PlayerSpec {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Text that names no [`PlayerSpec`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// No built-in player has that name.
    #[error("there is no such player; choose {}", PlayerSpec::NAMES)]
    UnknownPlayer,
    /// What follows the colon is wrong, for this reason.
    #[error("{0}")]
    BadOption(String),
}

/// The cause may quote any amount of the name.
fn bad_option(cause: impl fmt::Display) -> SpecError {
    SpecError::BadOption(format!("{:.200}", cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        let searches = [
            "mcts:50",
            "search",
            "search:depth=0,pruning=off",
            "search:nodes=7",
            "search:depth=8,time=1m1s500ms,nodes=50000",
        ];
        let opponents = PlayerSpec::opponents().map(|spec| spec.to_string());
        for name in opponents.chain(searches.map(String::from)) {
            assert_eq!(name.parse::<PlayerSpec>().unwrap().to_string(), name);
        }
        assert_eq!("LEVEL:4".parse(), Ok(PlayerSpec::default()));
    }

    #[test]
    fn only_the_low_levels_overlook_moves() {
        let low = PlayerSpec::opponents().filter(PlayerSpec::overlooks_moves);
        assert!(low.map(|spec| spec.title()).eq((1..=4).map(|level| format!("Level {level}"))));
    }

    #[test]
    fn a_refusal_is_short_and_harmless_whatever_the_name() {
        for start in ["search:", "search:depth=", "search:time=1", "level:", "mcts:", ""] {
            for rest in ["x", "\u{1b}"] {
                let name = format!("{start}{}", rest.repeat(1000));
                let message = name.parse::<PlayerSpec>().unwrap_err().to_string();
                assert!(message.len() <= 200 && !message.contains('\u{1b}'), "{message}");
            }
        }
    }
}

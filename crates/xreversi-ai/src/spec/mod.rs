//! The built-in players by name: the one list that every front end reads.

pub(crate) mod participant;
mod weights_file;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use xreversi_core::Cpu;

use crate::book::player::{BookPlayer, BookSource};
use crate::classic::greedy::Greedy;
use crate::classic::random::Random;
use crate::classic::rated::Rated;
use crate::level::{Level, LevelError};
use crate::mcts::player::Mcts;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};
use crate::search::Search;
use crate::spec::weights_file::WeightsFile;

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
/// assert_eq!(Match::new(2).run(&spec, &greedy)?.games(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerSpec {
    kind: Kind,
    /// `book=on` or `book=off`, if either was said.
    book: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Random,
    Greedy,
    Rated,
    /// The tree search; holds its number of simulations.
    Mcts(u32),
    /// A level, from 1 to [`Level::MAX`].
    Level(u32),
    Search {
        depth: Option<u32>,
        time: Option<Duration>,
        nodes: Option<u64>,
        prunes: bool,
        weights: Option<Arc<WeightsFile>>,
    },
}

/// What a [`Search`] that a [`PlayerSpec`] builds may use. Whatever is `None` is as in
/// [`Search::new`]. A [`Level`] takes only the instruction set and the book.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Resources {
    /// See [`Search::threads`].
    pub threads: Option<usize>,
    /// See [`Search::table_megabytes`].
    pub table_megabytes: Option<usize>,
    /// See [`Search::cpu`].
    pub cpu: Option<Cpu>,
    /// The book of a search, and of a level in place of the built-in one. A player whose name says
    /// `book=off` has none, and nor has a level below 7 unless its name says `book=on`.
    pub book: Option<BookSource>,
}

impl PlayerSpec {
    /// The names that are read, for a help text.
    pub const NAMES: &str = "random, greedy, rated, level:1 to level:10, search, search:depth=8, \
                             search:time=100ms, search:nodes=50000, search:book=on, \
                             search:weights=FILE, mcts:1000";

    /// The opponents to offer a person, in the order of a menu.
    pub fn opponents() -> impl Iterator<Item = Self> {
        let classics = [Kind::Random, Kind::Greedy, Kind::Rated];
        (1..=Level::MAX).map(Kind::Level).chain(classics).map(|kind| Self { kind, book: None })
    }

    /// The player's number, if it is a [`Level`].
    pub fn level(&self) -> Option<u32> {
        if let Kind::Level(level) = self.kind { Some(level) } else { None }
    }

    /// The player's name in a menu, such as `Level 4`.
    pub fn title(&self) -> String {
        match self.kind {
            Kind::Random => "Random".into(),
            Kind::Greedy => "Greedy".into(),
            Kind::Rated => "Rated".into(),
            Kind::Level(level) => format!("Level {level}"),
            Kind::Mcts(_) | Kind::Search { .. } => self.to_string(),
        }
    }

    /// A few words to go beside its [`title`](Self::title), or none.
    pub fn summary(&self) -> &'static str {
        match self.kind {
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
        !matches!(self.kind, Kind::Search { .. })
    }

    /// Whether it may play another move than the one that it [ranks](Player::rank) first, as the
    /// low levels do.
    pub fn overlooks_moves(&self) -> bool {
        matches!(self.kind, Kind::Level(level) if Level::overlooks_moves(level))
    }

    /// Whether it plays by the built-in weights and books. Those of a board are unpacked when it is
    /// first played, so that move takes longer.
    pub fn uses_data(&self) -> bool {
        matches!(self.kind, Kind::Level(_) | Kind::Search { .. })
    }

    /// About the most that its table takes between two moves, with the usual resources.
    pub(crate) fn most_table_bytes(&self) -> usize {
        let nodes = match self.kind {
            Kind::Level(level) => Level::nodes(level),
            Kind::Search { depth, nodes, .. } => {
                let by_depth = depth.map(|depth| 2000 << (depth.min(16) * 5 / 4));
                nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX)
            }
            _ => 0,
        };
        nodes.saturating_mul(8).min(64 << 20) as usize
    }

    /// Whether it takes the size of its table from its [`Resources`].
    pub fn takes_table(&self) -> bool {
        matches!(self.kind, Kind::Search { .. })
    }

    /// Whether it plays by a book that its [`Resources`] give.
    pub fn takes_book(&self) -> bool {
        let resources = Resources { book: Some(BookSource::BuiltIn), ..Resources::default() };
        !matches!(self.book_from(&resources), BookSource::None)
    }

    /// The book that it has with these resources.
    pub(crate) fn book_from(&self, resources: &Resources) -> BookSource {
        let by_default = match self.kind {
            Kind::Level(level) => Level::has_book(level),
            Kind::Search { .. } => resources.book.is_some(),
            _ => false,
        };
        match self.book.unwrap_or(by_default) {
            true => resources.book.clone().unwrap_or(BookSource::BuiltIn),
            false => BookSource::None,
        }
    }

    /// The checksum of the file of weights that it names, if that can be read.
    pub(crate) fn weights_checksum(&self) -> Option<u64> {
        Some(self.weights_file()?.load().ok()?.checksum)
    }

    fn weights_file(&self) -> Option<&WeightsFile> {
        if let Kind::Search { weights, .. } = &self.kind { weights.as_deref() } else { None }
    }

    /// Reads the file of weights that it names, if any. Otherwise that is done when it is first built,
    /// and a player whose file cannot be read fails at every move.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds no weights.
    pub fn load(&self) -> Result<(), PlayerError> {
        let loaded = self.weights_file().map(WeightsFile::load).transpose();
        loaded.map(drop).map_err(|unplayable| PlayerError::other(unplayable.0))
    }

    /// Makes the player.
    pub fn build(&self, seed: u64) -> Box<dyn Player + Send> {
        self.build_with(seed, &Resources::default())
    }

    /// Makes the player, within these resources.
    pub fn build_with(&self, seed: u64, resources: &Resources) -> Box<dyn Player + Send> {
        let book = self.book_from(resources);
        let cpu = resources.cpu.unwrap_or_else(Cpu::detect);
        match self.kind {
            Kind::Random => Box::new(Random::new(seed)),
            Kind::Greedy => Box::new(Greedy::new(seed)),
            Kind::Rated => Box::new(Rated::new(seed)),
            Kind::Mcts(simulations) => Box::new(Mcts::new(simulations, seed)),
            Kind::Level(level) => {
                let player = Level::new(level, seed).expect("a spec holds only real levels");
                Box::new(player.cpu(cpu).book(book))
            }
            Kind::Search { depth, time, nodes, prunes, ref weights } => {
                let search = match weights.as_deref().map(WeightsFile::load) {
                    None => Search::new(),
                    Some(Ok(loaded)) => Search::with_weights(loaded.weights.clone()),
                    Some(Err(unplayable)) => return Box::new(unplayable),
                };
                let mut search =
                    search.cpu(cpu).limits(Limits::of(depth, time, nodes)).pruning(prunes);
                if let Some(threads) = resources.threads {
                    search = search.threads(threads);
                }
                if let Some(megabytes) = resources.table_megabytes {
                    search = search.table_megabytes(megabytes);
                }
                Box::new(BookPlayer::new(search, book))
            }
        }
    }
}

/// The opponent of a person who has chosen none: `level:4`.
impl Default for PlayerSpec {
    fn default() -> Self {
        Self { kind: Kind::Level(4), book: None }
    }
}

/// Reads any of [`NAMES`](Self::NAMES), in any case. A search may have several limits, as in
/// `search:depth=8,time=1s`, `pruning=off`, and `weights=FILE` for what `xreversi-train` wrote. A search or a level may have `book=on` or
/// `book=off`, as in `level:9,book=off`.
impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        let (given, name) = (name, name.to_ascii_lowercase());
        let (family, mut options): (_, Vec<_>) = match name.split_once(':') {
            Some((family, options)) => (family, options.split(',').collect()),
            None => (&*name, Vec::new()),
        };
        let takes_book = matches!(family, "level" | "search");
        let book = if takes_book { take_switch(&mut options, "book")? } else { None };
        let kind = match (family, &options[..]) {
            ("random", []) => Kind::Random,
            ("greedy", []) => Kind::Greedy,
            ("rated", []) => Kind::Rated,
            ("level", [_, ..]) => match options.join(",").parse() {
                Ok(level @ 1..=Level::MAX) => Kind::Level(level),
                Ok(level) => return Err(bad_option(LevelError(level))),
                Err(_) => return Err(bad_option("a level is a number from 1 to 10")),
            },
            ("mcts", _) => match options.join(",").parse() {
                Ok(simulations @ 1..) => Kind::Mcts(simulations),
                _ => return Err(bad_option("give the simulations for a move, as in mcts:1000")),
            },
            ("search", _) => {
                let prunes = take_switch(&mut options, "pruning")?.unwrap_or(true);
                // The path keeps its case.
                let paths = given.split_once(':').into_iter().flat_map(|(_, it)| it.split(','));
                let mut paths = paths.filter_map(|option| option.split_once('='));
                let path = paths.rfind(|(name, _)| name.eq_ignore_ascii_case("weights"));
                options.retain(|option| !option.starts_with("weights="));
                let weights = match path {
                    Some((_, "")) => return Err(bad_option("give a file, as in weights=8.bin")),
                    path => path.map(|(_, path)| WeightsFile::new(path).into()),
                };
                let limits = options.into_iter().try_fold(Limits::none(), Limits::with_setting)?;
                let (depth, time, nodes) = (limits.depth(), limits.time(), limits.nodes());
                Kind::Search { depth, time, nodes, prunes, weights }
            }
            _ => return Err(SpecError::UnknownPlayer),
        };
        Ok(Self { kind, book })
    }
}

/// Takes `name=on` or `name=off` out of `options`.
fn take_switch(options: &mut Vec<&str>, name: &str) -> Result<Option<bool>, SpecError> {
    let given = options.extract_if(.., |option| option.starts_with(name));
    given.map(|option| &option[name.len()..]).try_fold(None, |_, value| match value {
        "=on" | "=off" => Ok(Some(value == "=on")),
        _ => Err(bad_option(format_args!("write {name}=on or {name}=off"))),
    })
}

/// Writes the name that reads back as the same player.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (family, mut options) = match self.kind {
            Kind::Random => ("random", vec![]),
            Kind::Greedy => ("greedy", vec![]),
            Kind::Rated => ("rated", vec![]),
            Kind::Mcts(simulations) => ("mcts", vec![simulations.to_string()]),
            Kind::Level(level) => ("level", vec![level.to_string()]),
            Kind::Search { depth, time, nodes, prunes, ref weights } => {
                let time = time.map(|time| humantime::format_duration(time).to_string());
                let options = [
                    depth.map(|depth| format!("depth={depth}")),
                    time.map(|time| format!("time={}", time.replace(' ', ""))),
                    nodes.map(|nodes| format!("nodes={nodes}")),
                    (!prunes).then(|| "pruning=off".into()),
                    weights.as_ref().map(|file| format!("weights={}", file.path)),
                ];
                ("search", options.into_iter().flatten().collect())
            }
        };
        options.extend(self.book.map(|is_on| if is_on { "book=on" } else { "book=off" }.into()));
        f.pad(&if options.is_empty() {
            family.into()
        } else {
            format!("{family}:{}", options.join(","))
        })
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
            "search:nodes=7,book=on",
            "level:9,book=off",
            "search:depth=2,weights=C:\\My Weights\\8.bin,book=on",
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

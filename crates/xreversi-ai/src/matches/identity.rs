//! All that decides the games of a match, but the players' names. Each game keeps it as its event.
//!
//! ```text
//! XReversi match: format 2, size=8, seed=7, random_moves=8, depth=4, starts=f67b11699e594aa4
//! ```

use std::fmt;

use super::Match;
use super::fingerprint::Fingerprint;
#[cfg(feature = "search")]
use crate::spec::{PlayerSpec, Resources};

const TITLE: &str = "XReversi match: ";
/// Any change to what the terms mean needs a new format.
const FORMAT: &str = "format 2";
const SEED: &str = "seed";
const STARTS: &str = "starts";
const BOOK: &str = "book";
const TABLE: &str = "table";
const ENGINE: &str = "engine";

/// A name and its value.
pub(super) type Term = (String, String);

#[derive(Clone, Debug)]
pub(super) struct Identity {
    terms: Vec<Term>,
    /// Format 1 does not name the book, the table or the engine.
    is_format_1: bool,
}

/// How an event is not that of a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is not from a match: its event does not begin with {TITLE:?}")]
    NoMatch,
    #[error("its event is not of format 1 or 2, so it is damaged or from a later release")]
    Format,
    #[error("it is from another match, with {theirs:?} where this has {ours:?}")]
    Term { theirs: String, ours: String },
    #[error("it is from another match, with other starts or another handicap")]
    Starts,
    #[error("it is from another match, with another book")]
    Book,
}

/// Why the games of a match may not have been played as the next ones would be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// Another version of our engine played them, or chose their openings.
    #[error("another version of the engine began the match")]
    OtherEngine,
    /// They do not say which book they were played with, and the match has one now.
    #[error("the match was begun by a release that did not record its book")]
    UnknownBook,
}

fn term(name: &str, value: impl ToString) -> Term {
    (name.into(), value.to_string())
}

/// The term for a value that each player has, unless all have the usual one. Values that differ are
/// joined in the players' order.
#[cfg(feature = "search")]
fn term_of_each(name: &str, mut values: Vec<Option<String>>) -> Option<Term> {
    values.dedup();
    let each: Vec<_> = values.iter().map(|value| value.as_deref().unwrap_or("usual")).collect();
    values.iter().any(Option::is_some).then(|| term(name, each.join("+")))
}

impl Match {
    /// A line to keep with each game, as the event of its record, so that the match can be
    /// [resumed](Self::resume). It names all that decides the games but the players' names, and so
    /// leaves out the number of games, the threads and any SPRT.
    pub fn event(&self) -> String {
        self.identity().to_string()
    }

    /// The seed that an [`event`](Self::event) names, if it is one.
    pub fn seed_in(event: &str) -> Option<u64> {
        Identity::read(event).ok()?.value(SEED)?.parse().ok()
    }

    /// Whether an [`event`](Self::event) of any release stands somewhere in these bytes.
    pub fn is_named_in(bytes: &[u8]) -> bool {
        bytes.windows(TITLE.len()).any(|it| it == TITLE.as_bytes())
    }

    /// Says that these built-in players take part, each with its resources. The
    /// [`event`](Self::event) then names their books, their weights, their table and the version of
    /// the engine, so that the match is not resumed with others. Call it once the starts are set.
    #[cfg(feature = "search")]
    pub fn played_by<'a>(
        mut self,
        players: impl IntoIterator<Item = (&'a PlayerSpec, &'a Resources)>,
    ) -> Self {
        let size = self.starts.games[0].size();
        let (mut tables, mut books, mut weights, mut uses_data) = (vec![], vec![], vec![], false);
        for (player, resources) in players {
            let book_with =
                |resources| player.book_from(resources).get(size).map(|it| it.checksum());
            let (book, usual) = (book_with(resources), Resources::default());
            let name = || book.map_or("none".into(), |sum| format!("{sum:016x}"));
            books.push((book != book_with(&usual)).then(name));
            if player.takes_table() {
                tables.push(resources.table_megabytes.map(|it| it.to_string()));
            }
            weights.push(player.weights_checksum().map(|sum| format!("{sum:016x}")));
            uses_data |= player.uses_data();
        }
        let terms = [
            term_of_each(TABLE, tables),
            uses_data.then(|| term(ENGINE, crate::data::engine_version(size))),
            term_of_each(BOOK, books),
            term_of_each("weights", weights),
        ];
        self.player_terms = terms.into_iter().flatten().collect();
        self
    }

    pub(super) fn identity(&self) -> Identity {
        let starts = self.starts.games.iter().map(Fingerprint::of_game);
        let starts = starts.fold(Fingerprint(0), |all, start| all.with(start.0));
        let (size, limits, clock) =
            (self.starts.games[0].size(), &self.limits, self.limits.clock());
        let increment = clock.map(|clock| clock.increment()).filter(|time| !time.is_zero());
        let seconds =
            |name, time: std::time::Duration| term(name, format!("{}s", time.as_secs_f64()));
        let own = [
            Some(term("size", size.side())),
            Some(term(SEED, self.seed)),
            Some(term("random_moves", self.starts.random_moves())),
            self.is_balanced.then(|| term("balanced", true)),
            limits.depth().map(|depth| term("depth", depth)),
            limits.nodes().map(|nodes| term("nodes", nodes)),
            limits.time().map(|time| seconds("time", time)),
            clock.map(|clock| seconds("clock", clock.left())),
            increment.map(|time| seconds("increment", time)),
            clock.and_then(|clock| clock.moves()).map(|moves| term("clock_moves", moves)),
            Some(term(STARTS, format!("{:016x}", starts.0))),
            // The engine chooses balanced openings.
            #[cfg(feature = "search")]
            self.is_balanced.then(|| term(ENGINE, crate::data::engine_version(size))),
        ];
        let mut terms: Vec<Term> = own.into_iter().flatten().collect();
        for term in &self.player_terms {
            terms.extend((!terms.contains(term)).then(|| term.clone()));
        }
        Identity { terms, is_format_1: false }
    }
}

impl Identity {
    pub(super) fn read(event: &str) -> Result<Self, Mismatch> {
        let mut items = event.strip_prefix(TITLE).ok_or(Mismatch::NoMatch)?.split(", ");
        let format = items.next();
        let terms = match format {
            Some(FORMAT) => {
                items.map(|it| it.split_once('=').map(|(name, value)| term(name, value))).collect()
            }
            Some("format 1") => read_format_1(&items.collect::<Vec<_>>()),
            _ => None,
        };
        Ok(Self { terms: terms.ok_or(Mismatch::Format)?, is_format_1: format != Some(FORMAT) })
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.terms.iter().find(|(known, _)| known == name).map(|(_, value)| &**value)
    }

    /// Names the first term in which a stored identity differs from this one.
    pub(super) fn compare(&self, stored: &Self) -> Result<Option<Doubt>, Mismatch> {
        let mut doubt = None;
        for (name, _) in self.terms.iter().chain(&stored.terms) {
            let describe = |it: &Self| match it.value(name) {
                Some(value) => format!("{name:.40}={value:.40}"),
                None => format!("no {name:.40}"),
            };
            match &**name {
                _ if self.value(name) == stored.value(name) => {}
                ENGINE => doubt = Some(Doubt::OtherEngine),
                TABLE if stored.is_format_1 => {}
                BOOK if stored.is_format_1 => doubt = doubt.or(Some(Doubt::UnknownBook)),
                BOOK => return Err(Mismatch::Book),
                STARTS => return Err(Mismatch::Starts),
                _ => return Err(Mismatch::Term { theirs: describe(stored), ours: describe(self) }),
            }
        }
        Ok(doubt)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{TITLE}{FORMAT}")?;
        self.terms.iter().try_for_each(|(name, value)| write!(f, ", {name}={value}"))
    }
}

/// Reads `8x8, seed 7, 8 random moves, not balanced, depth 2 clock 60s, starts dde76b242c818cf1`.
fn read_format_1(items: &[&str]) -> Option<Vec<Term>> {
    let [size, seed, random_moves, kind, limits, starts] = *items else { return None };
    let mut terms = vec![
        term("size", size.split_once('x')?.0),
        term(SEED, seed.strip_prefix("seed ")?),
        term("random_moves", random_moves.strip_suffix(" random moves")?),
        term(STARTS, starts.strip_prefix("starts ")?),
    ];
    terms.extend((kind == "balanced").then(|| term("balanced", true)));
    let words: Vec<_> = limits.split(' ').filter(|_| limits != "no limits").collect();
    for &[name, value] in words.as_chunks().0 {
        // The last may be `for 40 moves`.
        terms.push(term(if name == "for" { "clock_moves" } else { name }, value));
    }
    Some(terms)
}

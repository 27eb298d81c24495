//! The line of text that tells one match from another, for the event of its games' records.

use super::Match;
use super::fingerprint::Fingerprint;
use crate::player::limits::Limits;

const TITLE: &str = "XReversi match: ";
/// The first term. Any change to what the others say or mean needs a new one.
const FORMAT: &str = "format 1";
const SEED: &str = "seed ";
const STARTS: &str = "starts ";

/// How an event is not that of a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is not from a match: its event does not begin with {TITLE:?}")]
    NoMatch,
    #[error("its event is not of {FORMAT}, so it may be from a later release")]
    Format,
    #[error("it is from another match, with {theirs:?} where this has {ours:?}")]
    Term { theirs: String, ours: String },
    #[error("it is from another match, with other starts or another handicap")]
    Starts,
}

impl Match {
    /// A line to keep with each game, as the event of its record, so that the match can be
    /// [resumed](Self::resume). It names all that decides the games but the players, and so leaves
    /// out the number of games, the threads and any SPRT.
    pub fn event(&self) -> String {
        let starts = self.starts.games.iter().map(Fingerprint::of_game);
        let starts = starts.fold(Fingerprint(0), |all, start| all.with(start.0));
        let terms = [
            FORMAT.into(),
            self.starts.games[0].size().to_string(),
            format!("{SEED}{}", self.seed),
            format!("{} random moves", self.starts.random_moves()),
            if self.is_balanced { "balanced" } else { "not balanced" }.into(),
            describe(&self.limits),
            format!("{STARTS}{:016x}", starts.0),
        ];
        format!("{TITLE}{}", terms.join(", "))
    }

    /// The seed that an [`event`](Self::event) names, if it is one.
    pub fn seed_in(event: &str) -> Option<u64> {
        terms(event)?.find_map(|term| term.strip_prefix(SEED)?.parse().ok())
    }
}

/// Names the first term of `ours` that `theirs` does not share.
pub(super) fn compare(ours: &str, theirs: &str) -> Result<(), Mismatch> {
    let (ours, mut theirs) = terms(ours).zip(terms(theirs)).ok_or(Mismatch::NoMatch)?;
    for ours in ours {
        match theirs.next().unwrap_or_default() {
            theirs if theirs == ours => {}
            _ if ours == FORMAT => return Err(Mismatch::Format),
            _ if ours.starts_with(STARTS) => return Err(Mismatch::Starts),
            theirs => {
                let theirs = theirs.chars().take(80).collect();
                return Err(Mismatch::Term { theirs, ours: ours.into() });
            }
        }
    }
    Ok(())
}

fn terms(event: &str) -> Option<impl Iterator<Item = &str>> {
    Some(event.strip_prefix(TITLE)?.split(", "))
}

fn describe(limits: &Limits) -> String {
    let clock = limits.clock();
    let increment = clock.map(|clock| clock.increment()).filter(|time| !time.is_zero());
    let bounds = [
        limits.depth().map(|depth| format!("depth {depth}")),
        limits.nodes().map(|nodes| format!("nodes {nodes}")),
        limits.time().map(|time| format!("time {}s", time.as_secs_f64())),
        clock.map(|clock| format!("clock {}s", clock.left().as_secs_f64())),
        increment.map(|time| format!("increment {}s", time.as_secs_f64())),
        clock.and_then(|clock| clock.moves()).map(|moves| format!("for {moves} moves")),
    ];
    let bounds: Vec<_> = bounds.into_iter().flatten().collect();
    if bounds.is_empty() { "no limits".into() } else { bounds.join(" ") }
}

//! Variants whose records look like ours, but which are scored or played by other rules.

use crate::error::{Fault, malformed};
use crate::text::quoted;

const GAMES: [&str; 4] = ["", "reversi", "othello", "flipello"];
const FEWER_DISCS_WIN: [&str; 6] = ["anti", "misere", "misère", "reverse", "reversed", "losing"];

/// Refuses such a variant, given by name, as in `Anti-Reversi`, or as GGF's type, as in `s8ar18`.
pub(crate) fn check(variant: &str) -> Result<(), Fault> {
    let text = variant.to_lowercase();
    let is_named = |name: &str| {
        let words = text.split(|c: char| !c.is_alphabetic());
        words.filter_map(|word| word.strip_prefix(name)).any(|game| GAMES.contains(&game))
    };
    // A type is the size, with a letter for each option.
    let is_type = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| !c.is_alphabetic() || "sabwkr".contains(c));

    let variant = quoted(variant);
    if FEWER_DISCS_WIN.into_iter().any(is_named) || (is_type && text.contains('a')) {
        Err(malformed!(
            "this is an anti game ({variant}), which is won with fewer discs; only the usual rules are played"
        ))
    } else if is_named("octagon")
        || text.trim().trim_start_matches(char::is_alphabetic).starts_with("88")
    {
        Err(malformed!(
            "this game is on the octagonal board ({variant}); only square boards are played"
        ))
    } else {
        Ok(())
    }
}

/// Refuses such a variant of PlayStrategy's, which names it only in the event, as in `Rated
/// AntiOthello game`. Any other event is free text, where "anti" may be part of a town's name.
pub(crate) fn check_event(event: &str) -> Result<(), Fault> {
    let rest = ["Rated ", "Casual "].iter().find_map(|it| event.strip_prefix(it)).unwrap_or(event);
    let is_named = |variant: &&str| {
        let mut words = rest.strip_prefix(variant).into_iter().flat_map(str::split_whitespace);
        matches!(words.next(), Some("game" | "tournament" | "simul" | "swiss"))
            && words.all(|address| address.contains('/'))
    };
    ["AntiOthello", "Octagon Othello"].into_iter().find(is_named).map_or(Ok(()), check)
}

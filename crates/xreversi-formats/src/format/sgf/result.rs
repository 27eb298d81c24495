//! SGF's spelling of a result, and our own, which holds all of one.

use xreversi_core::Color;

use crate::format::pgn;
use crate::number::finite_number;
use crate::record::verdict::{Ending, Verdict};

const ENDINGS: [(Ending, &str); 5] = [
    (Ending::Played, "played"),
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time"),
    (Ending::Forfeit, "forfeit"),
    (Ending::Agreement, "agreement"),
];

/// Reads `B+4`, `W+R`, `B+`, `0` or `Draw`, and PGN's spellings, which some sites use here too.
pub(crate) fn parse_result(text: &str) -> Option<Verdict> {
    let text = text.trim().to_ascii_uppercase();
    let (winner, by) = match text.split_once('+') {
        Some(("B" | "BLACK", by)) => (Color::Black, by),
        Some(("W" | "WHITE", by)) => (Color::White, by),
        _ if matches!(&*text, "0" | "DRAW" | "JIGO") => return Some(Verdict::black_lead(0.0)),
        _ => return pgn::result::parse_result(&text),
    };
    let ending = match by.chars().next() {
        Some('R') => Ending::Resignation,
        Some('T') => Ending::Time,
        Some('F') => Ending::Forfeit,
        _ => Ending::Played,
    };
    Some(Verdict { margin: finite_number(by).map(f64::abs), ..Verdict::win(winner, ending) })
}

pub(super) fn format_result(verdict: Verdict) -> String {
    let Some(winner) = verdict.winner else { return "0".into() };
    let by = match (verdict.ending, verdict.margin) {
        (Ending::Resignation, _) => "R".into(),
        (Ending::Time, _) => "T".into(),
        (Ending::Forfeit, _) => "F".into(),
        (_, margin) => margin.map_or(String::new(), |margin| margin.to_string()),
    };
    format!("{}+{by}", if winner == Color::Black { 'B' } else { 'W' })
}

/// Reads `black:64:resignation`, `white::time` or `draw:0:agreement`.
pub(super) fn parse_whole(text: &str) -> Option<Verdict> {
    let [winner, margin, ending] = text.split(':').collect::<Vec<_>>()[..] else { return None };
    Some(Verdict {
        winner: if winner == "draw" { None } else { Some(winner.parse().ok()?) },
        margin: if margin.is_empty() { None } else { Some(finite_number(margin)?) },
        ending: ENDINGS.iter().find(|(_, name)| *name == ending)?.0,
    })
}

pub(super) fn format_whole(verdict: Verdict) -> String {
    let winner = verdict.winner.map_or("draw".into(), |color| color.to_string());
    let margin = verdict.margin.map_or(String::new(), |margin| margin.to_string());
    format!("{winner}:{margin}:{}", ENDINGS[verdict.ending as usize].1)
}

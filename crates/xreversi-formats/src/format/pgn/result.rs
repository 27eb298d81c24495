//! PGN's spelling of a result.

use xreversi_core::Color;

use crate::record::verdict::{Ending, Verdict};

/// Reads `34-30`, `1-0` or `1/2-1/2`, black's figure first.
pub(crate) fn parse_result(text: &str) -> Option<Verdict> {
    let (black, white) = text.split_once(['-', '\u{2013}'])?;
    Some(match (black.trim(), white.trim()) {
        ("1", "0") => Verdict::win(Color::Black, Ending::Played),
        ("0", "1") => Verdict::win(Color::White, Ending::Played),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Verdict::black_lead(0.0),
        (black, white) => Verdict::black_lead(
            f64::from(black.parse::<u16>().ok()?) - f64::from(white.parse::<u16>().ok()?),
        ),
    })
}

/// The two scores if the margin splits the 64 squares, and otherwise just the winner.
pub(super) fn format_result(verdict: Verdict) -> String {
    let margin = verdict.margin.filter(|margin| margin % 2.0 == 0.0 && *margin <= 64.0);
    let (most, least) =
        margin.map_or((1.0, 0.0), |margin| (32.0 + margin / 2.0, 32.0 - margin / 2.0));
    match verdict.winner {
        Some(Color::Black) => format!("{most}-{least}"),
        Some(Color::White) => format!("{least}-{most}"),
        None => "32-32".into(),
    }
}

/// What the `Termination` tag calls each ending that is not on the board.
pub(super) const TERMINATIONS: [(Ending, &str); 4] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time forfeit"),
    (Ending::Forfeit, "rules infraction"),
    (Ending::Agreement, "adjudication"),
];

/// Whether a result has two scores that do not split the board, and so says more than its margin.
pub(super) fn has_own_scores(text: &str) -> bool {
    let score = |text: &str| text.trim().parse::<u32>().ok();
    let total =
        text.split_once(['-', '\u{2013}']).and_then(|(a, b)| score(a)?.checked_add(score(b)?));
    total.is_some_and(|total| total != 1 && total != 64)
}

//! Scores and times.

use std::time::Duration;

use xreversi_ai::{Choice, Measure};

/// A rating as the player gave it, in at most `width` characters if that can be done.
pub fn rating_text(choice: &Choice, width: usize) -> Option<String> {
    let score = choice.score()? + 0.0;
    if choice.measure() == Measure::WinChance {
        let percent = format!("{:.0}", 100.0 * score);
        return [format!("{percent}%"), percent].into_iter().find(|form| form.len() <= width);
    }
    let places = usize::from(choice.measure() == Measure::Discs && !choice.is_exact());
    let proven = if choice.is_exact() { "=" } else { "" };
    // Adding zero turns -0 into 0.
    let (fine, whole) = ((score * 10.0).round() / 10.0 + 0.0, score.round() + 0.0);
    let fine = if places == 0 { whole } else { fine };
    let forms = [format!("{proven}{fine:+.places$}"), format!("{whole:+}"), format!("{whole}")];
    forms.into_iter().find(|form| form.len() <= width)
}

/// `4:59` or `1:00:00`. It shows `0:00` only when the time is all gone.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

#[cfg(test)]
#[test]
fn a_chance_of_winning_is_a_percentage() {
    let choice = Choice::new(xreversi_core::Move::Pass).with_score(0.618);
    let choice = choice.with_measure(Measure::WinChance);
    let ratings = [3, 2, 1].map(|width| rating_text(&choice, width));
    assert_eq!(ratings, [Some("62%".into()), Some("62".into()), None]);
}

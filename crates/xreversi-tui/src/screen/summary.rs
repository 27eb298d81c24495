//! Drawing the summary of a review.

use ratatui::layout::Rect;
use xreversi_ai::Phase;
use xreversi_core::Color;
use xreversi_session::StudyAction;

use super::study::take_rows;
use super::{Canvas, Screen};

impl Screen {
    /// At the top of `area`: the discs lost by each side and phase, and the key moments.
    pub(super) fn draw_summary(&self, canvas: &mut Canvas, area: &mut Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let Some(summary) = session.summary() else { return };
        let (label, indent) = if area.width >= 25 { ("Discs lost", 10) } else { ("", 1) };
        let row =
            |first: &str, [a, b, c]: [String; 3]| format!("{first:<indent$}{a:>5}{b:>5}{c:>5}");
        let phases = ["Open", "Mid", "End"].map(String::from);
        canvas.clipped(take_rows(area, 1), &row(label, phases), theme.faint());
        for color in Color::ALL {
            let losses = Phase::ALL.map(|phase| format!("{:.0}", summary.loss(color, phase)));
            canvas.clipped(take_rows(area, 1), &row(theme.sign(color), losses), theme.side(color));
        }
        for (before, mistake) in session.key_moments() {
            let (row, marks) =
                (take_rows(area, 1), if mistake.is_turning_point() { "??" } else { "?" });
            let name = format!("{}{marks}", mistake.played());
            let text = format!("{:>3} {name:<5} -{:.0}", mistake.ply(), mistake.loss());
            canvas.clipped(row, &text, theme.warning());
            canvas.targets.push((row, StudyAction::Show(before).into()));
        }
        let legend =
            if area.width >= 25 { "? mistake  ?? turning point" } else { "? bad ?? decided" };
        canvas.clipped(take_rows(area, 1), legend, theme.faint());
        take_rows(area, 1);
    }
}

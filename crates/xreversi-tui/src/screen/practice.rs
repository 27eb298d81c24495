//! Drawing the panels of the editor and of a drill.

use ratatui::layout::Rect;
use xreversi_core::Color;
use xreversi_session::{Drill, PracticeAction};

use super::study::take_rows;
use super::{Canvas, Screen};
use crate::words::wrap;

impl Screen {
    pub(super) fn draw_editor(&self, canvas: &mut Canvas, area: Rect) {
        let words = self.host.vocabulary();
        for (row, color) in area.rows().zip(Color::ALL) {
            canvas.targets.push((row, PracticeAction::Turn(color).into()));
        }
        let (title, state) = self.host.narrator().editor();
        let [first, second] = Color::ALL.map(|color| words.color(color).to_string().to_lowercase());
        let advice = format!("A click or Space turns a square {first}, {second}, then empty.");
        self.draw_practice(canvas, area, [title.to_string(), state.to_string(), advice]);
    }

    pub(super) fn draw_drill(&self, canvas: &mut Canvas, drill: &Drill, area: Rect) {
        let narrator = self.host.narrator();
        let parts = [
            Some(narrator.drill_title(drill)),
            narrator.drill_task(drill),
            narrator.drill_standing(drill),
        ];
        self.draw_practice(
            canvas,
            area,
            parts.map(|it| it.map(|it| it.to_string()).unwrap_or_default()),
        );
    }

    /// The two sides, then a title and two paragraphs.
    fn draw_practice(&self, canvas: &mut Canvas, mut area: Rect, paragraphs: [String; 3]) {
        let theme = canvas.theme;
        for color in Color::ALL {
            self.draw_side(
                canvas,
                take_rows(&mut area, 1),
                color,
                &self.host.vocabulary().color(color).to_string(),
            );
        }
        for (text, style) in paragraphs.iter().zip([theme.strong(), theme.page(), theme.faint()]) {
            take_rows(&mut area, 1);
            let lines = wrap(text, area.width.into());
            for (row, line) in take_rows(&mut area, lines.len() as u16).rows().zip(lines) {
                canvas.clipped(row, &line, style);
            }
        }
    }
}

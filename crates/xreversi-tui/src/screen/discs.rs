//! Drawing a disc at any size, and turning it over.

use std::time::Duration;

use ratatui::layout::Rect;
use xreversi_core::Color;

use super::Canvas;

/// The flips spread from the new disc, one square at a time, and all are done within this.
pub(super) const FLIPPING: Duration = Duration::from_millis(400);
const TURN: Duration = Duration::from_millis(180);

/// For a disc this many squares from the new one: whether it shows its new colour yet, and how
/// wide it looks, from 0 to 1.
pub(super) fn turning(since_move: Duration, distance: usize) -> (bool, f32) {
    let wait = (Duration::from_millis(45) * distance as u32).min(FLIPPING - TURN);
    let turned = since_move.saturating_sub(wait).div_duration_f32(TURN).min(1.0);
    (turned >= 0.5, (turned * std::f32::consts::PI).cos().abs())
}

impl Canvas<'_> {
    /// A disc that fills `cell` but for a margin, narrowed to `breadth`.
    pub(super) fn disc(&mut self, cell: Rect, color: Color, breadth: f32, paper: u8) {
        let ink = self.theme.disc(color);
        let (style, inverse) = (self.theme.paint(ink, paper), self.theme.paint(paper, ink));
        if cell.height == 1 {
            let sign = if breadth < 0.5 { "│" } else { self.theme.sign(color) };
            return self.centered(cell, sign, style.bold());
        }
        // Solid for one side and shaded for the other, where colour does not tell them apart.
        let solid = ["█", "░"][color as usize];
        // Across, the edge runs down the middle of a column. Characters are about twice as high.
        let across = f32::from(cell.height - u16::from(cell.height >= 5));
        let (across, down) = (across * breadth.max(0.3), across * 0.46);
        for point in cell.positions() {
            let x = f32::from(point.x - cell.x) - f32::from(cell.width - 1) / 2.0;
            let y = f32::from(point.y - cell.y) - f32::from(cell.height - 1) / 2.0;
            // How much of this row the disc covers, in the left and the right half of the column.
            let reach = |x: f32| down * (1.0 - (x / across).powi(2)).max(0.0).sqrt();
            let reaches = [reach(x - 0.25), reach(x + 0.25)];
            let [left, right] = reaches.map(|reach| (reach - y.abs() + 0.5).clamp(0.0, 1.0));
            // The smallest disc sits a little low, to have a whole character for its shading.
            let lowered = usize::from(cell.height == 2 && y > 0.0);
            let eighths = (((left + right) * 4.0).round() as usize + lowered).min(8);

            let (glyph, style) = match eighths {
                _ if reaches == [0.0; 2] => (" ", style),
                _ if reaches.contains(&0.0) => (half_column(x < 0.0, y, left.max(right)), style),
                0 => (" ", style),
                _ if eighths == 8 || y == 0.0 => (solid, self.theme.paint(ink, ink)),
                _ if !self.theme.has_color => (if eighths < 3 { " " } else { solid }, style),
                // There are blocks only for the lower part of a character, so below the middle
                // it is the square that is drawn, on the disc.
                _ if y > 0.0 => (LOWER[8 - eighths], inverse),
                _ => (LOWER[eighths], style),
            };
            self.text(point.x, point.y, glyph, style);
        }
    }

    /// A small mark in the very middle of `cell`.
    pub(super) fn dot(&mut self, cell: Rect, ink: u8, paper: u8) {
        let row = |y| Rect { y, height: 1, ..cell };
        let middle = cell.y + (cell.height - 1) / 2;
        if !self.theme.has_color {
            self.centered(row(middle), "+", self.theme.strong());
        } else if cell.height % 2 == 1 {
            self.centered(
                row(middle),
                if cell.height == 1 { "+" } else { "■" },
                self.theme.paint(ink, paper).bold(),
            );
        } else {
            self.centered(row(middle), LOWER[2], self.theme.paint(ink, paper));
            self.centered(row(middle + 1), LOWER[6], self.theme.paint(paper, ink));
        }
    }
}

const LOWER: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];

/// The edge of a disc that reaches only half way across a column.
fn half_column(is_left_edge: bool, y: f32, covered: f32) -> &'static str {
    let glyphs = match covered {
        ..0.25 => [" ", " "],
        0.75.. => ["▌", "▐"],
        _ if y == 0.0 => ["▌", "▐"],
        _ if y < 0.0 => ["▖", "▗"],
        _ => ["▘", "▝"],
    };
    glyphs[usize::from(is_left_edge)]
}

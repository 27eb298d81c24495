//! Drawing black's lead through the game.

use ratatui::layout::Rect;
use xreversi_core::Color;
use xreversi_session::StudyAction;

use super::{Canvas, Screen};

/// By the eighths of a character that a bar fills. There are few blocks that hang from the top.
const ABOVE: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const BELOW: [&str; 9] = [" ", "▔", "▔", "▀", "▀", "▀", "▀", "█", "█"];

impl Screen {
    /// Black's bars rise from the middle, and white's hang from it. A click goes to that move.
    pub(super) fn draw_graph(&self, canvas: &mut Canvas, area: Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let (leads, moves) = (session.leads(), session.game().moves().len());
        let (width, half) = (usize::from(area.width), area.height / 2);
        if leads.len() < moves {
            canvas.centered(Rect { y: area.y + half - 1, ..area }, "reviewing...", theme.faint());
        }
        if leads.len() < moves || moves == 0 {
            return;
        }
        // A rout at the end must not flatten the rest.
        let most = leads.iter().fold(8.0, |most, lead| lead.abs().max(most));
        let range = most.min(session.game().size().squares() as f64 / 2.0);
        let here = session.shown().moves.min(session.moves_shared_with_game());
        let move_at = |column: usize| ((column + 1) * moves).div_ceil(width);
        let cursor = (0..width).find(|&column| move_at(column) >= here);

        canvas.text(area.x + 2, area.y, &format!("+{range:.0}"), theme.faint());
        for (column, x) in (area.left()..area.right()).enumerate() {
            let is_cursor = cursor == Some(column);
            let lead = leads[if is_cursor { here.max(1) } else { move_at(column) } - 1];
            let eighths = (lead.abs() / range * f64::from(8 * half)).ceil().max(1.0) as u16;
            let color = if lead >= 0.0 { Color::Black } else { Color::White };
            for step in 0..half {
                let filled = usize::from(eighths.saturating_sub(8 * step).min(8));
                let above = (area.y + half - 1 - step, ABOVE, Color::Black);
                for (y, glyphs, side) in [above, (area.y + half + step, BELOW, Color::White)] {
                    let glyph = glyphs[if side == color { filled } else { 0 }];
                    let glyph = if is_cursor && glyph == " " { "│" } else { glyph };
                    let style = if is_cursor { theme.warning() } else { theme.side(side) };
                    canvas.text(x, y, glyph.trim(), style);
                }
            }
            let bar = Rect { x, width: 1, ..area };
            canvas.targets.push((bar, StudyAction::ShowInGame(move_at(column)).into()));
        }
    }
}

//! Drawing the list of moves.

use ratatui::layout::Rect;
use xreversi_core::Move;
use xreversi_session::{Mode, StudyAction};

use super::{Canvas, Screen};

impl Screen {
    /// Two moves a row, scrolled to the one on show. A mistake has a `?`, and one that turned the
    /// game `??`. In a study, `+` is before a move that has alternatives.
    pub(super) fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let (here, skipped) = (session.shown().moves, session.line().start().to_move() as usize);
        let row_of = |number: usize| (number.max(1) - 1 + skipped) / 2;
        let (height, rows) = (usize::from(area.height), row_of(session.line().moves().len()) + 1);
        let first_row = row_of(here).saturating_sub(height / 2).min(rows.saturating_sub(height));
        let width = ((area.width - 4) / 2).min(9);
        let mut placed = 0;
        for (number, (m, review)) in (1..).zip(session.reviewed_moves()) {
            placed += usize::from(m != Move::Pass);
            let Some(row) = row_of(number).checked_sub(first_row).filter(|&row| row < height)
            else {
                continue;
            };
            let (y, side) = (area.y + row as u16, (number - 1 + skipped) % 2);
            if side == 0 || number == 1 {
                canvas.text(
                    area.x,
                    y,
                    &format!("{:>3}", placed + usize::from(m == Move::Pass)),
                    theme.faint(),
                );
            }
            let marks = review.map_or(0, |review| {
                usize::from(review.is_mistake()) + usize::from(review.is_turning_point())
            });
            let line = &session.line().moves()[..number];
            let studied = session.study().and_then(|_| session.record().find(line));
            let style = match () {
                _ if number == here && session.mode() != Mode::Game => theme.selected(),
                _ if marks > 0 => theme.warning(),
                _ if studied.is_some_and(|node| !node.is_on_main_line()) => theme.comment(),
                _ if number == here => theme.strong(),
                _ => theme.page(),
            };
            let is_fork =
                studied.and_then(|node| node.parent()).is_some_and(|it| it.children().count() > 1);
            let text = format!(
                "{}{:<5}",
                if is_fork { '+' } else { ' ' },
                format!("{m}{}", "?".repeat(marks))
            );
            canvas.button(
                area.x + 4 + side as u16 * width,
                y,
                &text,
                style,
                StudyAction::Show(number).into(),
            );
        }
    }
}

//! What both lists of games have: a search, a selected row, and a row of buttons.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Style;
use xreversi_formats::printable;

use super::Canvas;
use super::commands::Command;
use super::study::take_rows;

/// How far Page Up and Page Down go.
const PAGE: isize = 15;

#[derive(Default)]
pub(super) struct Picker {
    pub(super) query: String,
    /// The numbers of the games that were found.
    pub(super) found: Vec<usize>,
    selected: usize,
    /// What has just been done.
    pub(super) note: String,
}

/// A game as a row: what a click on it does, and the text and the width of each column.
pub(super) struct Row {
    pub(super) command: Command,
    pub(super) columns: Vec<(String, u16)>,
    pub(super) is_faint: bool,
}

impl Picker {
    pub(super) fn show(&mut self, found: Vec<usize>) {
        (self.found, self.selected) = (found, 0);
    }

    pub(super) fn selected(&self) -> Option<usize> {
        self.found.get(self.selected).copied()
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.query.extend(printable(text).chars().take(200));
    }

    pub(super) fn scroll(&mut self, by: isize) {
        let last = self.found.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(by).min(last);
    }

    /// Says whether the query has changed.
    pub(super) fn key(&mut self, code: KeyCode) -> bool {
        match code {
            KeyCode::Char(c) => self.type_text(&c.to_string()),
            KeyCode::Backspace => drop(self.query.pop()),
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down => self.scroll(1),
            KeyCode::PageUp => self.scroll(-PAGE),
            KeyCode::PageDown => self.scroll(PAGE),
            KeyCode::Home => self.scroll(isize::MIN),
            KeyCode::End => self.scroll(isize::MAX),
            _ => {}
        }
        matches!(code, KeyCode::Char(_) | KeyCode::Backspace)
    }

    /// `row_of` is given a game's number and the width. Returns where the person is typing.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        window: Rect,
        [title, label]: [&str; 2],
        buttons: Vec<(&str, Command)>,
        row_of: impl Fn(usize, u16) -> Option<Row>,
    ) -> Point {
        let (theme, width) = (canvas.theme, window.width.min(120));
        let frame = Rect::new((window.width - width) / 2, 1, width, window.height - 1);
        let mut inner = canvas.frame(frame, title);
        canvas.targets.push((frame, Command::Nothing));

        let field = take_rows(&mut inner, 1);
        let x = canvas.text(field.x, field.y, label, theme.key());
        let rest = Rect { x, width: field.right().saturating_sub(x), ..field };
        let caret = Point::new(canvas.clipped(rest, &self.query, theme.raised()), field.y);
        canvas.clipped(take_rows(&mut inner, 1), &self.note, theme.unavailable());

        inner.height -= 1;
        let mut x = canvas.text(inner.x, inner.bottom(), "Return opens", theme.unavailable());
        for (text, command) in buttons.into_iter().chain([("Esc Close", Command::Close)]) {
            x = canvas.button(x + 2, inner.bottom(), text, theme.key(), command);
        }

        let rows = usize::from(inner.height);
        let first =
            self.selected.saturating_sub(rows / 2).min(self.found.len().saturating_sub(rows));
        for (area, (at, &number)) in inner.rows().zip(self.found.iter().enumerate().skip(first)) {
            let Some(row) = row_of(number, area.width) else { break };
            let style = match (at == self.selected, row.is_faint) {
                (true, _) => theme.selected(),
                (false, true) => theme.unavailable(),
                (false, false) => theme.raised(),
            };
            draw_row(canvas, area, row, style);
        }
        caret
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, row: Row, style: Style) {
    canvas.fill(area, style);
    let mut x = area.x;
    for (text, width) in row.columns {
        let width = width.min(area.right() - x);
        canvas.clipped(Rect { x, width, ..area }, &text, style);
        x = (x + width + 1).min(area.right());
    }
    canvas.targets.push((area, row.command));
}

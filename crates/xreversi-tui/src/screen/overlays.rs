//! Drawing the menus, the dialogs and the prompts.

use ratatui::layout::{Position as Point, Rect};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Widget};
use xreversi_formats::printable;
use xreversi_session::endgame_lengths;

use super::commands::{Command, MENUS, Prompt, is_chosen, menu};
use super::{Canvas, Overlay, Screen, ascii};
use crate::words::wrap;

const DIALOG_WIDTH: u16 = 56;

impl Screen {
    /// Returns where the person is typing, if anywhere.
    pub(super) fn draw_overlays(&self, canvas: &mut Canvas, area: Rect) -> Option<Point> {
        if self.overlay.is_some() {
            canvas.targets = vec![(area, Command::Close)];
        }
        let titles = self.draw_menu_bar(canvas, area);
        if let Some(dialog) = self.host.dialog() {
            let answers =
                dialog.answers.iter().enumerate().map(|(i, &answer)| (answer, Command::Answer(i)));
            canvas.dialog(area, &dialog.title, &dialog.text, 0, answers.collect(), self.answer);
            return None;
        }
        match self.overlay.as_ref()? {
            &Overlay::Menu { menu, item } => self.draw_menu(canvas, area, titles[menu], menu, item),
            Overlay::Help => self.draw_help(canvas, area),
            Overlay::List(list) => return Some(list.draw(canvas, area, &self.host)),
            Overlay::Prompt(prompt, typed) => {
                return Some(self.draw_prompt(canvas, area, *prompt, typed));
            }
        }
        None
    }

    /// Returns the column of each title.
    fn draw_menu_bar(&self, canvas: &mut Canvas, area: Rect) -> Vec<u16> {
        let (theme, mut x) = (canvas.theme, 0);
        canvas.fill(Rect { height: 1, ..area }, theme.raised());
        if area.width >= 86 {
            canvas.text(area.width - 9, 0, "XReversi", theme.key());
        }
        let roomy: usize = MENUS.iter().map(|(title, _)| title.len() + 2).sum();
        let gap = if roomy <= area.width.into() { " " } else { "" };
        let draw = |(number, (title, letter)): (usize, (&str, char))| {
            let is_open =
                matches!(self.overlay, Some(Overlay::Menu { menu, .. }) if menu == number);
            let (style, start) = (if is_open { theme.selected() } else { theme.raised() }, x);
            let command = if is_open { Command::Close } else { Command::Menu(number) };
            x = canvas.button(x, 0, &format!(" {title}{gap}"), style, command);
            let at = title.to_lowercase().find(letter).unwrap_or(0);
            canvas.text(start + 1 + at as u16, 0, &title[at..=at], style.underlined());
            start
        };
        MENUS.into_iter().enumerate().map(draw).collect()
    }

    fn draw_menu(&self, canvas: &mut Canvas, area: Rect, x: u16, number: usize, selected: usize) {
        let (theme, items) = (canvas.theme, menu(&self.host, number));
        let longest = items.iter().map(|item| item.label.len() + item.key.len()).max().unwrap_or(0);
        let width = longest as u16 + 9;
        let frame = Rect::new(x.min(area.width - width), 1, width, items.len() as u16 + 2);
        let inner = canvas.frame(frame, "");
        canvas.targets.push((frame, Command::Nothing));
        for ((y, i), item) in (inner.y..).zip(0..).zip(items) {
            let is_enabled = self.is_enabled(&item.command);
            let style = match (is_enabled, i == selected) {
                (true, true) => theme.selected(),
                (true, false) => theme.raised(),
                (false, true) => theme.unavailable().reversed(),
                (false, false) => theme.unavailable(),
            };
            let check = if is_chosen(self.session(), &item.command) { "✓" } else { " " };
            let room = usize::from(inner.width) - 2 - item.label.len();
            let line = format!(" {check} {}{:>room$} ", item.label, item.key);
            canvas.button(
                inner.x - 1,
                y,
                &line,
                style,
                if is_enabled { item.command } else { Command::Nothing },
            );
        }
    }

    fn draw_prompt(&self, canvas: &mut Canvas, area: Rect, prompt: Prompt, typed: &str) -> Point {
        let (title, text) = match prompt {
            Prompt::Save => ("Save as", "The file's name. It is SGF, which keeps variations and comments too, unless it ends in .ggf, .pgn, .obf or .txt.".into()),
            Prompt::Backup => ("Back up my games", "The name of one SGF file for all of them. Opening it restores them, here or in the browser.".into()),
            Prompt::Open => ("Open", "The name of an SGF, GGF, PGN, WTHOR, OBF or text file. Tab completes it.".into()),
            Prompt::Paste => ("Paste a game", "Paste or type moves, like f5d6c3, a position, or a whole record.".into()),
            Prompt::Clock => ("Clocks", "Each side's minutes for the game, and any seconds that a move adds, like 10 or 3+2. Or off.".into()),
            Prompt::Comment => return self.draw_comment_prompt(canvas, area, typed),
            Prompt::Endgame => {
                let (least, most) = endgame_lengths(self.session().game().size()).into_inner();
                ("Drill an endgame", format!("With how many empty squares, from {least} to {most}?"))
            }
            Prompt::Name(color) => ("Name", format!("The name of the person who plays {}, for the record of this game and of later ones.", self.host.vocabulary().color(color))),
            Prompt::Margin(color) => ("Handicap", format!("By how many discs must {} win?", self.host.vocabulary().color(color))),
        };
        let answers = vec![("OK", Command::Submit), ("Cancel", Command::Cancel)];
        let field = canvas.dialog(area, title, &text, 2, answers, 0);
        let hidden = typed.chars().count().saturating_sub(usize::from(field.width) - 1);
        let end: String =
            typed.chars().skip(hidden).map(|c| if c.is_control() { ' ' } else { c }).collect();
        canvas.fill(field, canvas.theme.strong().underlined());
        Point::new(canvas.clipped(field, &end, canvas.theme.strong()), field.y)
    }

    /// Draws as much of the comment's end as fits.
    fn draw_comment_prompt(&self, canvas: &mut Canvas, area: Rect, typed: &str) -> Point {
        // The last character stands for the caret, so that a space before it counts.
        let lines = wrap(&format!("{}_", printable(typed)), usize::from(DIALOG_WIDTH) - 4);
        let rows = lines.len().clamp(3, usize::from(area.height) - 7);
        let answers = vec![("OK", Command::Submit), ("Cancel", Command::Cancel)];
        let last = canvas.dialog(area, "Comment", "", rows as u16, answers, 0);
        let field = Rect { y: last.bottom() - rows as u16, height: rows as u16, ..last };
        canvas.fill(field, canvas.theme.page());
        let mut caret = Point::new(field.x, field.y);
        for (row, line) in field.rows().zip(&lines[lines.len().saturating_sub(rows)..]) {
            caret =
                Point::new(canvas.clipped(row, line, canvas.theme.page()).saturating_sub(1), row.y);
        }
        caret
    }
}

pub(super) fn centered(area: Rect, width: u16, height: u16) -> Rect {
    Rect::new((area.width - width) / 2, area.height.saturating_sub(height) / 2, width, height)
        .intersection(area)
}

impl Canvas<'_> {
    /// An empty box. Returns the room inside it.
    pub(super) fn frame(&mut self, area: Rect, title: &str) -> Rect {
        self.fill(area, self.theme.raised());
        let border = if self.theme.has_unicode { border::ROUNDED } else { ascii::BORDER };
        Block::bordered().border_set(border).render(area, self.buffer);
        if !title.is_empty() {
            self.centered(area, &format!(" {title} "), self.theme.key());
        }
        Rect::new(area.x + 2, area.y + 1, area.width - 4, area.height - 2)
    }

    /// A box with text, `spare` rows and buttons. Returns the last of those rows.
    fn dialog(
        &mut self,
        area: Rect,
        title: &str,
        text: &str,
        spare: u16,
        answers: Vec<(&str, Command)>,
        selected: usize,
    ) -> Rect {
        let mut lines = wrap(text, usize::from(DIALOG_WIDTH) - 4);
        lines.truncate(usize::from(area.height - spare) - 6);
        let inner = self.frame(centered(area, DIALOG_WIDTH, lines.len() as u16 + spare + 5), title);
        self.targets = vec![(area, Command::Nothing)];
        for (y, line) in (inner.y + 1..).zip(&lines) {
            self.text(inner.x, y, line, self.theme.raised());
        }
        let width: usize = answers.iter().map(|(label, _)| label.len() + 6).sum();
        let mut x = inner.x + (inner.width + 2 - width as u16) / 2;
        for (i, (label, command)) in answers.into_iter().enumerate() {
            let style = if i == selected { self.theme.selected() } else { self.theme.raised() };
            x = self.button(x, inner.bottom() - 1, &format!("[ {label} ]"), style, command) + 2;
        }
        Rect { y: inner.bottom() - 3, height: 1, ..inner }
    }
}

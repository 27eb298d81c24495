//! The list of a file's games, which narrows as the person types.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Point, Rect};
use xreversi_formats::printable;
use xreversi_session::{Session, Study, StudyAction};

use super::Canvas;
use super::commands::Command;
use super::study::take_rows;

/// How far Page Up and Page Down go.
const PAGE: isize = 15;

pub(super) struct GameList {
    query: String,
    /// Whether it has only the games that reach the position being studied.
    is_of_position: bool,
    /// The numbers of the games that it has.
    found: Vec<usize>,
    selected: usize,
}

impl GameList {
    pub(super) fn new(session: &Session, is_of_position: bool) -> Self {
        let mut list =
            Self { query: String::new(), is_of_position, found: Vec::new(), selected: 0 };
        list.search(session);
        list
    }

    fn search(&mut self, session: &Session) {
        let explorer = session.study().and_then(Study::explorer).filter(|_| self.is_of_position);
        self.is_of_position = explorer.is_some();
        self.found = session.collection().map_or(Vec::new(), |it| it.find(&self.query, explorer));
        self.selected = 0;
    }

    pub(super) fn type_text(&mut self, session: &Session, text: &str) {
        self.query.extend(printable(text).chars().take(200));
        self.search(session);
    }

    pub(super) fn scroll(&mut self, by: isize) {
        let last = self.found.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(by).min(last);
    }

    pub(super) fn key(&mut self, session: &Session, code: KeyCode) -> Option<Command> {
        match code {
            KeyCode::Enter => {
                return Some(StudyAction::OpenGame(*self.found.get(self.selected)?).into());
            }
            KeyCode::Char(c) => self.type_text(session, &c.to_string()),
            KeyCode::Backspace => {
                self.query.pop();
                self.search(session);
            }
            KeyCode::Tab => {
                self.is_of_position = !self.is_of_position;
                self.search(session);
            }
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down => self.scroll(1),
            KeyCode::PageUp => self.scroll(-PAGE),
            KeyCode::PageDown => self.scroll(PAGE),
            KeyCode::Home => self.scroll(isize::MIN),
            KeyCode::End => self.scroll(isize::MAX),
            _ => {}
        }
        None
    }

    /// Returns where the person is typing.
    pub(super) fn draw(&self, canvas: &mut Canvas, window: Rect, session: &Session) -> Point {
        let (theme, width) = (canvas.theme, window.width.min(120));
        let frame = Rect::new((window.width - width) / 2, 1, width, window.height - 1);
        let all = session.collection().map_or(0, |games| games.summaries().len());
        let which = if self.is_of_position { " reach this position" } else { "" };
        let mut inner = canvas.frame(frame, &format!("{} of {all} games{which}", self.found.len()));
        canvas.targets.push((frame, Command::Nothing));

        let field = take_rows(&mut inner, 2);
        let x = canvas.text(field.x, field.y, "Player, event or year: ", theme.key());
        let rest = Rect { x, width: field.right() - x, height: 1, ..field };
        let caret = Point::new(canvas.clipped(rest, &self.query, theme.raised()), field.y);

        inner.height -= 1;
        let mut x = canvas.text(inner.x, inner.bottom(), "Return opens   ", theme.unavailable());
        if session.study().is_some() {
            let text =
                if self.is_of_position { "Tab All games   " } else { "Tab This position   " };
            x = canvas.button(x, inner.bottom(), text, theme.key(), Command::ListKey(KeyCode::Tab));
        }
        canvas.button(x, inner.bottom(), "Esc Close", theme.key(), Command::Close);

        let rows = usize::from(inner.height);
        let first =
            self.selected.saturating_sub(rows / 2).min(self.found.len().saturating_sub(rows));
        for (row, (at, &index)) in inner.rows().zip(self.found.iter().enumerate().skip(first)) {
            let Some(summary) = session.collection().and_then(|it| it.summary(index)) else {
                break;
            };
            let style = if at == self.selected { theme.selected() } else { theme.raised() };
            canvas.fill(row, style);
            let name = (row.width - 24) / 3;
            let text =
                |text: &Option<String>| printable(text.as_deref().unwrap_or_default()).into();
            let columns = [
                (format!("{index:>6}"), 6),
                (text(&summary.black), name),
                (text(&summary.white), name),
                (summary.score(), 9),
                (summary.year.map(|year| year.to_string()).unwrap_or_default(), 4),
                (text(&summary.event), u16::MAX),
            ];
            let mut x = row.x;
            for (text, width) in columns {
                let width = width.min(row.right() - x);
                canvas.clipped(Rect { x, width, ..row }, &text, style);
                x = (x + width + 1).min(row.right());
            }
            canvas.targets.push((row, StudyAction::OpenGame(index).into()));
        }
        caret
    }
}

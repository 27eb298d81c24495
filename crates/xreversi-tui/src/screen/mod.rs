//! The full-screen game: drawing a [`Session`], and turning keys and clicks into its actions.

mod ascii;
mod board;
mod commands;
mod discs;
mod game_list;
mod graph;
mod help;
mod input;
mod keys;
mod layout;
mod moves;
mod overlays;
mod panel;
mod paths;
mod picker;
mod practice;
mod status;
mod study;
mod summary;
#[cfg(test)]
mod tests;
mod theme;

use std::time::Duration;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Style;
use xreversi_core::Square;
use xreversi_session::{Mode, Session};

use crate::host::{Host, List};
use crate::words::wrap;
use commands::{Command, Prompt};
use game_list::GameList;
use layout::Layout;
use study::Tab;
pub(crate) use theme::Abilities;
use theme::Theme;

/// How often a flip is drawn anew.
const FRAME: Duration = Duration::from_millis(25);

pub(crate) struct Screen {
    pub(crate) host: Host,
    abilities: Abilities,
    /// Hidden until the arrow keys are used.
    cursor: Option<Square>,
    /// The square whose flips are on show, and how many moves the game had then.
    preview: Option<(Square, usize)>,
    /// The move so far: a letter and digits, or the digit of a row.
    typed: String,
    overlay: Option<Overlay>,
    tab: Tab,
    /// The last search of each [`List`].
    searches: [String; 2],
    /// What the prompt held when it opened.
    old_text: String,
    /// The answer that Return gives to the dialog.
    answer: usize,
    /// What a click does where, as last drawn. Later ones lie on top.
    targets: Vec<(Rect, Command)>,
}

enum Overlay {
    Menu { menu: usize, item: usize },
    Prompt(Prompt, String),
    List(GameList),
    Help,
}

impl Screen {
    pub(crate) fn new(host: Host, abilities: Abilities) -> Self {
        Self {
            host,
            abilities,
            cursor: None,
            preview: None,
            typed: String::new(),
            overlay: None,
            tab: Tab::default(),
            searches: Default::default(),
            old_text: String::new(),
            answer: 0,
            targets: Vec::new(),
        }
    }

    fn session(&self) -> &Session {
        self.host.session()
    }

    fn open_list(&mut self, list: List, is_narrowed: bool) -> Option<()> {
        let unreadable = if list == List::MyGames { self.host.read_library()? } else { 0 };
        // The explorer has counted all the games that reach the position, whatever the last search.
        let query = if is_narrowed { "" } else { &self.searches[list as usize] };
        let mut list = GameList::new(&self.host, list, query, is_narrowed);
        if unreadable > 0 {
            list.picker.note =
                format!("Files not listed, being damaged or not ours: {unreadable}.");
        }
        self.overlay = Some(Overlay::List(list));
        Some(())
    }

    /// As [`Session::advance`], counting the animation too.
    pub(crate) fn advance(&mut self, now: Duration) -> Option<Duration> {
        if let Some(list) = self.host.new_list.take() {
            self.searches[list as usize].clear();
            self.open_list(list, false);
            if let (List::MyGames, Some(Overlay::List(list))) = (list, &mut self.overlay) {
                list.picker.note = self.host.message().into();
            }
        }
        let due = self.host.drive(|session| session.advance(now));
        let is_flipping = self.session().since_move().is_some_and(|since| since < discs::FLIPPING);
        due.into_iter().chain(is_flipping.then_some(now + FRAME)).min()
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame) {
        let (area, session) = (frame.area(), self.session());
        let theme = Theme::new(session.settings().palette, self.abilities);
        let mut canvas = Canvas { buffer: frame.buffer_mut(), theme, targets: Vec::new() };
        canvas.fill(area, theme.page());
        let mut caret = None;
        match Layout::new(area, session.line().size()) {
            Ok(layout) => {
                self.draw_board(&mut canvas, &layout);
                match (session.study(), session.drill()) {
                    (Some(study), _) => self.draw_study(&mut canvas, study, layout.tall_panel),
                    (_, Some(drill)) => self.draw_drill(&mut canvas, drill, layout.panel),
                    _ if session.mode() == Mode::Editor => {
                        self.draw_editor(&mut canvas, layout.panel)
                    }
                    _ => self.draw_panel(&mut canvas, layout.panel),
                }
                self.draw_status(&mut canvas, &layout);
                self.draw_buttons(&mut canvas, layout.buttons);
                self.draw_pass(&mut canvas, &layout);
            }
            Err((columns, rows)) => {
                let text = format!(
                    "{} needs a window of {columns} columns and {rows} rows. This one has {} and {}. \
                     Enlarge it, or press Ctrl-Q to leave.",
                    session.game().size(),
                    area.width,
                    area.height,
                );
                for (y, line) in (1..).zip(wrap(&text, area.width.into())) {
                    canvas.text(0, y, &line, theme.page());
                }
            }
        }
        // The menus and questions stay usable in a window that is too small only for the board.
        if Layout::fits_menus(area) {
            caret = self.draw_overlays(&mut canvas, area);
        }
        self.targets = canvas.targets;
        if let Some(caret) = caret {
            frame.set_cursor_position(caret);
        }
    }
}

/// The frame being drawn. Whatever falls outside it is left out.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    theme: Theme,
    targets: Vec<(Rect, Command)>,
}

impl Canvas<'_> {
    fn fill(&mut self, area: Rect, style: Style) {
        for point in area.intersection(self.buffer.area).positions() {
            self.buffer[point].reset();
            self.buffer[point].set_style(style);
        }
    }

    /// Returns the column after the text.
    fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        self.clipped(Rect::new(x, y, u16::MAX - x, 1), text, style)
    }

    fn clipped(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        if !self.buffer.area.contains(Point::new(area.x, area.y)) {
            return area.x;
        }
        let text = if self.theme.has_unicode { text } else { &ascii::spell(text) };
        self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style).0
    }

    fn centered(&mut self, area: Rect, text: &str, style: Style) {
        let gap = area.width.saturating_sub(text.chars().count() as u16) / 2;
        self.clipped(Rect { x: area.x + gap, width: area.width - gap, ..area }, text, style);
    }

    /// Text that can be clicked. Returns the column after it.
    fn button(&mut self, x: u16, y: u16, text: &str, style: Style, command: Command) -> u16 {
        let end = self.text(x, y, text, style);
        self.targets.push((Rect::new(x, y, end - x, 1), command));
        end
    }
}

//! A front end for tests, with no terminal and a made-up clock.

use std::path::Path;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use xreversi_ai::Limits;

use crate::TerminalGame;
use crate::host::store::Store;
use crate::screen::commands::Command;
use crate::screen::{Abilities, Screen};

pub(super) struct Rig {
    pub(super) screen: Screen,
    terminal: Terminal<TestBackend>,
    now: Duration,
}

impl Rig {
    pub(super) fn new(start: TerminalGame) -> Self {
        Self::with(start, Store::default())
    }

    pub(super) fn saving_in(folder: &Path, start: TerminalGame) -> Self {
        Self::with(start, Store::new(Some(folder.into())))
    }

    /// Without colour, so that the text shows all that there is to see.
    fn with(mut start: TerminalGame, store: Store) -> Self {
        // A short search keeps the reviews quick.
        start.runner = start.runner.advice_limits(Limits::none().with_nodes(2_000));
        let screen = Screen::new(start.into_host(store, None), Abilities::of("xterm", false));
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut rig = Self { screen, terminal, now: Duration::ZERO };
        rig.wait(0);
        rig
    }

    /// Lets this many milliseconds pass. Jobs take no time. Returns whether anything is still due.
    pub(super) fn wait(&mut self, milliseconds: u64) -> bool {
        let end = self.now + Duration::from_millis(milliseconds);
        let is_busy = loop {
            let due = self.screen.advance(self.now);
            match (self.screen.host.take_job(), due) {
                (Some(job), _) => {
                    job.run(|report| self.screen.host.drive(|session| session.report(report)))
                }
                (None, Some(due)) if due <= end => self.now = due,
                _ => break due.is_some(),
            }
        };
        self.now = end;
        self.screen.host.drive(|session| session.set_time(end));
        self.terminal.draw(|frame| self.screen.draw(frame)).unwrap();
        is_busy
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Self {
        assert!(self.screen.handle(event).is_continue());
        self.wait(0);
        self
    }

    pub(super) fn press(&mut self, key: impl Into<KeyEvent>) -> &mut Self {
        self.send(Event::Key(key.into()))
    }

    pub(super) fn keys(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.press(if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) });
        }
        self
    }

    pub(super) fn control(&mut self, letter: char) -> &mut Self {
        self.press(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))
    }

    fn mouse(&mut self, button: MouseButton, column: u16, row: u16) -> &mut Self {
        let (kind, modifiers) = (MouseEventKind::Down(button), KeyModifiers::NONE);
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers }))
    }

    pub(super) fn point(&mut self, button: MouseButton, square: &str) -> &mut Self {
        self.aim(button, &Command::Square(square.parse().unwrap()))
    }

    /// Clicks where the screen has this command.
    pub(super) fn aim(&mut self, button: MouseButton, target: &Command) -> &mut Self {
        let area = self.screen.targets.iter().find(|(_, command)| command == target).unwrap().0;
        self.mouse(button, area.right() - 1, area.bottom() - 1)
    }

    /// Clicks each of these words where it first is on the screen.
    #[track_caller]
    pub(super) fn click(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let text = self.text();
            let at = |(row, line): (u16, &str)| {
                Some((line[..line.find(label)?].chars().count() as u16, row))
            };
            let (column, row) = (0..)
                .zip(text.lines())
                .find_map(at)
                .unwrap_or_else(|| panic!("no {label} in\n{text}"));
            self.mouse(MouseButton::Left, column, row);
        }
        self
    }

    pub(super) fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>()
        };
        let lines = buffer.content.chunks(buffer.area.width.max(1).into()).map(line);
        lines.map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    pub(super) fn moves(&self) -> String {
        self.screen.session().game().to_string()
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal.backend_mut().resize(columns, rows);
        self.send(Event::Resize(columns, rows))
    }
}

//! The lists of games, a file's and the person's own, which narrow as the person types.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Point, Rect};
use xreversi_formats::printable;
use xreversi_session::messages::Listing;
use xreversi_session::{Study, StudyAction};

use super::Canvas;
use super::commands::{Command, Prompt};
use super::picker::{Picker, Row};
use crate::host::{Host, List};

pub(super) struct GameList {
    pub(super) list: List,
    pub(super) picker: Picker,
    /// What Tab switches. A file's list then has only the games that reach the position being
    /// studied, and My games only the deleted ones.
    is_narrowed: bool,
}

/// What a list does while it stays open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ListCommand {
    Narrow,
    /// Deletes the selected one of My games, or brings it back.
    Delete,
    Keep,
    /// Keeps all that the search has found.
    KeepAll,
}

impl GameList {
    pub(super) fn new(host: &Host, list: List, query: &str, is_narrowed: bool) -> Self {
        let mut list = Self { list, picker: Picker::default(), is_narrowed };
        list.type_text(host, query);
        list
    }

    fn search(&mut self, host: &Host) {
        let (session, query) = (host.session(), &self.picker.query);
        let found = match self.list {
            List::MyGames if self.is_narrowed => host.library().find_deleted(query),
            List::MyGames => host.library().find(query),
            List::OfFile => {
                let explorer =
                    session.study().and_then(Study::explorer).filter(|_| self.is_narrowed);
                self.is_narrowed = explorer.is_some();
                session.collection().map_or(Vec::new(), |games| games.find(query, explorer))
            }
        };
        self.picker.show(found);
    }

    pub(super) fn type_text(&mut self, host: &Host, text: &str) {
        self.picker.type_text(text);
        self.search(host);
    }

    pub(super) fn key(&mut self, host: &Host, code: KeyCode) -> Option<Command> {
        match code {
            KeyCode::Enter => return Some(self.opening(self.picker.selected()?)),
            KeyCode::Tab => return Some(Command::InList(ListCommand::Narrow)),
            KeyCode::Delete => return Some(Command::InList(ListCommand::Delete)),
            _ if self.picker.key(code) => self.search(host),
            _ => {}
        }
        None
    }

    pub(super) fn obey(&mut self, host: &mut Host, command: ListCommand) -> Option<()> {
        self.picker.note = match (self.list, command) {
            (_, ListCommand::Narrow) => {
                self.is_narrowed = !self.is_narrowed;
                self.search(host);
                String::new()
            }
            // Its row stays, so that the same key takes it back.
            (List::MyGames, ListCommand::Delete) => {
                let place = self.picker.selected()?;
                host.toggle_deleted(place)?;
                let is_deleted = host.library().entry(place)?.card.is_deleted;
                if is_deleted { "Deleted. Del brings it back." } else { "It is back." }.into()
            }
            (List::OfFile, ListCommand::Keep) => host.keep(&[self.picker.selected()?])?,
            (List::OfFile, ListCommand::KeepAll) => host.keep(&self.picker.found)?,
            _ => return None,
        };
        Some(())
    }

    fn opening(&self, number: usize) -> Command {
        match self.list {
            List::OfFile => StudyAction::OpenGame(number).into(),
            List::MyGames => Command::OpenKept(number),
        }
    }

    /// Returns where the person is typing.
    pub(super) fn draw(&self, canvas: &mut Canvas, window: Rect, host: &Host) -> Point {
        let (session, found) = (host.session(), self.picker.found.len());
        let button = |text, command| (text, Command::InList(command));
        if self.list == List::MyGames {
            let (title, delete, narrow) = match self.is_narrowed {
                true => ("Deleted games", "Del Restore", "Tab My games"),
                false => ("My games", "Del Delete", "Tab Deleted"),
            };
            let buttons = vec![
                button(delete, ListCommand::Delete),
                button(narrow, ListCommand::Narrow),
                ("^S Back up all", Command::Ask(Prompt::Backup)),
            ];
            let texts = [&format!("{title}: {found}"), "Name, date, size, result or opening: "];
            let row_of = |place, width| self.kept_row(host, place, width);
            return self.picker.draw(canvas, window, texts, buttons, row_of);
        }
        let all = session.collection().map_or(0, |games| games.summaries().len());
        let (which, narrow) = match self.is_narrowed {
            true => (" reach this position", "Tab All games"),
            false => ("", "Tab This position"),
        };
        let mut buttons =
            vec![button("^K Keep", ListCommand::Keep), button("^A Keep all", ListCommand::KeepAll)];
        buttons.extend(session.study().map(|_| button(narrow, ListCommand::Narrow)));
        let texts = [&format!("{found} of {all} games{which}"), "Player, event or year: "];
        self.picker.draw(canvas, window, texts, buttons, |number, width| {
            self.file_row(host, number, width)
        })
    }

    fn file_row(&self, host: &Host, number: usize, width: u16) -> Option<Row> {
        let (summary, name) = (host.session().collection()?.summary(number)?, (width - 24) / 3);
        let text = |text: &Option<String>| printable(text.as_deref().unwrap_or_default()).into();
        let columns = vec![
            (format!("{number:>6}"), 6),
            (text(&summary.black), name),
            (text(&summary.white), name),
            (summary.score(), 9),
            (summary.year.map(|year| year.to_string()).unwrap_or_default(), 4),
            (text(&summary.event), u16::MAX),
        ];
        Some(Row { command: self.opening(number), columns, is_faint: false })
    }

    fn kept_row(&self, host: &Host, place: usize, width: u16) -> Option<Row> {
        let (card, name) = (&host.library().entry(place)?.card, (width - 24) / 4);
        let Listing { players, result, about, .. } = Listing::of(card, host.vocabulary());
        let ([black, white], result) = (players.map(|it| it.to_string()), result.to_string());
        let about = about.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let is_faint = card.is_deleted && !self.is_narrowed;
        let columns = vec![
            (printable(&host.library().date_of(card)).into(), 10),
            (card.size.to_string(), 5),
            (black, name),
            (white, name),
            (if is_faint { "deleted".into() } else { result }, 10),
            (if card.is_annotated { "*" } else { "" }.into(), 1),
            (about, u16::MAX),
        ];
        Some(Row { command: self.opening(place), columns, is_faint })
    }
}

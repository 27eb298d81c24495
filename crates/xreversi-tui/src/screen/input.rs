//! Events, clicks and pasted text, and obeying the commands that they stand for.

use std::ops::ControlFlow;

use ratatui::crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position as Point;
use xreversi_core::{Color, Handicap, Size, Square};
use xreversi_session::{Action, ClockSetting, Mode, PlayAction, PracticeAction, StudyAction};

use super::commands::{Command, Prompt, is_chosen, menu};
use super::study::Tab;
use super::{Overlay, Screen, paths};
use crate::host::dialogs::Saving;
use crate::host::{List, today};

impl Screen {
    /// Breaks when the person leaves.
    pub(crate) fn handle(&mut self, event: Event) -> ControlFlow<()> {
        let comment = self.typed_comment();
        let command = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => self.pasted(&text),
            _ => None,
        };
        if let Some(draft) = self.typed_comment().filter(|now| Some(now) != comment.as_ref()) {
            self.host.act(StudyAction::Draft(draft));
        }
        command.map_or(ControlFlow::Continue(()), |command| self.obey(command))
    }

    fn typed_comment(&self) -> Option<String> {
        if let Some(Overlay::Prompt(Prompt::Comment, text)) = &self.overlay {
            Some(text.clone())
        } else {
            None
        }
    }

    fn obey(&mut self, command: Command) -> ControlFlow<()> {
        match (&command, &mut self.overlay) {
            (Command::Nothing, _) => return ControlFlow::Continue(()),
            (&Command::InList(command), Some(Overlay::List(list))) => {
                list.obey(&mut self.host, command);
                return ControlFlow::Continue(());
            }
            (_, Some(Overlay::List(list))) => {
                self.searches[list.list as usize].clone_from(&list.picker.query);
            }
            // However its prompt closes, a comment is kept, unless it is cancelled.
            (_, Some(Overlay::Prompt(Prompt::Comment, text))) => {
                let text = if command == Command::Cancel { &self.old_text } else { text };
                self.host.act(StudyAction::Comment(text.clone()));
            }
            _ => {}
        }
        let overlay = self.overlay.take();
        self.typed.clear();
        (self.preview, self.answer) = (None, 0);
        if command == Action::Hint.into() {
            // So that Return plays the hint, and the arrows start from it.
            self.cursor = None;
        }
        match command {
            Command::Act(action) => self.host.act(action),
            Command::Square(square) if self.session().mode() == Mode::Editor => {
                let next = match self.session().shown().position.disc_at(square) {
                    None => Some(Color::Black),
                    Some(Color::Black) => Some(Color::White),
                    Some(Color::White) => None,
                };
                self.host.act(PracticeAction::Put(square, next));
            }
            Command::Square(square) => self.host.act(Action::Play(square.into())),
            Command::Answer(answer) => {
                // A dialog may have come on top of a list.
                self.overlay = overlay.filter(|it| matches!(it, Overlay::List(_)));
                self.host.answer(answer);
            }
            Command::Menu(number) => {
                let items = menu(&self.host, number);
                let item = items.iter().position(|item| is_chosen(self.session(), &item.command));
                self.overlay = Some(Overlay::Menu { menu: number, item: item.unwrap_or(0) });
            }
            Command::Ask(prompt) => {
                let text = match prompt {
                    Prompt::Comment => self.session().comment(),
                    Prompt::Name(color) => self.session().person_name(color).map(String::from),
                    Prompt::Backup => Some(format!("xreversi-games-{}.sgf", today())),
                    _ => None,
                };
                self.old_text = text.unwrap_or_default();
                self.overlay = Some(Overlay::Prompt(prompt, self.old_text.clone()));
            }
            Command::Tab(tab) => self.tab = tab,
            Command::List if self.session().collection().is_none() => {
                self.host.say("Open a file of many games first.");
            }
            Command::List => _ = self.open_list(List::OfFile, self.tab == Tab::Games),
            Command::MyGames => _ = self.open_list(List::MyGames, false),
            Command::OpenKept(place) => self.host.open_kept(place),
            Command::ExploreMyGames => {
                self.host.explore_library().inspect(|()| self.tab = Tab::Games);
            }
            Command::Submit => {
                if let Some(Overlay::Prompt(prompt, text)) = overlay {
                    self.submit(prompt, text.trim());
                }
            }
            Command::Help => self.overlay = Some(Overlay::Help),
            Command::Close | Command::Cancel | Command::Nothing | Command::InList(_) => {}
            Command::Quit => return ControlFlow::Break(()),
        }
        self.cursor = self.cursor.filter(|&square| self.session().game().size().contains(square));
        ControlFlow::Continue(())
    }

    fn submit(&mut self, prompt: Prompt, text: &str) {
        match (prompt, text.parse()) {
            (Prompt::Comment, _) => {}
            (Prompt::Name(color), _) => self.host.act(PlayAction::Name(color, text.into())),
            _ if text.is_empty() => {}
            (Prompt::Clock, _) => match ClockSetting::from_minutes(text) {
                Some(control) => self.host.act(PlayAction::Clock(Some(control))),
                None if text.eq_ignore_ascii_case("off") => self.host.act(PlayAction::Clock(None)),
                None => self.host.say("Clocks are minutes, like 10 or 3+2, or off."),
            },
            (Prompt::Endgame, _) => {
                let drill = text.parse().map(PracticeAction::DrillEndgame).map(Action::from);
                match drill.ok().filter(|drill| self.session().is_enabled(drill)) {
                    Some(drill) => self.host.act(drill),
                    None => self.host.say("There is no endgame of that length."),
                }
            }
            (Prompt::Save, _) => self.host.save_to(&paths::for_saving(text), Saving::Game),
            (Prompt::Backup, _) => self.host.save_to(&paths::for_saving(text), Saving::Backup),
            (Prompt::Open, _) => self.host.open(&paths::expand(text)),
            (Prompt::Paste, _) => self.host.paste(text),
            (Prompt::Margin(color), Ok(margin)) => {
                self.host.act(PlayAction::Handicap(Some(Handicap::must_win_by(color, margin))));
            }
            (Prompt::Margin(_), Err(_)) => self.host.say("A handicap is a whole number of discs."),
        }
    }

    fn pasted(&mut self, text: &str) -> Option<Command> {
        match (&mut self.overlay, text.parse::<Square>()) {
            _ if self.host.dialog().is_some() => {}
            (Some(Overlay::Prompt(_, typed)), _) => *typed += text,
            (Some(Overlay::List(list)), _) => list.type_text(&self.host, text),
            (_, Ok(square)) => self.typed = square.to_string(),
            (_, Err(_)) => {
                self.host.paste(text);
                return Some(Command::Close);
            }
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Command> {
        let point = Point::new(mouse.column, mouse.row);
        let target = self
            .targets
            .iter()
            .rfind(|(area, _)| area.contains(point))
            .map(|(_, command)| command.clone());
        match (mouse.kind, target, &mut self.overlay) {
            (MouseEventKind::Down(MouseButton::Left), target, _) => {
                self.cursor = None;
                target
            }
            (
                MouseEventKind::Down(MouseButton::Right) | MouseEventKind::Drag(MouseButton::Right),
                Some(Command::Square(square)),
                _,
            ) => match self.host.session().mode() {
                Mode::Editor => Some(PracticeAction::Put(square, None).into()),
                _ => self.show_flips(square),
            },
            (
                MouseEventKind::ScrollUp | MouseEventKind::ScrollDown,
                _,
                Some(Overlay::List(list)),
            ) => {
                list.picker.scroll(if mouse.kind == MouseEventKind::ScrollUp { -3 } else { 3 });
                None
            }
            (MouseEventKind::Down(MouseButton::Middle), _, None) => Some(Action::Hint.into()),
            (MouseEventKind::ScrollUp, _, None) => Some(StudyAction::Step(-1).into()),
            (MouseEventKind::ScrollDown, _, None) => Some(StudyAction::Step(1).into()),
            (MouseEventKind::Moved, Some(command), Some(Overlay::Menu { menu: number, item })) => {
                let under =
                    menu(&self.host, *number).iter().position(|item| item.command == command);
                *item = under.unwrap_or(*item);
                None
            }
            _ => None,
        }
    }

    pub(super) fn show_flips(&mut self, square: Square) -> Option<Command> {
        let (position, name) =
            (self.session().shown().position, self.host.vocabulary().square(square));
        let is_legal = position.legal_squares().contains(square);
        if self.session().takes_moves() {
            self.preview = Some((square, self.session().shown().moves)).filter(|_| is_legal);
            self.host.say(match position.flips(square).len() {
                _ if !is_legal => format!("{name} cannot be played."),
                1 => format!("{name} would flip 1 disc."),
                count => format!("{name} would flip {count} discs."),
            });
        }
        None
    }
}

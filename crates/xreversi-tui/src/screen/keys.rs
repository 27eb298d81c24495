//! What each key means.
//!
//! Letters and digits always go to typing a move, so no shortcut is a plain letter.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use xreversi_core::Square;
use xreversi_session::{Action, Mode, PlayAction, PracticeAction, StudyAction};

use super::commands::{Command, MENUS, Prompt, menu};
use super::game_list::ListCommand;
use super::{Overlay, Screen, paths};
use crate::host::List;

/// The row or column, from 0, that a digit key means. `0` is the tenth.
pub(super) fn line_of(digit: u8) -> usize {
    usize::from(digit - b'0' + 9) % 10
}

impl Screen {
    pub(super) fn key(&mut self, key: KeyEvent) -> Option<Command> {
        // Both at once is AltGr, which types ordinary characters.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let is_asked = self.host.dialog().is_some();
        match (key.code, &mut self.overlay) {
            (KeyCode::Char('c' | 'q'), _) if held == KeyModifiers::CONTROL => Some(Command::Quit),
            _ if is_asked => self.key_in_question(key.code),
            (KeyCode::Char('u'), Some(Overlay::Prompt(_, text)))
                if held == KeyModifiers::CONTROL =>
            {
                text.clear();
                None
            }
            (KeyCode::Char('h'), _) if held == KeyModifiers::CONTROL => {
                self.key(KeyCode::Backspace.into())
            }
            (KeyCode::Char('j'), _) if held == KeyModifiers::CONTROL => {
                self.key(KeyCode::Enter.into())
            }
            (KeyCode::Char(letter @ ('a' | 'k' | 's')), Some(Overlay::List(list)))
                if held == KeyModifiers::CONTROL =>
            {
                Some(match (letter, list.list) {
                    ('a', _) => Command::InList(ListCommand::KeepAll),
                    ('k', _) => Command::InList(ListCommand::Keep),
                    (_, List::MyGames) => Command::Ask(Prompt::Backup),
                    (_, List::OfFile) => Command::Ask(Prompt::Save),
                })
            }
            (KeyCode::Char(letter), _) if held == KeyModifiers::CONTROL => Some(match letter {
                'n' => PlayAction::NewGame.into(),
                'o' => Command::Ask(Prompt::Open),
                's' => Command::Ask(Prompt::Save),
                'v' => Command::Ask(Prompt::Paste),
                'r' => StudyAction::Replay.into(),
                't' => return self.key(KeyCode::F(2).into()),
                'l' => Command::List,
                'e' => PracticeAction::Edit.into(),
                'g' if self.host.session().mode() == Mode::Editor => {
                    PracticeAction::FinishEditing.into()
                }
                'g' => Action::PlayOn.into(),
                'z' => Action::Undo.into(),
                'y' => Action::Redo.into(),
                _ => return None,
            }),
            (KeyCode::Char(letter), _) if held == KeyModifiers::ALT => MENUS
                .iter()
                .position(|menu| menu.1 == letter.to_ascii_lowercase())
                .map(Command::Menu),
            (KeyCode::Esc, Some(_)) | (_, Some(Overlay::Help)) => Some(Command::Close),
            (KeyCode::F(1), _) => Some(Command::Help),
            (KeyCode::F(4), _) => Some(Command::MyGames),
            (KeyCode::F(5), None) => Some(StudyAction::KeyMoments.into()),
            (code, Some(Overlay::Prompt(prompt, text))) => key_in_prompt(code, *prompt, text),
            (code, Some(Overlay::List(list))) => list.key(&self.host, code),
            // Alt, as xterm sends it unless told otherwise.
            (KeyCode::Char(high @ '\u{e1}'..='\u{fa}'), _) => {
                self.key(KeyEvent::new(KeyCode::Char((high as u8 - 128).into()), KeyModifiers::ALT))
            }
            (code, Some(Overlay::Menu { .. })) => self.key_in_menu(code),
            (KeyCode::Tab | KeyCode::F(10), None) => Some(Command::Menu(0)),
            (KeyCode::Char('<'), None) => Some(Action::Undo.into()),
            (KeyCode::Char('>'), None) => Some(Action::Redo.into()),
            (KeyCode::F(2), None) if self.host.session().study().is_none() => {
                Some(StudyAction::Study.into())
            }
            (code @ (KeyCode::Enter | KeyCode::Esc), None) if !self.typed.is_empty() => {
                self.key_on_board(code)
            }
            (code, None) => self.key_of_mode(code).or_else(|| self.key_on_board(code)),
        }
    }

    fn key_in_question(&mut self, code: KeyCode) -> Option<Command> {
        let dialog = self.host.dialog()?;
        let count = dialog.answers.len();
        let answer = match code {
            KeyCode::Enter | KeyCode::Char(' ') => Some(self.answer.min(count - 1)),
            KeyCode::Esc => Some(count - 1).filter(|_| dialog.can_cancel),
            KeyCode::Char(letter) => dialog
                .answers
                .iter()
                .position(|answer| answer.starts_with(letter.to_ascii_uppercase())),
            KeyCode::Left | KeyCode::Right | KeyCode::Tab | KeyCode::BackTab => {
                self.answer = (self.answer + 1) % count;
                None
            }
            _ => None,
        };
        answer.map(Command::Answer)
    }

    fn key_in_menu(&mut self, code: KeyCode) -> Option<Command> {
        let Some(Overlay::Menu { menu: number, item }) = self.overlay else { return None };
        let mut items = menu(&self.host, number);
        let after = (1..=items.len()).map(|step| (item + step) % items.len());
        let item = match code {
            KeyCode::Left | KeyCode::BackTab => {
                return Some(Command::Menu((number + MENUS.len() - 1) % MENUS.len()));
            }
            KeyCode::Right | KeyCode::Tab => {
                return Some(Command::Menu((number + 1) % MENUS.len()));
            }
            KeyCode::Enter | KeyCode::Char(' ') => {
                return Some(items.swap_remove(item).command)
                    .filter(|command| self.is_enabled(command));
            }
            KeyCode::F(10) => return Some(Command::Close),
            KeyCode::Down => after.clone().next(),
            KeyCode::Up => after.clone().nth_back(1),
            KeyCode::Char(first) => {
                after.clone().find(|&i| items[i].label.starts_with(first.to_ascii_uppercase()))
            }
            _ => None,
        };
        self.overlay = Some(Overlay::Menu { menu: number, item: item? });
        None
    }

    /// What a key means other than on the board of a game, if anything.
    fn key_of_mode(&self, code: KeyCode) -> Option<Command> {
        let session = self.session();
        let action = match (session.mode(), code) {
            (Mode::Game | Mode::Replay, KeyCode::Char('-')) => Action::Speed(-1),
            (Mode::Game | Mode::Replay, KeyCode::Char('+' | '=')) => Action::Speed(1),
            (Mode::Game, _) => return None,
            (_, KeyCode::Esc) | (Mode::Study, KeyCode::F(2)) => Action::Leave,

            (Mode::Replay | Mode::Study, KeyCode::Left) => StudyAction::Step(-1).into(),
            (Mode::Replay | Mode::Study, KeyCode::Right) => StudyAction::Step(1).into(),
            (Mode::Replay | Mode::Study, KeyCode::Home) => StudyAction::Show(0).into(),
            (Mode::Replay | Mode::Study, KeyCode::End) => StudyAction::Show(usize::MAX).into(),
            (Mode::Replay, KeyCode::Up) | (_, KeyCode::PageUp) => {
                StudyAction::PreviousMistake.into()
            }
            (Mode::Drill, KeyCode::PageDown) if session.drill()?.progress().is_none() => {
                return Some(Command::Ask(Prompt::Endgame));
            }
            (Mode::Replay, KeyCode::Down) | (_, KeyCode::PageDown) => Action::NextMistake,
            (Mode::Replay, KeyCode::Char(' ')) => Action::Pause,
            (Mode::Replay, KeyCode::Enter) => Action::PlayOn,

            (Mode::Study, KeyCode::Up) => StudyAction::Variation(-1).into(),
            (Mode::Study, KeyCode::Down) => StudyAction::Variation(1).into(),
            (Mode::Study, KeyCode::Char('+' | '=')) => StudyAction::Promote.into(),
            (Mode::Replay | Mode::Study, KeyCode::Char('*')) => StudyAction::Refute.into(),
            (Mode::Study, KeyCode::Delete) => StudyAction::Delete.into(),
            (Mode::Study, KeyCode::Char('"')) => return Some(Command::Ask(Prompt::Comment)),
            (Mode::Study, KeyCode::Char(' ')) => return Some(self.best_move()),
            (Mode::Study, KeyCode::F(3)) => return Some(Command::Tab(self.tab.next())),
            (Mode::Study, KeyCode::Enter) => return Some(Command::Nothing),

            (Mode::Editor, KeyCode::Char('/')) => {
                PracticeAction::Turn(!session.shown().position.to_move()).into()
            }
            (Mode::Editor, KeyCode::Delete) => PracticeAction::ClearBoard.into(),
            (Mode::Editor, KeyCode::Home) => PracticeAction::ResetBoard.into(),
            _ => return None,
        };
        Some(action.into())
    }

    fn key_on_board(&mut self, code: KeyCode) -> Option<Command> {
        let is_theirs = self.session().awaits_person() || self.session().mode() != Mode::Game;
        match code {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, -1),
            KeyCode::Down => self.move_cursor(0, 1),
            KeyCode::Char(c) if c.is_ascii_alphabetic() => {
                self.typed = c.to_ascii_lowercase().into()
            }
            KeyCode::Char(c) if c.is_ascii_digit() => return self.type_digit(c as u8),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc if !self.typed.is_empty() || self.previewed().is_some() => {
                return Some(Command::Close);
            }
            KeyCode::Esc if self.session().is_over() => {
                return Some(Action::Leave.into());
            }
            KeyCode::Esc | KeyCode::Char('!') => return Some(PlayAction::MoveNow.into()),
            KeyCode::Char('?') => return Some(Action::Hint.into()),
            KeyCode::Char('/') => return self.show_flips(self.typed.parse().ok().or(self.cursor)?),
            KeyCode::Char(' ') if !is_theirs => return Some(Action::Pause.into()),
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => {
                let square = self.cursor.or(self.session().hint());
                self.move_cursor(0, 0);
                return square.map(Command::Square);
            }
            KeyCode::Enter => {
                let square = self.typed.parse().map(Command::Square);
                self.host.say("A square is a column letter and a row number, like f5.");
                return Some(square.unwrap_or(Command::Close));
            }
            _ => {}
        }
        None
    }

    /// After a letter it is the row. Otherwise two digits are the row and the column.
    fn type_digit(&mut self, digit: u8) -> Option<Command> {
        match *self.typed.as_bytes() {
            [row @ b'0'..=b'9'] => {
                return Square::new(line_of(digit), line_of(row)).map(Command::Square);
            }
            [] if self.session().game().size().side() > 10 => {
                self.host.say("On this board, type the column letter first, like k12.");
            }
            [] | [_] | [_, _] => self.typed.push(digit.into()),
            _ => {}
        }
        None
    }

    /// The first key only shows the cursor, on a square that is worth playing.
    fn move_cursor(&mut self, right: isize, down: isize) {
        let (position, side) =
            (self.session().shown().position, self.session().game().size().side());
        let step = |line: usize, by| line.saturating_add_signed(by).min(side - 1);
        self.cursor = match self.cursor {
            Some(at) => Square::new(step(at.column(), right), step(at.row(), down)),
            None => self
                .session()
                .hint()
                .or(position.legal_squares().iter().next())
                .or(Square::new(0, 0)),
        };
        self.typed.clear();
        self.preview = None;
    }
}

fn key_in_prompt(code: KeyCode, prompt: Prompt, text: &mut String) -> Option<Command> {
    match code {
        KeyCode::Enter => return Some(Command::Submit),
        KeyCode::Char(c) => text.push(c),
        KeyCode::Backspace => drop(text.pop()),
        KeyCode::Tab if matches!(prompt, Prompt::Open | Prompt::Save | Prompt::Backup) => {
            paths::complete(text)
        }
        _ => {}
    }
    None
}

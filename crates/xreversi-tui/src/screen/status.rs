//! Drawing the status line, the buttons, and the banner of a pass.

use ratatui::layout::Rect;
use xreversi_formats::printable;
use xreversi_session::{Mode, PlayAction};

use super::commands::{Command, Item, Prompt, buttons};
use super::layout::Layout;
use super::{Canvas, Screen};
use crate::words::wrap;

impl Screen {
    pub(super) fn draw_status(&self, canvas: &mut Canvas, layout: &Layout) {
        let (session, theme, area) = (self.session(), canvas.theme, layout.status);
        let mut x = 1;
        if let Some(color) = session.passer() {
            let text = format!(" {} ", self.host.narrator().pass(color));
            x = canvas.text(0, area.y, &text, theme.alert()) + 1;
        }
        let (news, advice) = match self.typed.bytes().next() {
            Some(b'a'..) => (format!("Move: {}_", self.typed), "Return plays it.".into()),
            Some(digit) => {
                (format!("Row {}, column _", super::keys::line_of(digit) + 1), String::new())
            }
            None => (printable(self.host.message()).into(), self.advice()),
        };
        if usize::from(x) + news.chars().count() > area.width.into() {
            // What does not fit on the line covers the foot of the panel instead.
            let mut lines = wrap(&news, layout.panel.width.into());
            lines.truncate(layout.panel.height.into());
            let rows = lines.len() as u16;
            let foot = Rect { y: area.bottom() - rows, height: rows, ..layout.panel };
            canvas.fill(foot, theme.page());
            canvas.targets.push((foot, Command::Nothing));
            for (row, line) in foot.rows().zip(lines) {
                canvas.clipped(row, &line, theme.strong());
            }
            return;
        }
        x = canvas.text(x, area.y, &news, theme.strong()) + u16::from(!news.is_empty());
        if usize::from(x) + advice.chars().count() <= area.width.into() {
            canvas.text(x, area.y, &advice, theme.faint());
        }
    }

    /// What a newcomer could do next.
    fn advice(&self) -> String {
        let (session, game) = (self.session(), self.session().game());
        let speed = session.moves_a_second().map(|speed| format!("({speed} a second)"));
        match (session.mode(), game.position().legal_squares().iter().next()) {
            (Mode::Replay, _) if session.replay().is_some_and(|replay| replay.is_playing()) => {
                speed.unwrap_or_default()
            }
            (Mode::Replay, _) if session.review_progress().is_some() => "(still reviewing)".into(),
            (Mode::Study, _) if !session.record().is_annotated() => {
                "Click a square to try a move. F1 helps.".into()
            }
            (Mode::Game, Some(square)) if session.awaits_person() && game.placements() < 8 => {
                format!("Click a marked square, use the arrows, or type {square} and Return.")
            }
            (Mode::Game, Some(_)) if session.is_paused() => "Space lets the computer go on.".into(),
            (Mode::Game, Some(_)) => speed.unwrap_or_default(),
            _ => String::new(),
        }
    }

    pub(super) fn draw_buttons(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, mut x) = (canvas.theme, 0);
        let buttons = buttons(self.session());
        let width = |it: &Item| it.key.chars().count() + it.label.len() + 3 + it.label.len().min(1);
        let needed: usize = buttons.iter().map(width).sum();
        for button in buttons {
            let is_enabled = self.is_enabled(&button.command);
            let [key, label] =
                if is_enabled { [theme.key(), theme.raised()] } else { [theme.unavailable(); 2] };
            if needed <= usize::from(area.width) + 1 || button.label.is_empty() {
                x = canvas.button(
                    x,
                    area.y,
                    &format!(" {}", button.key),
                    key,
                    button.command.clone(),
                );
            }
            let text =
                if button.label.is_empty() { " ".into() } else { format!(" {} ", button.label) };
            x = canvas.button(x, area.y, &text, label, button.command) + 1;
        }
    }

    /// For a moment a pass also covers the middle of the board. Clicks go through it.
    pub(super) fn draw_pass(&self, canvas: &mut Canvas, layout: &Layout) {
        if let Some(color) = self.session().passer()
            && self.session().is_pass_fresh()
        {
            let text = format!("{} has no move and passes", self.host.vocabulary().color(color));
            let width = text.len() as u16 + 4;
            let x = (layout.board.x + layout.board.width / 2).saturating_sub(width / 2);
            let banner = Rect::new(x, layout.board.y + layout.board.height / 2 - 1, width, 3);
            canvas.fill(banner, canvas.theme.alert());
            canvas.centered(Rect { y: banner.y + 1, ..banner }, &text, canvas.theme.alert());
        }
    }

    pub(super) fn is_enabled(&self, command: &Command) -> bool {
        match command {
            Command::Act(action) => self.session().is_enabled(action),
            Command::List => self.session().collection().is_some(),
            Command::Ask(Prompt::Comment) => self.session().study().is_some(),
            Command::Ask(Prompt::Endgame | Prompt::Clock | Prompt::Margin(_)) => {
                self.session().mode() != Mode::Editor
            }
            Command::Ask(Prompt::Name(color)) => {
                self.session().is_enabled(&PlayAction::Name(*color, String::new()).into())
            }
            _ => true,
        }
    }
}

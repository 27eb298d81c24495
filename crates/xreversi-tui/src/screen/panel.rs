//! Drawing what lies round the board: the score, the moves, the status line and the buttons.

use ratatui::layout::Rect;
use xreversi_core::{Color, Move};
use xreversi_formats::printable;
use xreversi_session::Action;

use super::board::rating;
use super::commands::{Command, buttons};
use super::layout::Layout;
use super::{Canvas, Screen};
use crate::words::wrap;

impl Screen {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let (session, theme, words) = (self.session(), canvas.theme, self.host.vocabulary());
        let position = session.shown().position;
        let row = |y| Rect { y, height: 1, ..area };
        let mut y = area.y;
        for color in Color::ALL {
            let turn = if position.to_move() == color && !position.is_over() { "▶" } else { " " };
            let x = canvas.text(area.x, y, turn, theme.strong());
            canvas.text(
                x + 1,
                y,
                &format!("{} {}", theme.sign(color), words.color(color)),
                theme.side(color),
            );
            canvas.text(
                area.right() - 4,
                y,
                &format!("{:>4}", position.count(color)),
                theme.strong(),
            );
            canvas.clipped(
                Rect { x: area.x + 4, width: area.width - 4, ..row(y + 1) },
                &self.host.name(color),
                theme.faint(),
            );
            y += 2;
        }

        let [black, white] = Color::ALL.map(|color| position.count(color));
        let share = (u32::from(area.width) * black + (black + white) / 2)
            .checked_div(black + white)
            .unwrap_or(0);
        let x = canvas.text(area.x, y, &"━".repeat(share as usize), theme.side(Color::Black));
        canvas.text(
            x,
            y,
            &"─".repeat(usize::from(area.right() - x)),
            if white > 0 { theme.side(Color::White) } else { theme.faint() },
        );
        y += 1;

        let state = (self.state(), theme.strong());
        let handicap =
            session.game().handicap().map(|handicap| (words.handicap(handicap), theme.page()));
        let unsaved = self.host.is_unsaved().then(|| ("Not saved!".into(), theme.warning()));
        for (text, style) in [state].into_iter().chain(handicap).chain(unsaved) {
            for line in wrap(&text, area.width.into()) {
                canvas.clipped(row(y), &line, style);
                y += 1;
            }
        }

        let rest = Rect { y: y + 1, height: area.bottom().saturating_sub(y + 1), ..area };
        match session.thought().filter(|thought| thought.ratings().next().is_some()) {
            None => self.draw_moves(canvas, rest),
            Some(thought) => {
                let mut ratings: Vec<_> = thought.ratings().collect();
                ratings
                    .sort_by(|a, b| b.1.score().partial_cmp(&a.1.score()).unwrap_or(a.0.cmp(&b.0)));
                for (y, (square, choice)) in (rest.y..rest.bottom()).zip(ratings) {
                    let depth = Some(choice.depth()).filter(|&depth| depth > 1 && area.width >= 22);
                    let depth = depth.map(|depth| format!("  depth {depth}")).unwrap_or_default();
                    let line =
                        format!("{square:<4}{:>7}{depth}", rating(choice, 7).unwrap_or_default());
                    canvas.clipped(
                        row(y),
                        &line,
                        if thought.lit() == Some(square) { theme.selected() } else { theme.page() },
                    );
                }
            }
        }
    }

    /// Whose turn it is, or the result.
    fn state(&self) -> String {
        let (session, words) = (self.session(), self.host.vocabulary());
        let color = words.color(session.game().position().to_move());
        let outcome = session.game().outcome().map(|outcome| words.outcome(&outcome));
        match (session.replay(), outcome) {
            (Some(_), None) => "Replay".into(),
            (Some(_), Some(outcome)) => format!("Replay. {outcome}"),
            (None, Some(outcome)) => outcome,
            _ if session.is_paused() => "Paused".into(),
            _ if session.thought().is_some() => format!("{color} thinks"),
            _ if session.game().position().in_opening() => format!("{color} to place"),
            _ => format!("{color} to move"),
        }
    }

    /// Two moves a row, scrolled to the one on show. A mistake has a `?`, and one that turned the
    /// game `??`.
    fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let (here, skipped) = (session.shown().moves, session.game().start().to_move() as usize);
        let row_of = |number: usize| (number.max(1) - 1 + skipped) / 2;
        let (height, rows) = (usize::from(area.height), row_of(session.game().moves().len()) + 1);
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
            let style = match () {
                _ if number == here && session.replay().is_some() => theme.selected(),
                _ if marks > 0 => theme.warning(),
                _ if number == here => theme.strong(),
                _ => theme.page(),
            };
            let text = format!(" {:<5}", format!("{m}{}", "?".repeat(marks)));
            canvas.button(
                area.x + 4 + side as u16 * width,
                y,
                &text,
                style,
                Action::Show(number).into(),
            );
        }
    }

    pub(super) fn draw_status(&self, canvas: &mut Canvas, area: Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let mut x = 1;
        if let Some(color) = session.passer() {
            let text = format!(" {} had no move and passed. ", self.host.vocabulary().color(color));
            x = canvas.text(0, area.y, &text, theme.alert()) + 1;
        }
        let (news, advice) = match self.typed.bytes().next() {
            Some(b'a'..) => (format!("Move: {}_", self.typed), "Return plays it.".into()),
            Some(digit) => {
                (format!("Row {}, column _", super::keys::line_of(digit) + 1), String::new())
            }
            None => (printable(self.host.message()).into(), self.advice()),
        };
        x = canvas.text(x, area.y, &news, theme.strong()) + u16::from(!news.is_empty());
        if usize::from(x) + advice.chars().count() <= area.width.into() {
            canvas.text(x, area.y, &advice, theme.faint());
        }
    }

    /// What a newcomer could do next.
    fn advice(&self) -> String {
        let (session, game) = (self.session(), self.session().game());
        match (session.replay(), game.position().legal_squares().iter().next()) {
            (Some(replay), _) if replay.is_playing() => {
                format!("({} a second)", replay.moves_a_second())
            }
            (Some(_), _) if session.review().len() < game.placements() => {
                "(still reviewing)".into()
            }
            (None, Some(square)) if session.awaits_person() && game.placements() < 8 => {
                format!("Click a marked square, use the arrows, or type {square} and Return.")
            }
            (None, Some(_)) if session.is_paused() => "Space lets the computer go on.".into(),
            _ => String::new(),
        }
    }

    pub(super) fn draw_buttons(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, mut x) = (canvas.theme, 0);
        let buttons = buttons(self.session());
        let needed: usize =
            buttons.iter().map(|b| b.key.chars().count() + b.label.chars().count() + 4).sum();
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
            _ => true,
        }
    }
}

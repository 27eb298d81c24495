//! Drawing the panel of a game or a replay: the sides, their clocks and the state of play.

use ratatui::layout::Rect;
use xreversi_core::Color;
use xreversi_session::Mode;
use xreversi_session::messages::{clock_face, rating_text};

use super::{Canvas, Screen};
use crate::words::wrap;

impl Screen {
    /// Whether it is this side's turn, its sign, a name for it and its discs.
    pub(super) fn draw_side(&self, canvas: &mut Canvas, row: Rect, color: Color, name: &str) {
        let (position, theme) = (self.session().shown().position, canvas.theme);
        let is_over = match self.session().mode() {
            Mode::Game => self.session().is_over(),
            mode => position.is_over() && mode != Mode::Editor,
        };
        let turn = if position.to_move() == color && !is_over { "▶" } else { " " };
        canvas.text(row.x, row.y, turn, theme.strong());
        let middle = Rect { x: row.x + 2, width: row.width - 6, ..row };
        canvas.clipped(middle, &format!("{} {name}", theme.sign(color)), theme.side(color));
        canvas.text(
            row.right() - 4,
            row.y,
            &format!("{:>4}", position.count(color)),
            theme.strong(),
        );
    }

    pub(super) fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let (session, theme, words) = (self.session(), canvas.theme, self.host.vocabulary());
        let position = session.shown().position;
        let row = |y| Rect { y, height: 1, ..area };
        let mut y = area.y;
        for color in Color::ALL {
            self.draw_side(canvas, row(y), color, &words.color(color).to_string());
            let clock = session.time_left(color).map(|left| format!(" {}", clock_face(left)));
            let (clock, is_running) =
                (clock.unwrap_or_default(), session.running_clock() == Some(color));
            let name = Rect { x: area.x + 4, width: area.width - 4, ..row(y + 1) };
            let player = self.host.narrator().name(color).map(|it| it.to_string());
            canvas.clipped(name, &player.unwrap_or_default(), theme.faint());
            let style = if is_running { theme.strong() } else { theme.faint() };
            canvas.text(area.right().saturating_sub(clock.len() as u16), y + 1, &clock, style);
            y += 2;
        }

        if !position.is_over() && !position.in_opening() {
            let [black, white] = Color::ALL.map(|color| {
                format!("{} {}", theme.sign(color), position.legal_squares_of(color).len())
            });
            canvas.clipped(row(y), &format!("Moves {black} {white}"), theme.faint());
        }
        y += 1;

        let narrator = self.host.narrator();
        let state = (narrator.state().to_string(), theme.strong());
        let terms = narrator.terms().into_iter().map(|term| (term.to_string(), theme.page()));
        let unsaved = self.host.is_unsaved().then(|| ("Not saved!".into(), theme.warning()));
        for (text, style) in [state].into_iter().chain(terms).chain(unsaved) {
            for line in wrap(&text, area.width.into()) {
                canvas.clipped(row(y), &line, style);
                y += 1;
            }
        }

        let mut rest = Rect { y: y + 1, height: area.bottom().saturating_sub(y + 1), ..area };
        if session.mode() == Mode::Replay && session.refuted().is_none() {
            self.draw_summary(canvas, &mut rest);
        }
        match session.thought().filter(|thought| thought.ratings().next().is_some()) {
            None => self.draw_moves(canvas, rest),
            Some(thought) => {
                let mut ratings: Vec<_> = thought.ratings().collect();
                ratings
                    .sort_by(|a, b| b.1.score().partial_cmp(&a.1.score()).unwrap_or(a.0.cmp(&b.0)));
                for (y, (square, choice)) in (rest.y..rest.bottom()).zip(ratings) {
                    let depth = Some(choice.depth()).filter(|&depth| depth > 1 && area.width >= 22);
                    let depth = depth.map(|depth| format!("  depth {depth}")).unwrap_or_default();
                    let line = format!(
                        "{square:<4}{:>7}{depth}",
                        rating_text(choice, 7).unwrap_or_default()
                    );
                    canvas.clipped(
                        row(y),
                        &line,
                        if thought.lit() == Some(square) { theme.selected() } else { theme.page() },
                    );
                }
            }
        }
    }
}

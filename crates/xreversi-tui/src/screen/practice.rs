//! Drawing the panels of the editor and of a drill.

use ratatui::layout::Rect;
use xreversi_core::Color;
use xreversi_session::{Action, Drill};

use super::study::take_rows;
use super::{Canvas, Screen};
use crate::words::wrap;

impl Screen {
    pub(super) fn draw_editor(&self, canvas: &mut Canvas, area: Rect) {
        let (position, words) = (self.session().shown().position, self.host.vocabulary());
        for (row, color) in area.rows().zip(Color::ALL) {
            canvas.targets.push((row, Action::Turn(color).into()));
        }
        let state = match words.color(position.to_move()) {
            _ if position.is_over() => "Nobody can move here.".into(),
            color if position.must_pass() => format!("{color} is to move, and must pass."),
            color => format!("{color} is to move."),
        };
        let [first, second] = Color::ALL.map(|color| words.color(color).to_lowercase());
        let advice = format!("A click or Space turns a square {first}, {second}, then empty.");
        self.draw_practice(canvas, area, ["Set up a position".into(), state, advice]);
    }

    pub(super) fn draw_drill(&self, canvas: &mut Canvas, drill: &Drill, area: Rect) {
        let (session, words) = (self.session(), self.host.vocabulary());
        let position = session.shown().position;
        let title = match drill.progress() {
            Some((number @ 1.., all)) => format!("Mistake {number} of {all}"),
            Some(_) => "Your mistakes".into(),
            None if drill.is_preparing() => "Endgame".into(),
            None => format!("Endgame, {} empty", position.empty_squares().len()),
        };
        let color = words.color(position.to_move());
        let task = match (drill.progress(), drill.target()) {
            (Some(_), _) if drill.is_preparing() => "Reviewing the game...".into(),
            (None, _) if drill.is_preparing() => "Making one up...".into(),
            (Some((_, 0)), _) => "There are none in this game.".into(),
            (Some(_), _) if drill.is_done() => "That was the last.".into(),
            (None, _) if drill.is_done() => {
                let outcome = session.line().outcome().map(|outcome| words.outcome(&outcome));
                format!("Solved. {}.", outcome.unwrap_or_default())
            }
            _ if !drill.is_asking() => String::new(),
            (Some(_), _) => format!("{color} went wrong here. Find a better move."),
            (None, Some(lead)) => format!("{color} to move. Best play ends at {:+}.", lead + 0.0),
            (None, None) => format!("{color} to move."),
        };
        let misses = match drill.misses() {
            0 => String::new(),
            1 => "1 wrong try".into(),
            misses => format!("{misses} wrong tries"),
        };
        self.draw_practice(canvas, area, [title, task, misses]);
    }

    /// The two sides, then a title and two paragraphs.
    fn draw_practice(&self, canvas: &mut Canvas, mut area: Rect, paragraphs: [String; 3]) {
        let theme = canvas.theme;
        for color in Color::ALL {
            self.draw_side(
                canvas,
                take_rows(&mut area, 1),
                color,
                self.host.vocabulary().color(color),
            );
        }
        for (text, style) in paragraphs.iter().zip([theme.strong(), theme.page(), theme.faint()]) {
            take_rows(&mut area, 1);
            let lines = wrap(text, area.width.into());
            for (row, line) in take_rows(&mut area, lines.len() as u16).rows().zip(lines) {
                canvas.clipped(row, &line, style);
            }
        }
    }
}

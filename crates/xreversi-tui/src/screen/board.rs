//! Drawing the board.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use xreversi_ai::{Choice, MoveReview};
use xreversi_core::{Bitboard, Move, Square};
use xreversi_session::messages::rating_text;
use xreversi_session::{Drill, Mode, Study, Thought};

use super::commands::Command;
use super::layout::Layout;
use super::theme::Mark;
use super::{Canvas, Screen, discs};

/// A rating on a square. One with a `neighbor` on its right leaves a blank, or they would run
/// together. If no number fits, there are only signs.
fn rating_on_square(choice: &Choice, cell: Rect, has_neighbor: bool) -> String {
    let width = usize::from(cell.width) - usize::from(has_neighbor);
    // Tenths of so large a lead are only clutter.
    let is_large = !choice.is_exact() && choice.score().is_some_and(|score| score.abs() >= 9.95);
    let width = if is_large { width.min(4) } else { width };
    let sign = if choice.score() < Some(0.0) { "-" } else { "+" };
    rating_text(choice, width).unwrap_or_else(|| sign.repeat(width.min(2)))
}

impl Screen {
    /// The square whose flips are on show, if it still could be played.
    pub(super) fn previewed(&self) -> Option<Square> {
        let (square, moves) = self.preview?;
        Some(square)
            .filter(|_| moves == self.session().shown().moves && self.session().takes_moves())
    }

    pub(super) fn draw_board(&self, canvas: &mut Canvas, layout: &Layout) {
        let (session, theme) = (self.session(), canvas.theme);
        let (shown, thought) = (session.shown(), session.thought());
        let (position, size) = (shown.position, shown.position.size());
        let marks_moves = session.takes_moves() && session.replay().is_none();
        let legal = if marks_moves { position.legal_squares() } else { Bitboard::empty(size) };
        let values = session.study().map_or(&[][..], Study::values);
        let valued = values.iter().filter_map(|it| Some((it.best_move().square()?, it)));
        let ratings: BTreeMap<_, _> =
            thought.into_iter().flat_map(Thought::ratings).chain(valued).collect();
        let best = values.first().and_then(|best| best.best_move().square());
        let mistake = session.shown_mistake().map(MoveReview::played);
        let mistake = mistake.or(session.drill().and_then(Drill::mistake)).and_then(Move::square);
        let mut previewed =
            self.previewed().map_or(Bitboard::empty(size), |square| position.flips(square));
        previewed.extend(self.previewed());

        for square in Square::all(size) {
            let cell = layout.cell(square);
            let rated = ratings.get(&square);
            let mark = match () {
                _ if rated.is_some() && thought.is_some_and(|t| t.lit() == Some(square)) => {
                    Mark::Lit
                }
                _ if best == Some(square) => Mark::Hint,
                _ if rated.is_some() => Mark::Rated,
                _ if previewed.contains(square) => Mark::Previewed,
                _ if session.hint() == Some(square) => Mark::Hint,
                _ if shown.last == Some(square) => Mark::Last,
                _ if shown.flips.contains(square) => Mark::Flipped,
                _ => Mark::None,
            };
            let paper = theme.square(mark, (square.column() + square.row()) % 2 == 1);
            let text = theme.paint(if mark == Mark::Lit { 16 } else { 231 }, paper).bold();
            let middle = Rect { y: cell.y + (cell.height - 1) / 2, height: 1, ..cell };
            canvas.fill(cell, theme.paint(paper, paper));

            if let Some(color) = position.disc_at(square) {
                let distance = |to: Square| {
                    to.row().abs_diff(square.row()).max(to.column().abs_diff(square.column()))
                };
                let (is_turned, breadth) = match session.since_move().zip(shown.last) {
                    Some((since, last)) if shown.flips.contains(square) => {
                        discs::turning(since, distance(last))
                    }
                    _ => (true, 1.0),
                };
                canvas.disc(cell, if is_turned { color } else { !color }, breadth, paper);
            } else if mistake == Some(square) {
                canvas.centered(middle, if cell.width < 7 { "x" } else { "played" }, theme.alert());
            } else if let Some(choice) = rated {
                let is_first = matches!(mark, Mark::Lit | Mark::Hint);
                let text = if is_first && !theme.has_color { theme.selected() } else { text };
                let text = if choice.is_exact() { text.underlined() } else { text };
                let right = Square::new(square.column() + 1, square.row());
                let has_neighbor =
                    right.is_some_and(|right| position.legal_squares().contains(right));
                let room = Rect {
                    width: cell.width - u16::from(has_neighbor && cell.width < 5),
                    ..middle
                };
                canvas.centered(room, &rating_on_square(choice, cell, has_neighbor), text);
            } else if mark == Mark::Hint {
                canvas.centered(middle, if cell.width < 5 { "?" } else { "best" }, text);
            } else if legal.contains(square) {
                canvas.dot(cell, theme.disc(position.to_move()), paper);
            } else if !theme.has_color {
                canvas.centered(middle, "·", theme.page());
            }

            if !theme.has_color {
                let sign = match mark {
                    Mark::Last => "*",
                    Mark::Flipped => "'",
                    Mark::Previewed => "~",
                    _ => "",
                };
                canvas.text(cell.right() - 1, cell.y, sign, theme.strong());
            }
            if self.cursor == Some(square) && !matches!(session.mode(), Mode::Replay | Mode::Study)
            {
                canvas.cursor(cell, text);
            }
            canvas.targets.push((cell, Command::Square(square)));
        }
        self.draw_labels(canvas, layout);
    }

    /// The labels of the cursor, or of what has been typed, stand out.
    fn draw_labels(&self, canvas: &mut Canvas, layout: &Layout) {
        let (theme, size) = (canvas.theme, self.session().line().size());
        let (column, row) = match self.typed.bytes().next() {
            Some(letter @ b'a'..) => {
                (Some(usize::from(letter - b'a')), self.typed.parse().ok().map(Square::row))
            }
            Some(digit) => (None, Some(super::keys::line_of(digit))),
            None => (self.cursor.map(Square::column), self.cursor.map(Square::row)),
        };
        let style = |is_on| if is_on { theme.strong() } else { theme.faint() };
        for (line, square) in Square::all(size).step_by(size.side() + 1).enumerate() {
            let (cell, name) = (layout.cell(square), square.to_string());
            canvas.centered(
                Rect { y: layout.board.y - 1, ..cell },
                &name[..1],
                style(column == Some(line)),
            );
            let y = cell.y + (cell.height - 1) / 2;
            canvas.text(
                layout.board.x - 3,
                y,
                &format!("{:>2}", &name[1..]),
                style(row == Some(line)),
            );
        }
    }
}

impl Canvas<'_> {
    fn cursor(&mut self, cell: Rect, style: ratatui::style::Style) {
        let (left, right, top, bottom) = (cell.x, cell.right() - 1, cell.y, cell.bottom() - 1);
        let corners: &[_] = match (cell.width, cell.height) {
            (2, _) => &[(right, top, "<")],
            (_, 1) => &[(left, top, "["), (right, top, "]")],
            _ => &[(left, top, "┏"), (right, top, "┓"), (left, bottom, "┗"), (right, bottom, "┛")],
        };
        for &(x, y, glyph) in corners {
            self.text(x, y, glyph, style);
        }
    }
}

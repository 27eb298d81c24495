//! Drawing the panel of a study.

use ratatui::layout::Rect;
use xreversi_ai::Choice;
use xreversi_core::{Color, Move};
use xreversi_formats::printable;
use xreversi_session::messages::rating_text;
use xreversi_session::{Action, Study};

use super::commands::{Command, Prompt};
use super::{Canvas, Screen};
use crate::words::wrap;

/// What the lower part of the panel lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Moves,
    Values,
    Book,
    Games,
}

impl Tab {
    const ALL: [(Self, &str); 4] = [
        (Self::Moves, "Moves"),
        (Self::Values, "Values"),
        (Self::Book, "Book"),
        (Self::Games, "Games"),
    ];

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

/// Takes up to `rows` off the top of `area`.
pub(super) fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (area.y + top.height, area.height - top.height);
    top
}

fn names(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

impl Screen {
    pub(super) fn draw_study(&self, canvas: &mut Canvas, study: &Study, mut area: Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let (position, is_roomy) = (session.shown().position, area.height >= 20);
        for color in Color::ALL {
            let (row, name) = (take_rows(&mut area, 1), self.host.narrator().name(color));
            let name = name.unwrap_or(self.host.vocabulary().color(color));
            self.draw_side(canvas, row, color, &name.to_string());
        }
        let place = self.host.narrator().place_in_record().to_string();
        canvas.clipped(take_rows(&mut area, 1), &place, theme.page());
        self.draw_graph(canvas, take_rows(&mut area, if is_roomy { 4 } else { 2 }));

        let (head, tail) = (take_rows(&mut area, 1), take_rows(&mut area, 1));
        if let Some(best) = study.values().first() {
            let score = rating_text(best, 7).unwrap_or_default();
            let how =
                if best.is_exact() { "exact".into() } else { format!("depth {}", best.depth()) };
            let x = canvas.clipped(head, &format!("{score} {how}"), theme.strong());
            canvas.targets.push((Rect { width: x - head.x, ..head }, self.best_move()));
            let line = wrap(&names(best.line()), tail.width.into());
            canvas.clipped(tail, &line[0], theme.page());
        } else if let Some(outcome) = session.line().outcome().filter(|_| position.is_over()) {
            canvas.clipped(
                head,
                &self.host.vocabulary().outcome(&outcome, None).to_string(),
                theme.strong(),
            );
        }

        self.draw_comment(canvas, &mut area);
        self.draw_tabs(canvas, take_rows(&mut area, 1));
        match self.tab {
            Tab::Moves => {
                self.draw_continuations(canvas, &mut area);
                self.draw_moves(canvas, area);
            }
            Tab::Values => draw_choices(canvas, area, study.values(), ""),
            Tab::Book => draw_choices(canvas, area, &session.book_moves(), "Not in the book."),
            Tab::Games => self.draw_explorer(canvas, study, area),
        }
    }

    /// Plays the move that looks best so far.
    pub(super) fn best_move(&self) -> Command {
        let best = self.session().study().and_then(|study| study.values().first());
        best.map_or(Command::Nothing, |best| Action::Play(best.best_move()).into())
    }

    /// At the bottom of `area`, in up to half of it.
    fn draw_comment(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Some(comment) = self.session().comment() else { return };
        let most = usize::from(area.height / 2);
        let start: String = comment.chars().take(most * usize::from(area.width) + 1).collect();
        let mut lines = wrap(&printable(&start), area.width.into());
        if lines.len() > most || start.len() < comment.len() {
            lines.truncate(most.saturating_sub(1));
            lines.push("(more...)".into());
        }
        area.height -= (lines.len() as u16).min(area.height);
        let own = Rect { y: area.bottom(), height: lines.len() as u16, ..*area };
        for (row, line) in own.rows().zip(lines) {
            canvas.clipped(row, &line, canvas.theme.comment());
        }
        canvas.targets.push((own, Command::Ask(Prompt::Comment)));
    }

    /// A narrow panel has room only for the one on show.
    fn draw_tabs(&self, canvas: &mut Canvas, row: Rect) {
        let (theme, next) = (canvas.theme, Command::Tab(self.tab.next()));
        canvas.fill(row, theme.raised());
        canvas.targets.push((row, next));
        canvas.text(row.right() - 2, row.y, "F3", theme.key());
        let mut x = row.x;
        for (tab, name) in Tab::ALL {
            let style = if tab == self.tab { theme.selected() } else { theme.raised() };
            if row.width >= 30 {
                x = canvas.button(x, row.y, &format!(" {name} "), style, Command::Tab(tab));
            } else if tab == self.tab {
                canvas.text(x, row.y, &format!(" {name} "), style);
            }
        }
    }

    /// The moves that the record has from here, unless there is just the one that Right makes.
    fn draw_continuations(&self, canvas: &mut Canvas, area: &mut Rect) {
        let (session, theme) = (self.session(), canvas.theme);
        let (all, next) =
            (session.continuations(), session.line().moves().get(session.shown().moves));
        if all.iter().eq(next) {
            return;
        }
        let row = take_rows(area, 1);
        let mut x = canvas.text(row.x, row.y, "Next", theme.faint());
        for m in all {
            let text = format!(" {m}");
            if x + text.len() as u16 <= row.right() {
                let style = if Some(&m) == next { theme.strong() } else { theme.comment() };
                x = canvas.button(x, row.y, &text, style, Action::Play(m).into());
            }
        }
    }

    fn draw_explorer(&self, canvas: &mut Canvas, study: &Study, mut area: Rect) {
        let (theme, mover) = (canvas.theme, self.session().shown().position.to_move());
        let Some(explorer) = study.explorer() else {
            let advice = "Open a file of many games, or choose Study, Explore my games.";
            for (row, line) in area.rows().zip(wrap(advice, area.width.into())) {
                canvas.clipped(row, &line, theme.faint());
            }
            return;
        };
        let (head, count) = (take_rows(&mut area, 1), explorer.games().len());
        let text = format!("{count} game{}", if count == 1 { "" } else { "s" });
        canvas.clipped(head, &text, theme.strong().underlined());
        canvas.text(head.right() - 2, head.y, "^L", theme.faint());
        canvas.targets.push((head, Command::List));
        for (row, stats) in area.rows().zip(explorer.moves()) {
            let score = stats.score(mover).map(|score| format!("{:.0}%", 100.0 * score));
            let (m, score) = (stats.played.to_string(), score.unwrap_or_default());
            canvas.clipped(row, &format!("{m:<4}{:>7}{score:>5}", stats.games), theme.page());
            canvas.targets.push((row, Action::Play(stats.played).into()));
        }
    }
}

/// A row for each move, with its score and as much of its line as fits.
fn draw_choices(canvas: &mut Canvas, area: Rect, choices: &[Choice], if_none: &str) {
    if choices.is_empty() {
        canvas.clipped(area, if_none, canvas.theme.faint());
    }
    for (row, choice) in area.rows().zip(choices) {
        let (m, score) = (choice.best_move(), rating_text(choice, 6).unwrap_or_default());
        let x =
            canvas.clipped(row, &format!("{:<4}{score:>6}  ", m.to_string()), canvas.theme.page());
        let rest = Rect { x, width: row.right() - x, ..row };
        if let Some(line) = wrap(&names(&choice.line()[1..]), rest.width.into()).first() {
            canvas.clipped(rest, line, canvas.theme.faint());
        }
        canvas.targets.push((row, Action::Play(m).into()));
    }
}

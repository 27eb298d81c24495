//! The person's progress, for the dialogs that show it.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::{Level, Phase};
use xreversi_core::BoardSize;
use xreversi_session::messages::Message;
use xreversi_session::{GameLoss, Lesson, Session};

/// The loss by phase is that of the last games, this many.
const RECENT_GAMES: usize = 20;

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Learning {
    lessons: Vec<LessonRow>,
    /// The levels that have been beaten on the board of the next game.
    beaten: Vec<u32>,
    has_solved_daily: bool,
    /// The person's names, once they have said them.
    names: Option<Vec<String>>,
    games_to_assess: usize,
    /// One chart for each board that has a reviewed game.
    charts: Vec<Chart>,
    /// The lines that the computer follows on the board in play.
    opening_lines: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
struct LessonRow {
    name: &'static str,
    title: Message,
    is_done: bool,
}

/// The discs that a move lost, on average.
#[derive(Debug, Serialize, Tsify)]
struct Chart {
    side: usize,
    /// Each game's time and its loss, the earliest first.
    games: Vec<(f64, f64)>,
    phases: [Option<f64>; 3],
}

impl Learning {
    pub(super) fn of(session: &Session) -> Self {
        let (progress, losses, settings) =
            (session.progress(), session.losses(), session.settings());
        let row = |it: Lesson| LessonRow {
            name: it.name(),
            title: it.title(),
            is_done: progress.has_finished(it),
        };
        let chart = |size: BoardSize| {
            let games = || losses.iter().copied().filter(|game| game.size() == size);
            let point = |game: &GameLoss| Some((game.time() as f64, GameLoss::mean([game], None)?));
            let phases =
                Phase::ALL.map(|it| GameLoss::mean(games().rev().take(RECENT_GAMES), Some(it)));
            let games: Vec<_> = games().filter_map(point).collect();
            (!games.is_empty()).then_some(Chart { side: size.side(), games, phases })
        };
        let lines =
            settings.opening_lines.iter().filter(|(size, _)| *size == session.game().size());
        Self {
            lessons: Lesson::all().into_iter().map(row).collect(),
            beaten: (1..=Level::MAX)
                .filter(|&level| progress.has_beaten(settings.size, level))
                .collect(),
            has_solved_daily: session.has_solved_daily(),
            names: progress.names().map(<[_]>::to_vec),
            games_to_assess: session.games_to_assess(),
            charts: BoardSize::all().filter_map(chart).collect(),
            opening_lines: lines.map(|(_, line)| line.clone()).collect(),
        }
    }
}

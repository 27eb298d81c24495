//! `xreversi match`.

mod tally;
mod timed;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use xreversi_ai::{Clock, MatchGame, Standing};
use xreversi_core::hot::usable_threads;
use xreversi_core::{Color, Opening};
use xreversi_formats::{Ending, Format, Record, Verdict};

use crate::input::Input;
use crate::interrupt;
use crate::output::note;
use crate::output::progress::Progress;
use crate::output::sink::{Sink, file_named};
use crate::players::{Computer, Thinking, memory, names};
use crate::shared::Shared;
use tally::Tally;
use timed::Timed;

#[derive(clap::Args)]
pub struct Match {
    #[arg(value_name = "P", help = format!("The player whose result is reported: {}", names()))]
    first: Computer,
    /// Its opponent
    #[arg(value_name = "Q")]
    second: Computer,
    /// Games or positions to start from, a pair of games from each in turn; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many games, in pairs with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Random moves that vary each pair's start [default: 8, or 0 if the input has several games]
    #[arg(long, value_name = "N")]
    random_moves: Option<usize>,
    /// Keep each pair of games as it ends, as SGF unless the name ends in .ggf, .pgn, .obf or .txt
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Each side's time for a whole game, as in 30s; nobody loses on time
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    clock: Option<Duration>,
    #[command(flatten)]
    thinking: Thinking,
}

impl Match {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let contest = self.prepare(shared)?.seed(shared.seed());
        let tally = Mutex::new(Tally::new(self.games, self.open_sink(shared)?));
        let tally = || tally.lock().unwrap_or_else(PoisonError::into_inner);
        // The threads go to playing several games at once.
        let at_once = (usable_threads(Some(shared.threads())) as u64).min(self.games) as usize;
        let at_once = memory::threads_that_fit(at_once);
        let players = [&self.first, &self.second];
        let mut allowance = self.thinking.allowance(shared)?.shared_by(&players, at_once);
        allowance.resources.threads = Some(1);
        let [first, second] = players.map(|computer| Timed::new(computer, allowance));
        let mut limits = self.thinking.limits();
        if let Some(time) = self.clock {
            limits = limits.with_clock(Clock::new(time));
        }

        let (progress, mut played, mut kept) = (Progress::new(), 0, Ok(()));
        let watch = |game: &MatchGame| {
            let mut tally = tally();
            played += 1;
            progress.set(played as f64 / self.games as f64);
            if let Some(message) = self.describe_forfeit(game) {
                progress.note(format_args!("game {played}: {message}"));
            }
            kept = tally.add(game, |game| self.record(game));
            if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let report_so_far = || {
            // While this is held no game counts, such as one lost by an engine that we kill.
            let tally = tally();
            progress.clear();
            note(format_args!(
                "interrupted after {} of {} games",
                tally.standing().games(),
                self.games
            ));
            let _ = self.report(tally.standing(), shared);
            tally
        };
        let play = || contest.threads(at_once).limits(limits).run_watching(&first, &second, watch);
        let standing = interrupt::reporting(play, report_so_far)?;
        drop(progress);
        kept?;

        if !shared.json {
            let [first, second] = [first, second].map(|side| side.thought().as_secs_f64());
            note(format_args!("they thought for {first:.1} s and {second:.1} s"));
        }
        self.report(&standing, shared)
    }

    fn open_sink(&self, shared: &Shared) -> Result<Option<Sink>> {
        let Some(out) = &self.out else { return Ok(None) };
        let (path, format) = (file_named(Some(out)), Format::from_path(out).unwrap_or(Format::Sgf));
        Input::new(&self.files, shared).protect(path)?;
        Sink::new(path, format, shared).map(Some)
    }

    fn report(&self, standing: &Standing, shared: &Shared) -> Result<()> {
        // JSON has no infinity; serde_json writes it as null.
        let json = || {
            json!({
                "games": standing.games(),
                "wins": standing.wins(),
                "draws": standing.draws(),
                "losses": standing.losses(),
                "forfeits": standing.forfeits(),
                "elo": standing.elo(),
                "elo_low": standing.elo_interval().0,
                "elo_high": standing.elo_interval().1,
            })
        };
        let text = || format!("{} against {}: {standing}", self.first, self.second);
        shared.report(json, text)
    }

    fn prepare(&self, shared: &Shared) -> Result<xreversi_ai::Match> {
        let (input, mut starts) = (Input::new(&self.files, shared), Vec::new());
        input.for_each(|_, Record { game, .. }| {
            // Each pair draws its own placements, rather than all sharing one simulated opening.
            let is_simulated = !input.is_given() && game.opening() != Some(Opening::Modern);
            let start = game.up_to(0).filter(|_| is_simulated).unwrap_or(game);
            if (starts.len() as u64) < self.games.max(2) {
                starts.push(start);
            }
            Ok(())
        })?;
        let random_moves = self.random_moves.or((starts.len() > 1).then_some(0));
        let contest = xreversi_ai::Match::new(self.games).starting_from_each(starts);
        Ok(match random_moves {
            Some(moves) => contest.random_moves(moves),
            None => contest,
        })
    }

    fn record(&self, game: &MatchGame) -> Record {
        let mut record = Record::new(game.game().clone());
        let name = |color| {
            if color == game.first_color() { &self.first } else { &self.second }.to_string()
        };
        [record.black, record.white] = Color::ALL.map(|color| Some(name(color)));
        record.result =
            game.forfeit().map(|forfeit| Verdict::win(!forfeit.color(), Ending::Forfeit));
        record
    }

    fn describe_forfeit(&self, game: &MatchGame) -> Option<String> {
        let forfeit = game.forfeit()?;
        let loser = if forfeit.color() == game.first_color() { &self.first } else { &self.second };
        Some(format!("{loser} forfeits as {}: {forfeit}", forfeit.color()))
    }
}

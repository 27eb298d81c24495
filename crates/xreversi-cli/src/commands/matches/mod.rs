//! `xreversi match`.

mod conditions;
mod openings;
mod tally;
mod timed;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use clap::builder::ArgPredicate;
use serde_json::json;
use xreversi_ai::{Hypothesis, MatchGame, Sprt, Standing};
use xreversi_core::Color;
use xreversi_formats::{Ending, Format, Record, Verdict};

use crate::input::Input;
use crate::interrupt;
use crate::output::note;
use crate::output::progress::Progress;
use crate::output::sink::{Sink, file_named};
use crate::players::{Computer, names};
use crate::shared::Shared;
use conditions::Conditions;
use openings::Openings;
use tally::Tally;

/// How many starts are kept, where the number of games must not decide it.
const MANY_STARTS: u64 = 1 << 16;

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
    /// How many games, in pairs with the colours swapped; with --sprt, the most, 100000 unless given
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(default_value_if("sprt", ArgPredicate::IsPresent, "100000"))]
    games: u64,
    /// Stop as soon as it is clear whether P is ELO0 or ELO1 stronger, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    openings: Openings,
    /// Keep each pair of games as it ends, as SGF unless the name ends in .ggf, .pgn, .obf or .txt
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Match {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let contest = self.prepare(shared)?;
        let tally = Mutex::new(Tally::new(self.games, self.open_sink(shared)?));
        let tally = || tally.lock().unwrap_or_else(PoisonError::into_inner);
        let (sides, at_once) =
            self.conditions.entrants(&[&self.first, &self.second], self.games, shared)?;
        let (first, second) = (&sides[0], &sides[1]);

        let progress = if self.sprt.is_some() { Progress::thinking() } else { Progress::new() };
        let (mut played, mut kept) = (0, Ok(()));
        let watch = |game: &MatchGame| {
            let mut tally = tally();
            played += 1;
            if let Some(message) = self.describe_forfeit(game) {
                progress.note(format_args!("game {played}: {message}"));
            }
            kept = tally.add(game, |game| self.record(game));
            match self.sprt {
                Some(sprt) => progress.say(|| describe_test(sprt, tally.standing())),
                None => progress.set(played as f64 / self.games as f64),
            }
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
        let play = || contest.threads(at_once).run_watching(first, second, watch);
        let standing = interrupt::reporting(play, report_so_far)?;
        drop(progress);
        kept?;

        self.openings.warn_if_too_few(&standing);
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
            let mut object = json!({
                "games": standing.games(),
                "wins": standing.wins(),
                "draws": standing.draws(),
                "losses": standing.losses(),
                "forfeits": standing.forfeits(),
                "elo": standing.elo(),
                "elo_low": standing.elo_interval().0,
                "elo_high": standing.elo_interval().1,
                "distinct_games": standing.distinct_games(),
                "repeated_pairs": standing.repeated_pairs(),
            });
            if let Some(sprt) = self.sprt {
                object["llr"] = sprt.llr(standing).into();
                object["verdict"] = sprt.verdict(standing).map(|it| it.to_string()).into();
            }
            object
        };
        let text = || {
            let mut text = format!("{} against {}: {standing}", self.first, self.second);
            if self.openings.balanced {
                text += &format!(", {} distinct games", standing.distinct_games());
            }
            match self.sprt {
                Some(sprt) => format!("{text}\n{}", describe_test(sprt, standing)),
                None => text,
            }
        };
        shared.report(json, text)
    }

    fn prepare(&self, shared: &Shared) -> Result<xreversi_ai::Match> {
        // A balanced match passes over most starts.
        let most = if self.openings.balanced { MANY_STARTS } else { 0 };
        let input = Input::new(&self.files, shared);
        let contest = self.openings.contest(self.games, &input, most.max(self.games), shared)?;
        let contest = contest.limits(self.conditions.limits());
        Ok(match self.sprt {
            Some(sprt) => contest.sprt(sprt),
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

fn describe_test(sprt: Sprt, standing: &Standing) -> String {
    let (llr, (lower, upper), games) = (sprt.llr(standing), sprt.llr_bounds(), standing.games());
    let verdict = match sprt.verdict(standing) {
        Some(Hypothesis::H0) => "H0 accepted, the lower difference",
        Some(Hypothesis::H1) => "H1 accepted, the higher difference",
        None => "no verdict",
    };
    format!(
        "SPRT {sprt} after {games} games: LLR {llr:+.2} ({lower:+.2} to {upper:+.2}), {verdict}"
    )
}

//! `xreversi match`.

mod conditions;
mod openings;
mod tally;
mod timed;
pub mod tournament;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use clap::builder::ArgPredicate;
use serde_json::json;
use xreversi_ai::{Hypothesis, MatchGame, ResumedMatch, Sprt, Standing};
use xreversi_files::{Heading, MatchFile};
use xreversi_formats::Format;
use xreversi_protocol::Computer;

use crate::input::Input;
use crate::interrupt;
use crate::output::destination::Destination;
use crate::output::note;
use crate::output::progress::Progress;
use crate::players::{Allowance, computer};
use crate::shared::Shared;
use crate::sink::{Sink, file_named};
use conditions::Conditions;
use openings::Openings;
use tally::Tally;
use timed::Timed;

/// How many starts are kept, where the number of games must not decide it.
const MANY_STARTS: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Match {
    #[arg(value_name = "P", value_parser = computer)]
    #[arg(help = format!("The player whose result is reported: {}", Computer::names()))]
    first: Computer,
    /// Its opponent
    #[arg(value_name = "Q", value_parser = computer)]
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
    /// Go on after the games that are already in the file of --out, with their seed
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    conditions: Conditions,
}

impl Match {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let players = [&self.first, &self.second];
        let (allowance, at_once) = self.conditions.allowance(&players, self.games, shared)?;
        let [first, second] = &players.map(|player| Timed::new(player, allowance.clone()));
        let (contest, heading, sink) = self.begin(&allowance, at_once, shared)?;
        let tally = Mutex::new(Tally::new(self.games, contest.standing().clone(), sink));
        let tally = || tally.lock().unwrap_or_else(PoisonError::into_inner);

        let progress = if self.sprt.is_some() { Progress::thinking() } else { Progress::new() };
        let (mut played, mut kept) = (contest.standing().games(), Ok(()));
        let watch = |game: &MatchGame| {
            let mut tally = tally();
            played += 1;
            if let Some(message) = describe_forfeit(players, game) {
                progress.note(format_args!("game {played}: {message}"));
            }
            kept = tally.add(game, |game| heading.record(game));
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
        let play = || contest.run_watching(first, second, watch);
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

    /// The match with any games that its file already holds, and where the others go.
    fn begin(
        &self,
        allowance: &Allowance,
        threads: usize,
        shared: &Shared,
    ) -> Result<(ResumedMatch, Heading, Option<Sink>)> {
        let out = self.out.as_deref();
        let (path, format) =
            (file_named(out), out.and_then(Format::from_path).unwrap_or(Format::Sgf));
        if out.is_some() {
            Input::new(&self.files, shared).protect(path)?;
        }
        let refusal = || {
            format!("cannot resume from {}", path.unwrap_or(Path::new("standard output")).display())
        };
        let (mut file, mut sink) = (None, None);
        if self.resume {
            interrupt::clean_up_first();
            let open = |path| Ok((MatchFile::open(path, format)?.forced(shared.force), path));
            file =
                Some(path.context("it is not a plain file").and_then(open).with_context(refusal)?);
        } else if out.is_some() {
            sink = Some(Sink::new(path, Destination::claim, format, shared)?);
        }
        if let Some(seed) = file.as_mut().and_then(|(file, _)| file.seed()) {
            shared.default_seed_to(seed);
        }

        let contest = self.prepare(allowance, shared)?.threads(threads);
        let players = [&self.first, &self.second].map(Computer::to_string);
        let (mut resumed, heading) =
            (contest.resume(), Heading { players, event: contest.event() });
        if let Some((file, path)) = file {
            let restored = file.restore(&mut resumed, &heading).map_err(|error| {
                let advice = if error.can_be_forced() { "; add --force to go on" } else { "" };
                anyhow!("{}: {error}{advice}", refusal())
            })?;
            let games = resumed.standing().games();
            if restored.dropped_a_game {
                note(format_args!("game {} was cut short, and is dropped", games + 1));
            }
            if !shared.json && games > 0 {
                note(format_args!("going on after {games} games"));
            }
            sink = Some(Sink::to(Destination::after(path, restored.claim), format, shared));
        }
        Ok((resumed, heading, sink))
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

    fn prepare(&self, allowance: &Allowance, shared: &Shared) -> Result<xreversi_ai::Match> {
        // A balanced match passes over most starts, and one that is kept may be given more games.
        let most = if self.openings.balanced || self.out.is_some() { MANY_STARTS } else { 0 };
        let input = Input::new(&self.files, shared);
        let contest =
            self.openings.contest(self.games, &input, most.max(self.games), allowance, shared)?;
        let built_in = [&self.first, &self.second].into_iter().filter_map(Computer::spec);
        let built_in = built_in.map(|spec| (spec, &allowance.resources));
        let contest = contest.limits(self.conditions.limits()).played_by(built_in);
        Ok(match self.sprt {
            Some(sprt) => contest.sprt(sprt),
            None => contest,
        })
    }
}

fn describe_forfeit(players: [&Computer; 2], game: &MatchGame) -> Option<String> {
    let forfeit = game.forfeit()?;
    let loser = players[usize::from(forfeit.color() != game.first_color())];
    Some(format!("{loser} forfeits as {}: {forfeit}", forfeit.color()))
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

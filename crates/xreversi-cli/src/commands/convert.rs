//! `xreversi convert`.

use std::io::{self, BufRead};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use xreversi_files::Loss;
use xreversi_formats::Format;

use crate::input::{FILES, Given, Input};
use crate::output::destination::Destination;
use crate::output::progress::Progress;
use crate::output::{grouped, note, pace};
use crate::shared::Shared;
use crate::sink::{Sink, file_named};
use crate::symmetry::Turning;

const FORMATS: [&str; 5] = ["transcript", "obf", "ggf", "sgf", "pgn"];

#[derive(clap::Args)]
pub struct Convert {
    #[arg(value_name = "FILE", help = format!("{FILES} [default: a pipe, or else a new game]"))]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(FORMATS).try_map(|name| name.parse::<Format>()))]
    to: Format,
    /// The file to write, which is replaced only once it is whole [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    turning: Turning,
}

impl Convert {
    pub fn run(mut self, shared: &Shared) -> Result<()> {
        if self.files.is_empty() && reads_a_pipe(shared)? {
            self.files.push("-".into());
        }
        let (input, out) = (
            Input::new(&self.files, shared).symmetry(self.turning.symmetry),
            file_named(self.out.as_deref()),
        );
        let (mut sink, is_to_file) =
            (Sink::new(out, Destination::open, self.to, shared)?, out.is_some());
        if sink.is_stream() {
            // We would read what we write, without end.
            input.protect(out)?;
        }
        let (progress, began, mut games) = (is_to_file.then(Progress::counter), Instant::now(), 0);
        input.for_each_given(|Given { record, uncut, origin, .. }| {
            if let Some(uncut) = &uncut {
                sink.destination().allow_loss(Loss::Changes, origin, Some(uncut))?;
            }
            // The other games may be those of any input.
            for origin in input.origins().filter(|_| shared.index.is_some()) {
                sink.destination().allow_choice(origin, uncut.as_ref().unwrap_or(&record))?;
            }
            sink.write_copy(&record, origin)?;
            games += 1;
            if let Some(progress) = &progress {
                progress.count(games);
            }
            Ok(())
        })?;
        drop(progress);
        if shared.failures() > 0 {
            ensure!(
                sink.is_stream() || games > 0,
                "no game was read, so the output file is left as it was"
            );
            input
                .origins()
                .try_for_each(|it| sink.destination().allow_loss(Loss::SkippedGames, it, None))?;
        }
        sink.commit()?;

        let seconds = began.elapsed().as_secs_f64();
        if shared.json {
            shared.report(|| json!({"games": games, "seconds": seconds}), String::new)?;
        } else if is_to_file {
            let noun = if games == 1 { "game" } else { "games" };
            note(format_args!("{} {noun} {}", grouped(games), pace(games, seconds)));
        }
        Ok(())
    }
}

/// Whether standard input is meant, though no input was named. `--size` or a handicap may be for a
/// new game instead, if nothing comes.
fn reads_a_pipe(shared: &Shared) -> Result<bool> {
    if shared.game.is_some() || shared.names_opening() || !is_piped() {
        return Ok(false);
    }
    let may_be_new = shared.size.is_some() || shared.handicap().is_some();
    Ok(!may_be_new || !io::stdin().lock().fill_buf()?.is_empty())
}

/// Whether standard input is a pipe or a file, and not a device such as a terminal or `/dev/null`.
fn is_piped() -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;

        let input = same_file::Handle::stdin().and_then(|input| input.as_file().metadata());
        input.is_ok_and(|input| !input.file_type().is_char_device())
    }
    #[cfg(not(unix))]
    !io::IsTerminal::is_terminal(&io::stdin())
}

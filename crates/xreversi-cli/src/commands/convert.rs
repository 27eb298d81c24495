//! `xreversi convert`.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use xreversi_formats::Format;

use crate::input::{FILES, Input};
use crate::output::{grouped, note, pace};
use crate::progress::Progress;
use crate::shared::Shared;
use crate::sink::Sink;

const FORMATS: [&str; 5] = ["transcript", "obf", "ggf", "sgf", "pgn"];

#[derive(clap::Args)]
pub struct Convert {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(FORMATS).try_map(|name| name.parse::<Format>()))]
    to: Format,
    /// The file to write, which is replaced only once it is whole [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Convert {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let is_to_file = self.out.as_ref().is_some_and(|out| out.as_os_str() != "-");
        let mut sink = Sink::new(self.out.as_ref(), self.to, shared)?;
        let (progress, began, mut games) = (is_to_file.then(Progress::counter), Instant::now(), 0);
        Input::new(&self.files, shared).for_each(|record| {
            sink.write(&record)?;
            games += 1;
            if let Some(progress) = &progress {
                progress.count(games);
            }
            Ok(())
        })?;
        drop(progress);
        let would_lose = shared.failures() > 0 && (games == 0 || self.overwrites_input());
        ensure!(
            !(is_to_file && would_lose),
            "the output file is left as it was, so that no game is lost"
        );
        sink.finish()?;

        let seconds = began.elapsed().as_secs_f64();
        if shared.json {
            shared.report(|| json!({"games": games, "seconds": seconds}), String::new)?;
        } else if is_to_file {
            note(format_args!("{} games {}", grouped(games), pace(games, seconds)));
        }
        Ok(())
    }

    fn overwrites_input(&self) -> bool {
        let out = self.out.as_ref().and_then(|out| fs::canonicalize(out).ok());
        out.is_some() && self.files.iter().any(|file| fs::canonicalize(file).ok() == out)
    }
}

//! `xreversi convert`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use xreversi_formats::Format;

use crate::input::{FILES, Input};
use crate::output::progress::Progress;
use crate::output::sink::{Sink, file_named};
use crate::output::{grouped, note, pace};
use crate::shared::Shared;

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
        let (input, out) = (Input::new(&self.files, shared), file_named(self.out.as_deref()));
        let (mut sink, is_to_file) = (Sink::new(out, self.to, shared)?, out.is_some());
        if sink.is_stream() {
            // We would read what we write, without end.
            input.protect(out)?;
        }
        let (progress, began, mut games) = (is_to_file.then(Progress::counter), Instant::now(), 0);
        input.for_each(|_, record| {
            sink.write([record])?;
            games += 1;
            if let Some(progress) = &progress {
                progress.count(games);
            }
            Ok(())
        })?;
        drop(progress);
        let would_lose = shared.failures() > 0 && (games == 0 || input.includes(out));
        ensure!(
            sink.is_stream() || !would_lose,
            "the output file is left as it was, so that no game is lost"
        );
        sink.commit()?;

        let seconds = began.elapsed().as_secs_f64();
        if shared.json {
            shared.report(|| json!({"games": games, "seconds": seconds}), String::new)?;
        } else if is_to_file {
            note(format_args!("{} games {}", grouped(games), pace(games, seconds)));
        }
        Ok(())
    }
}

//! `xreversi play`: choosing the display.

mod console;
pub mod options;
mod plain;
mod screen;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;

use crate::input::Input;
use crate::shared::Shared;
use options::Options;

#[derive(clap::Args)]
pub struct Play {
    /// A game to go on with, or many to choose from
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

impl Play {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let (input, options) = (Input::new(&self.files, shared), &self.options);
        let has_screen = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        if options.vt100 || has_screen && !options.plain && !shared.json {
            screen::play(options, &input, shared)
        } else {
            plain::play(options, &input, shared)
        }
    }
}

//! `xreversi completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::output::print;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut grammar: clap::Command) -> Result<()> {
        // Written straight to a closed pipe, the generator would panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "xreversi", &mut script);
        print(String::from_utf8(script)?.trim_end().into())
    }
}

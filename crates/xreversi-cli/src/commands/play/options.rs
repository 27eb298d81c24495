//! The options of `play`.

use anyhow::Result;
use xreversi_ai::Participant;
use xreversi_protocol::Computer;

use crate::players::{Allowance, Thinking, participant};
use crate::shared::Shared;

/// The options that also work with no command.
#[derive(clap::Args)]
pub struct Options {
    #[arg(long, visible_alias = "blue", value_name = "PLAYER", value_parser = participant)]
    #[arg(help = format!("Who moves first: human, {} [default: human]", Computer::names()))]
    pub(super) black: Option<Participant>,
    /// Who moves second [default: level:4]
    #[arg(long, visible_alias = "yellow", value_name = "PLAYER", value_parser = participant)]
    pub(super) white: Option<Participant>,
    /// Play line by line, as is done when there is no terminal
    #[arg(long)]
    pub(super) plain: bool,
    /// Play on the VT-100 display of 1983, where the letter is the row
    #[arg(long, conflicts_with_all = ["plain", "json"])]
    pub(super) vt100: bool,
    #[command(flatten)]
    pub(super) thinking: Thinking,
}

impl Options {
    /// What each of the named computers is allowed.
    pub(super) fn allowance(&self, shared: &Shared) -> Result<Allowance> {
        let built_in =
            [&self.black, &self.white].into_iter().flatten().filter_map(Participant::spec);
        Ok(self.thinking.allowance(shared)?.shared_by(built_in, 1))
    }
}

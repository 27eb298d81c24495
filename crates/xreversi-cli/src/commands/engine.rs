//! `xreversi gtp` and `xreversi nboard`.

use std::io;

use anyhow::Result;
use xreversi_protocol::{Protocol, serve};

use crate::players::{Computer, NAMES, Thinking};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Engine {
    #[arg(long, default_value = "search", help = format!("Who chooses the moves: {NAMES}"))]
    player: Computer,
    #[command(flatten)]
    thinking: Thinking,
}

impl Engine {
    pub fn run(self, protocol: Protocol, shared: &Shared) -> Result<()> {
        let mut player = self.player.start_by(&self.thinking, shared)?;
        Ok(serve(protocol, &mut player, &self.thinking.limits(), io::stdin(), io::stdout())?)
    }
}

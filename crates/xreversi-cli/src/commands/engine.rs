//! `xreversi gtp` and `xreversi nboard`.

use anyhow::Result;
use xreversi_protocol::{Computer, Protocol, Server};

use crate::players::{Thinking, computer};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Engine {
    #[arg(long, default_value = "search", value_parser = computer)]
    #[arg(help = format!("Who chooses the moves: {}", Computer::names()))]
    player: Computer,
    #[command(flatten)]
    thinking: Thinking,
}

impl Engine {
    pub fn run(self, protocol: Protocol, shared: &Shared) -> Result<()> {
        let mut player = self.thinking.allowance(shared)?.start_alone(&self.player, shared)?;
        let server = Server::new(protocol).limits(self.thinking.limits());
        Ok(server.serve_stdio(&mut player)?)
    }
}

//! Makes the data that `xreversi-ai` has built in.

#![forbid(unsafe_code)]

mod checkpoint;
mod ratings;
mod weights;

use clap::Parser;

/// Makes the data that xreversi-ai has built in. Run it from the root of the workspace.
#[derive(Parser)]
enum Command {
    /// Learn the position rating arrays by self-play
    Ratings(ratings::Options),
    /// Learn the evaluation weights of the search by self-play
    Weights(weights::Options),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Ratings(options) => ratings::train(&options),
        Command::Weights(options) => weights::train(&options),
    }
}

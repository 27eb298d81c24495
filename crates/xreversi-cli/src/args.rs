//! The command line as a whole.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser};

use crate::commands::{Command, play};
use crate::shared::Shared;

/// Reversi on every even board from 4x4 to 26x26. With no command, it starts a game.
#[derive(Parser)]
#[command(name = "xreversi", bin_name = "xreversi", version, max_term_width = 100)]
#[command(after_help = "Example:\n  xreversi --size 10 --white greedy")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    table: play::Table,
    #[command(flatten)]
    shared: Shared,
}

/// Exits with status 2 on wrong usage.
pub fn parse() -> (Command, Shared) {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let Some(command) = cli.command else {
        return (Command::Play(play::Play { table: cli.table, files: Vec::new() }), cli.shared);
    };
    let of_play = play::Table::augment_args(clap::Command::new("play"));
    let is_given = |arg: &&clap::Arg| {
        matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    if let Some(arg) = of_play.get_arguments().find(is_given) {
        let message = format!("--{} is an option of `play`, and goes after it", arg.get_id());
        Cli::command().error(ErrorKind::ArgumentConflict, message).exit();
    }
    (command, cli.shared)
}

#[cfg(test)]
#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}

//! The command line as a whole.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::commands::play::Play;
use crate::commands::play::options::Options;
use crate::shared::Shared;

/// Reversi on every even board from 4x4 to 26x26. With no command, it starts a game.
#[derive(Parser)]
#[command(name = "xreversi", bin_name = "xreversi", version, max_term_width = 100)]
#[command(after_help = "Example:\n  xreversi --size 10 --white greedy")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    shared: Shared,
}

/// Exits with status 2 on wrong usage.
pub fn parse() -> (Command, Shared) {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let Some(command) = cli.command else {
        return (Command::Play(Play { options: cli.options, files: Vec::new() }), cli.shared);
    };
    let of_play = Options::augment_args(clap::Command::new("play"));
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
mod tests {
    use std::fmt::Write;

    use super::*;

    /// `cli` and all the commands under it, each with the words that call it.
    fn commands(cli: &clap::Command) -> Vec<(String, &clap::Command)> {
        let mut all = vec![(cli.get_name().to_owned(), cli)];
        for command in cli.get_subcommands() {
            let name = command.get_name();
            all.push((name.into(), command));
            all.extend(
                command.get_subcommands().map(|it| (format!("{name} {}", it.get_name()), it)),
            );
        }
        all
    }

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_command_has_an_example_of_itself_that_parses() {
        for (path, command) in &commands(&Cli::command())[1..] {
            let help = command.get_after_help().expect("an example").to_string();
            let example = help[help.find("xreversi").unwrap()..].trim_end_matches(')');
            let matches = Cli::command().try_get_matches_from(shell_words::split(example).unwrap());
            assert!(matches.is_ok() && example.contains(&format!("xreversi {path}")), "{example}");
        }
    }

    /// The listing shows in review what a change does to the command line.
    #[test]
    fn the_command_line_is_as_listed() {
        let (cli, mut listing) = (Cli::command(), String::new());
        for (path, command) in commands(&cli) {
            writeln!(listing, "{path}").unwrap();
            for arg in command.get_arguments() {
                let names =
                    arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
                let mut words: Vec<_> = names.map(|name| format!("--{name}")).collect();
                if arg.get_action().takes_values() {
                    let values: Vec<_> =
                        arg.get_possible_values().iter().map(|v| v.get_name().to_owned()).collect();
                    let name = || arg.get_value_names().unwrap()[0].to_string();
                    words.push(if values.is_empty() { name() } else { values.join("|") });
                }
                words.extend(
                    arg.get_default_values().iter().map(|value| format!("= {}", value.display())),
                );
                words.extend(arg.is_required_set().then(|| "(required)".into()));
                writeln!(listing, "    {}", words.join(" ")).unwrap();
            }
        }
        insta::assert_snapshot!("command_line", listing);
    }
}

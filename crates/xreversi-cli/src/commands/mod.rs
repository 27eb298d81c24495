//! One file for each command.

mod analyze;
mod bench;
mod best;
mod book;
mod completions;
mod convert;
mod engine;
mod explore;
mod matches;
mod perft;
pub mod play;
mod playouts;
mod show;
mod solve;

use anyhow::Result;
use xreversi_protocol::Protocol;

use crate::shared::Shared;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a game
    #[command(
        after_help = "Example:\n  xreversi play --size 10 --opening original --handicap white:4"
    )]
    Play(play::Play),
    /// Draw the board, the legal moves and the result, or list the games of a file
    #[command(after_help = "Example:\n  xreversi show --game f5d6c3d3c4")]
    Show(show::Show),
    /// Ask a player for its move
    #[command(after_help = "Example:\n  xreversi best --game f5d6c3 --time 1s --all")]
    Best(best::Best),
    /// Find the exact result under best play
    #[command(after_help = "Example:\n  xreversi solve game.sgf --ply 40 --time 1m")]
    Solve(solve::Solve),
    /// Go over a game move by move, and graph its score
    #[command(after_help = "Example:\n  xreversi analyze WTH_2020.wtb --index 12 --svg score.svg")]
    Analyze(analyze::Analyze),
    /// Count what was played from a position in files of games, and how it scored
    #[command(after_help = "Example:\n  xreversi explore WTH_2020.wtb --game f5d6c3d3c4")]
    Explore(explore::Explore),
    /// Grow an opening book, add games or books to it, look into one, or write one for Edax
    #[command(subcommand, after_help = "Example:\n  xreversi book show --game f5d6")]
    Book(book::Command),
    /// Count the leaves of the game tree
    #[command(after_help = "Example:\n  xreversi perft --depth 12")]
    Perft(perft::Perft),
    /// Play uniformly random games
    #[command(after_help = "Example:\n  xreversi playouts --size 20 --games 100000")]
    Playouts(playouts::Playouts),
    /// Time move generation on this machine, beside a plain bitboard
    #[command(after_help = "Example:\n  xreversi bench --cpu portable")]
    Bench,
    /// Play two players against each other, and estimate the difference in Elo
    #[command(after_help = "Example:\n  xreversi match rated greedy --size 16 --games 2000")]
    Match(matches::Match),
    /// Play each of several players against all the others, and rate them together
    #[command(after_help = "Example:\n  xreversi tournament level:5 rated greedy --games 200")]
    Tournament(matches::tournament::Tournament),
    /// Rewrite games in another format
    #[command(after_help = "Example:\n  xreversi convert WTH_2020.wtb --to sgf --out 2020.sgf")]
    Convert(convert::Convert),
    /// Be an engine for a GTP program, such as Quarry
    #[command(after_help = "Example:\n  echo 'genmove black' | xreversi gtp --player level:5")]
    Gtp(engine::Engine),
    /// Be an engine for NBoard
    #[command(after_help = "Example:\n  echo 'hint 4' | xreversi nboard")]
    Nboard(engine::Engine),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(xreversi completions bash)")]
    Completions(completions::Completions),
}

impl Command {
    /// `grammar` describes the whole command line, for the completions.
    pub fn run(self, shared: &Shared, grammar: fn() -> clap::Command) -> Result<()> {
        // An absent instruction set is an error even where it would go unused.
        shared.cpu()?;
        match self {
            Self::Play(command) => command.run(shared),
            Self::Show(command) => command.run(shared),
            Self::Best(command) => command.run(shared),
            Self::Solve(command) => command.run(shared),
            Self::Analyze(command) => command.run(shared),
            Self::Explore(command) => command.run(shared),
            Self::Book(command) => command.run(shared),
            Self::Perft(command) => command.run(shared),
            Self::Playouts(command) => command.run(shared),
            Self::Bench => bench::run(shared),
            Self::Match(command) => command.run(shared),
            Self::Tournament(command) => command.run(shared),
            Self::Convert(command) => command.run(shared),
            Self::Gtp(command) => command.run(Protocol::Gtp, shared),
            Self::Nboard(command) => command.run(Protocol::Nboard, shared),
            Self::Completions(command) => command.run(grammar()),
        }
    }
}

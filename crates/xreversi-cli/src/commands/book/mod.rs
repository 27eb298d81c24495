//! `xreversi book`.

mod add;
mod build;
mod growing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use xreversi_ai::{Book, BookSource, Choice, opening_name};
use xreversi_core::BoardSize;

use crate::books;
use crate::choices::{line, number};
use crate::input::Input;
use crate::output::destination::Destination;
use crate::output::{grouped, note, print};
use crate::shared::Shared;
use crate::sink::file_named;

const BOOK: &str = "A book of ours, Edax's or Egaroucid's [default: the built-in one]";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Grow a book by search, or go on with one
    #[command(after_help = "Example:\n  xreversi book build my.book --size 10 --positions 5000")]
    Build(build::Build),
    /// Put the lines of games, with their variations, into a book
    #[command(after_help = "Example:\n  xreversi book add my.book repertoire.sgf --plies 20")]
    Add(add::Add),
    /// Put other books into a book
    #[command(after_help = "Example:\n  xreversi book merge my.book other.book built-in")]
    Merge(add::Merge),
    /// List the book's moves for a position, by default the start
    #[command(after_help = "Example:\n  xreversi book show book.dat --game f5d6c3")]
    Show {
        #[arg(help = BOOK)]
        book: Option<PathBuf>,
    },
    /// Write a book as Edax's book.dat
    #[command(after_help = "Example:\n  xreversi book export my.book --out book.dat")]
    Export {
        #[arg(help = BOOK)]
        book: Option<PathBuf>,
        /// The file to write, which is replaced only once it is whole; - is standard output
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

impl Command {
    pub fn run(self, shared: &Shared) -> Result<()> {
        match self {
            Self::Build(build) => build.run(shared),
            Self::Add(add) => add.run(shared),
            Self::Merge(merge) => merge.run(shared),
            Self::Show { book } => show(&source(book.as_deref())?, shared),
            Self::Export { book, out } => export(book, &out, shared),
        }
    }
}

fn source(name: Option<&Path>) -> Result<BookSource> {
    name.map_or(Ok(BookSource::BuiltIn), books::named)
}

fn on_board(source: &BookSource, size: BoardSize) -> Result<&Book> {
    source.get(size).with_context(|| match source {
        BookSource::Own(book) => format!("the book is for {}, not {size}", book.size()),
        _ => format!("there is no built-in book for {size}; `book build` makes one"),
    })
}

/// The board that `--size` names, or else that of the book.
fn default_size(source: &BookSource, shared: &Shared) -> BoardSize {
    match source {
        BookSource::Own(book) => shared.size.unwrap_or(book.size()),
        _ => shared.size(),
    }
}

fn show(source: &BookSource, shared: &Shared) -> Result<()> {
    let game = Input::new(&[], shared).size(default_size(source, shared)).single()?.game();
    let book = on_board(source, game.size())?;
    let moves = book.moves(game.position());
    if moves.is_empty() {
        note(format_args!("this is not among the book's {} positions", grouped(book.len() as u64)));
    } else if !shared.json {
        let name = opening_name(game.position()).map(|name| format!("{name}. "));
        let to_move = game.position().to_move();
        print(format!("{}Scores are in discs, for {to_move}.", name.unwrap_or_default()))?;
    }
    moves.iter().try_for_each(|choice| {
        let (m, score) = (choice.best_move().to_string(), choice.score().unwrap_or_default());
        let json = || json!({"move": m, "score": number(score), "line": line(choice)});
        shared.report(json, || row(choice, &m, score))
    })
}

fn row(choice: &Choice, m: &str, score: f64) -> String {
    let replies: Vec<_> = line(choice).into_iter().skip(1).take(14).collect();
    format!("{m:<4} {score:>+7.2}  {}", replies.join(" ")).trim_end().into()
}

fn export(name: Option<PathBuf>, out: &Path, shared: &Shared) -> Result<()> {
    let out = file_named(Some(out));
    ensure!(out.is_some() || !shared.json, "--json needs --out FILE, since a book is not JSON");
    Input::new(name.as_slice(), shared).protect(out)?;
    let mut destination = out
        .map_or_else(|| Ok(Destination::stdout()), |path| Destination::open(path, shared.force))?;
    let (source, mut bytes) = (source(name.as_deref())?, Vec::new());
    let book = on_board(&source, default_size(&source, shared))?;
    book.write_edax(&mut bytes)?;
    destination.write(&bytes)?;
    destination.commit()?;
    if shared.json {
        return shared.report(|| json!({"positions": book.len()}), String::new);
    }
    note(format_args!("{} positions", grouped(book.len() as u64)));
    Ok(())
}

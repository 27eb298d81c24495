//! Opening books.

mod edax;
mod egaroucid;
mod files;
mod growing;
mod playing;

use xreversi_ai::{Book, BookBuilder, Limits};
use xreversi_core::{Game, Position};

fn position(text: &str) -> Position {
    text.parse::<Game>().unwrap().position()
}

/// By searches of one ply, so that any deeper truth in it has come from the book itself.
fn grown(book: &Book, root: Position, positions: usize, threads: usize) -> Book {
    let mut builder = BookBuilder::new(book, root).unwrap().threads(threads);
    while builder.grow(positions, &Limits::none().with_depth(1)) {}
    builder.book().unwrap()
}

fn bytes(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

/// As in `f5 1.5`, the best first.
fn listed(book: &Book, position: Position) -> Vec<String> {
    let moves = book.moves(position);
    moves.iter().map(|it| format!("{} {}", it.best_move(), it.score().unwrap())).collect()
}

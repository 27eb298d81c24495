//! The module that reads other people's files, and lists and explores their games and the person's
//! own. A game leaves it as SGF. It also reads and writes records for the npm package.

mod explored;
mod file;
#[path = "../message.rs"]
mod message;
mod my_games;
mod records;

/// The games on a page of a list.
const PAGE: usize = 50;

fn main() {}

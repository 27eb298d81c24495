//! The module that reads other people's files, and lists and explores their games and the person's
//! own. A game leaves it as SGF.

mod explored;
mod file;
mod my_games;

/// The games on a page of a list.
const PAGE: usize = 50;

fn main() {}

//! Players, the solver, the tree search, reviews and matches.

pub mod analysis;
mod computer;
mod match_file;
pub mod matches;
pub mod player;
pub mod ratings;
pub mod serve;
mod sides;
pub mod tree_search;

//! Players, the solver, reviews and matches.

pub mod analysis;
pub mod choice;
mod computer;
mod match_file;
pub mod matches;
pub mod player;
pub mod ratings;
pub mod serve;
mod sides;

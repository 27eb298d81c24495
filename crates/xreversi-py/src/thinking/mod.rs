//! Players, the solver, reviews and matches.

pub mod analysis;
mod computer;
pub mod matches;
pub mod player;

//! Positions, moves and games.

pub mod counts;
pub mod game;
pub mod moves;
pub mod position;

//! The rules: positions and their moves, openings, handicaps, games and their results.

pub(crate) mod game;
pub(crate) mod handicap;
pub(crate) mod illegal;
pub(crate) mod moves;
pub(crate) mod opening;
pub(crate) mod outcome;
pub(crate) mod par;
pub(crate) mod position;
pub(crate) mod sides;

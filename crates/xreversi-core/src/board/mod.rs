//! The board and what lies on it. Nothing here knows the rules.

pub(crate) mod bitboard;
pub(crate) mod color;
mod dense;
pub(crate) mod direction;
pub(crate) mod layout;
pub(crate) mod size;
pub(crate) mod square;
mod steps;
pub(crate) mod symmetry;
pub(crate) mod words;

//! Hundreds of positions at once, bit-sliced.
//!
//! Each square gets a vector of its own, and each position, or lane, is one bit of every vector.
//! A set of squares for all the lanes is a plane.
//!
//! ```text
//!            lane  0 1 2 3 ... 255
//! mover[a1]        1 0 0 1     0
//! mover[b1]        0 0 1 1     0      a column is one position's bitboard
//! mover[c1]        1 1 0 0     1
//! ```
//!
//! The next square is then the next vector, so nothing is shifted or masked, no bit is wasted on
//! any board size, and one AND or OR advances a run in every position together.
//!
//! These are the parts. [`batch`](crate::batch) plays games and counts leaves with them.

pub(crate) mod block;
mod cross;
pub(crate) mod flipper;
pub(crate) mod grid;
pub(crate) mod lines;
pub(crate) mod numbers;
pub(crate) mod pick;
pub(crate) mod pool;
pub(crate) mod random;
mod raster;
pub(crate) mod recorder;
pub(crate) mod stepper;
pub(crate) mod sweep;
pub(crate) mod transpose;

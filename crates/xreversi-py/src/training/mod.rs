//! Batches of games as arrays.

pub mod environment;
pub mod tree_search;

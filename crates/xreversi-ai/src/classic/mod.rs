//! The players that do not look ahead.

pub(crate) mod greedy;
mod judge;
pub(crate) mod random;
pub(crate) mod rated;

//! The players that do not look ahead.

// WebAssembly is downloaded, and this code is there many times over.
#[cfg(not(target_family = "wasm"))]
mod actions;
pub(crate) mod greedy;
mod judge;
pub(crate) mod random;
pub(crate) mod rated;

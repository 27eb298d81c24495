//! Positions and games as text, and as `serde` data.

pub(crate) mod packed;
mod position_line;
#[cfg(feature = "serde")]
mod serde_impls;
pub(crate) mod transcript;

//! Positions and games as text, and as `serde` data.

mod packed;
mod position_line;
#[cfg(feature = "serde")]
mod serde_impls;
pub(crate) mod transcript;

//! Compiles and runs the Rust samples of the README and the manual, as doc tests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));

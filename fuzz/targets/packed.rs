//! Packed positions.

#![no_main]

use xreversi_core::{BoardSize, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Position::<BoardSize>::from_bytes(bytes) {
    Ok(position) => assert_eq!(position.to_bytes(), bytes),
    Err(error) => xreversi_fuzz::check_message(error),
});

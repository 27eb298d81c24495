//! WTHOR, after the date that marks it.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xreversi_fuzz::read_and_write(&[20, 26, 1, 1], data));

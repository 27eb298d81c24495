//! Games in JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xreversi_fuzz::read_and_write(b"{\"moves\":[]}\n", data));

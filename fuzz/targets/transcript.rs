//! Transcripts, boards and the text round them.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xreversi_fuzz::read_and_write(b"f5\n", data));

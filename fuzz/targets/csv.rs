//! CSV.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xreversi_fuzz::read_and_write(
    b"black,moves\nAnn,f5\n",
    data
));

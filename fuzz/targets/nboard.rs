//! The engine's side of NBoard's protocol.

#![no_main]

use xreversi_protocol::Protocol;

const WORDS: [&str; 8] =
    ["===", "analysis", "learned", "nodestats", "pong", "search", "set", "status"];

libfuzzer_sys::fuzz_target!(|commands: &[u8]| {
    let output = xreversi_fuzz::converse(Protocol::Nboard, commands);
    for line in output.lines() {
        assert!(WORDS.iter().any(|word| line.starts_with(word)), "{output:?}");
    }
});

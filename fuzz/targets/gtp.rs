//! The engine's side of GTP.

#![no_main]

use xreversi_protocol::Protocol;

libfuzzer_sys::fuzz_target!(|commands: &[u8]| {
    let output = xreversi_fuzz::converse(Protocol::Gtp, commands);
    for reply in output.split_inclusive("\n\n") {
        assert!(reply.starts_with(['=', '?']) && reply.ends_with("\n\n"), "{output:?}");
    }
});

//! The client's side of both protocols. The engine is `cat`, which says the input.

#![no_main]

use xreversi_ai::{Limits, Player};
use xreversi_core::Game;
use xreversi_fuzz::check_message;
use xreversi_protocol::{Engine, Protocol};

/// As Rust's own `main` does, and libFuzzer's does not.
fn survive_closed_pipes() {
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Default::default()).unwrap();
}

libfuzzer_sys::fuzz_target!(init: survive_closed_pipes(), |replies: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, replies).unwrap();
    for protocol in [Protocol::Gtp, Protocol::Nboard] {
        let engine = Engine::new(protocol, &format!("cat '{}'", file.path().display())).unwrap();
        let (mut player, mut game) = (engine.start().unwrap(), Game::default());
        loop {
            match player.choose(&game, &Limits::none()) {
                Ok(choice) => game.play(choice.best_move()).unwrap(),
                Err(error) => break check_message(error),
            }
        }
    }
});

//! Ctrl-C, and the closing of the console.

/// Windows does not tell them apart.
#[derive(Clone, Copy)]
pub struct Signal;

/// Calls `handler` on a thread of its own.
pub fn handle_with(handler: fn(Signal)) {
    // If there can be no handler, the interrupt still ends us.
    let _ = ctrlc::set_handler(move || handler(Signal));
}

/// With the status that a Unix shell gives a command ended by Ctrl-C.
pub fn die_by(_: Signal) -> ! {
    std::process::exit(130)
}

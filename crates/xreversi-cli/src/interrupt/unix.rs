//! The signals that ask a program to end.

use std::ffi::c_int;
use std::process::Command;
use std::thread;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

pub type Signal = c_int;

/// Calls `handler` on a thread of its own. A signal that we were started to ignore, as by `nohup`
/// or in the background of a script, stays ignored.
pub fn handle_with(handler: fn(Signal)) {
    // If there can be no handler, a signal still ends us. So none is caught before the thread runs.
    let Ok(mut signals) = Signals::new([0; 0]) else { return };
    let caught = signals.handle();
    if thread::Builder::new().spawn(move || signals.forever().for_each(handler)).is_ok() {
        for signal in heeded() {
            let _ = caught.add_signal(signal);
        }
    }
}

/// A shell stops its loop only if the command died by the signal, whatever its status.
pub fn die_by(signal: Signal) -> ! {
    let _ = emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

/// The signals that are not ignored. Neither `std` nor `signal-hook` tells, and `sigaction` is
/// unsafe. But a shell inherits them, and POSIX forbids it to trap one that it found ignored.
fn heeded() -> impl Iterator<Item = Signal> {
    const SIGNALS: [Signal; 3] = [SIGHUP, SIGINT, SIGTERM];
    let script = SIGNALS.map(|signal| format!("trap 'echo {signal}' {signal}; kill -{signal} $$"));
    let answer = Command::new("/bin/sh").env_clear().arg("-c").arg(script.join("\n")).output();
    let trapped = answer.ok().and_then(|answer| String::from_utf8(answer.stdout).ok());
    SIGNALS.into_iter().filter(move |signal| {
        trapped.as_ref().is_none_or(|lines| lines.lines().any(|line| line == signal.to_string()))
    })
}

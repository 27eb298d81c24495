//! The signals that ask a program to end.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::{ptr, thread};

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
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&it| !is_ignored(it)) {
            let _ = caught.add_signal(signal);
        }
    }
}

/// A shell stops its loop only if the command died by the signal, whatever its status.
pub fn die_by(signal: Signal) -> ! {
    let _ = emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[expect(unsafe_code, reason = "neither `std` nor `signal-hook` tells this")]
fn is_ignored(signal: Signal) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: With no new action, `sigaction` only writes the present one, into memory of its type.
    // All zeros are a value of that type too, so it is initialised even if the call fails.
    let action = unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}

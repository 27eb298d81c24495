//! Leaving nothing behind at Ctrl-C.

use std::path::PathBuf;
use std::sync::{Mutex, Once, PoisonError};

/// The status that a shell gives a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on, an interrupt kills the engines and removes unfinished files before it ends us.
pub fn clean_up_first() {
    static HANDLER: Once = Once::new();
    // If there can be no handler, the interrupt still ends us.
    HANDLER.call_once(|| drop(ctrlc::set_handler(exit)));
}

/// Has an interrupt remove this file.
pub fn remove_first(path: PathBuf) {
    clean_up_first();
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).push(path);
}

fn exit() {
    // Holding this keeps the dying engines from being reported as forfeits.
    let _silenced = std::io::stderr().lock();
    for path in UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = std::fs::remove_file(path);
    }
    xreversi_protocol::kill_engines();
    std::process::exit(INTERRUPTED);
}

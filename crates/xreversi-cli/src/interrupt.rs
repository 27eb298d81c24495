//! Leaving nothing behind at Ctrl-C.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, Once, PoisonError};

use xreversi_ai::Stop;

/// The status that a shell gives a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static STOP: LazyLock<Stop> = LazyLock::new(Stop::new);
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

/// From now on, an interrupt kills the engines, removes unfinished files and restores the
/// terminal before it ends us.
pub fn clean_up_first() {
    static HANDLER: Once = Once::new();
    // If there can be no handler, the interrupt still ends us.
    HANDLER.call_once(|| drop(ctrlc::set_handler(interrupted)));
}

/// Has an interrupt remove this file.
pub fn remove_first(path: PathBuf) {
    clean_up_first();
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).push(path);
}

/// While `search` runs, the first interrupt only stops its handle, so that it can say how far it
/// got. [`exit_if_stopped`] then does the rest.
pub fn stopping<R>(search: impl FnOnce(Stop) -> R) -> R {
    clean_up_first();
    IS_SEARCHING.store(true, SeqCst);
    let result = search(STOP.clone());
    IS_SEARCHING.store(false, SeqCst);
    result
}

pub fn exit_if_stopped() {
    if STOP.is_stopped() {
        exit();
    }
}

fn interrupted() {
    if IS_SEARCHING.load(SeqCst) && !STOP.is_stopped() { STOP.stop() } else { exit() }
}

fn exit() {
    // Holding this keeps the dying engines from being reported as forfeits.
    let _silenced = std::io::stderr().lock();
    for path in UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = std::fs::remove_file(path);
    }
    xreversi_tui::restore_terminal();
    xreversi_protocol::kill_engines();
    std::process::exit(INTERRUPTED);
}

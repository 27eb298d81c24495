//! Ending well at Ctrl-C, a hang-up or `kill`.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use xreversi_ai::Stop;

use system::Signal;

/// Signals this close together are one interrupt: `timeout` sends its own twice.
const ECHO: Duration = Duration::from_secs(1);

type Listener = Box<dyn FnOnce() + Send>;

static FIRST: OnceLock<(Signal, Instant)> = OnceLock::new();
/// Told of the first interrupt, which then does not end us by itself.
static LISTENER: Mutex<Option<Listener>> = Mutex::new(None);

/// From now on, an interrupt lets a file be put in place, restores the terminal and kills the
/// engines before it ends us.
pub fn clean_up_first() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| system::handle_with(interrupted));
}

/// While `search` runs, the first interrupt only stops its handle, so that it can say how far it
/// got. [`exit_if_interrupted`] then does the rest.
pub fn stopping<R>(search: impl FnOnce(Stop) -> R) -> R {
    let stop = Stop::new();
    let handle = stop.clone();
    let _listening = Listening::new(move || handle.stop());
    search(stop)
}

/// While `job` runs, the first interrupt calls `report` on another thread, and then ends us
/// without waiting for the job. What `report` returns, such as a lock, is held to the end.
pub fn reporting<R, G>(job: impl FnOnce() -> R, report: impl FnOnce() -> G + Send) -> R {
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let reporter = thread::Builder::new().spawn_scoped(scope, move || {
            if receiver.recv().is_ok() {
                let _held = report();
                exit_if_interrupted();
            }
        });
        let _listening = reporter.map(|_| Listening::new(move || sender.send(()).unwrap_or(())));
        job()
    })
}

/// Ends us by the signal that came, if one has.
pub fn exit_if_interrupted() {
    if let Some(&(signal, _)) = FIRST.get() {
        // Holding this keeps the dying engines from being reported as failures.
        let _silenced = std::io::stderr().lock();
        let _files = xreversi_files::prepare_to_exit();
        xreversi_tui::restore_terminal();
        xreversi_protocol::kill_engines();
        system::die_by(signal);
    }
}

fn interrupted(signal: Signal) {
    if FIRST.set((signal, Instant::now())).is_ok() {
        let listener = listener().take();
        listener.map_or_else(exit_if_interrupted, |tell| tell());
    } else if FIRST.get().is_some_and(|(_, at)| at.elapsed() > ECHO) {
        exit_if_interrupted();
    }
}

fn listener() -> MutexGuard<'static, Option<Listener>> {
    LISTENER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// There is a listener until this is dropped.
struct Listening;

impl Listening {
    fn new(tell: impl FnOnce() + Send + 'static) -> Self {
        *listener() = Some(Box::new(tell));
        clean_up_first();
        Self
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        *listener() = None;
    }
}

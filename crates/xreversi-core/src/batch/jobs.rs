//! Sharing numbered jobs among threads.

use core::ops::ControlFlow;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use alloc::vec;
use alloc::vec::Vec;

use crate::board::size::Size;
use crate::rules::position::Position;

/// Is told what fraction of the work is done, on any of the threads, and may stop it.
pub(super) type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// How many threads to start when `wanted` are asked for, or `None` for one on each core. Beyond
/// four on each they only cost memory, and enough of them would exhaust it.
pub fn usable_threads(wanted: Option<usize>) -> usize {
    #[cfg(feature = "std")]
    let cores = || {
        static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    };
    #[cfg(not(feature = "std"))]
    let cores = || 1;
    match wanted {
        Some(..=1) => 1,
        Some(wanted) => wanted.min(4 * cores()),
        None => cores(),
    }
}

/// The jobs `0..len`, each handed out once.
pub(super) struct Jobs<'a> {
    len: usize,
    taken: AtomicUsize,
    done: AtomicUsize,
    is_stopped: AtomicBool,
    progress: Progress<'a>,
}

impl<'a> Jobs<'a> {
    pub(super) fn new(len: usize, progress: Progress<'a>) -> Self {
        Self {
            len,
            taken: AtomicUsize::new(0),
            done: AtomicUsize::new(0),
            is_stopped: AtomicBool::new(false),
            progress,
        }
    }

    /// Reports progress, and says whether to go on. A long job calls this now and then.
    pub(super) fn goes_on(&self) -> bool {
        let done = self.done.load(Ordering::Relaxed) as f64 / self.len as f64;
        if !self.is_stopped() && (self.progress)(done).is_break() {
            self.is_stopped.store(true, Ordering::Relaxed);
        }
        !self.is_stopped()
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Does jobs until none is left, or the work is stopped.
    pub(super) fn work(&self, mut job: impl FnMut(usize)) {
        loop {
            let index = self.taken.fetch_add(1, Ordering::Relaxed);
            if index >= self.len {
                return;
            }
            job(index);
            self.done.fetch_add(1, Ordering::Relaxed);
            if !self.goes_on() {
                return;
            }
        }
    }

    /// Calls `worker` on up to `threads` threads, this one among them, and collects the results.
    /// A thread that cannot start, as on WebAssembly, leaves its jobs to the others.
    /// `None` if the work was stopped.
    pub(super) fn run<T: Send>(
        &self,
        threads: usize,
        worker: &(dyn Fn() -> T + Sync),
    ) -> Option<Vec<T>> {
        Some(on_threads(threads.min(self.len), worker)).filter(|_| !self.is_stopped())
    }
}

fn on_threads<T: Send>(threads: usize, worker: &(dyn Fn() -> T + Sync)) -> Vec<T> {
    let threads = usable_threads(Some(threads));
    if threads > 1 {
        #[cfg(feature = "std")]
        return std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut results = vec![worker()];
            for thread in others {
                results
                    .push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
    }
    vec![worker()]
}

/// Calls `worker` on up to `threads` threads, this one among them. Each of the items goes to one.
pub fn distribute<I: Iterator + Send>(
    threads: usize,
    items: I,
    worker: &(dyn Fn(&mut dyn Iterator<Item = I::Item>) + Sync),
) {
    #[cfg(feature = "std")]
    {
        let items = std::sync::Mutex::new(items);
        on_threads(threads, &|| worker(&mut core::iter::from_fn(|| items.lock().ok()?.next())));
    }
    #[cfg(not(feature = "std"))]
    worker(&mut { (items, threads).0 });
}

/// Calls `work` with stretches of `positions` that are of one size and never empty, and scales
/// each one's progress to the whole. `None` is work that was stopped.
pub(super) fn for_each_size<S: Size>(
    positions: &[Position<S>],
    progress: Progress,
    mut work: impl FnMut(&[Position], Progress) -> Option<()>,
) -> Option<()> {
    // Bounds the copy that is made here.
    const MOST: usize = 4096;
    let stretches =
        positions.chunk_by(|a, b| a.size() == b.size()).flat_map(|same| same.chunks(MOST));
    let mut before = 0;
    for stretch in stretches {
        let share =
            |done: f64| (before as f64 + done * stretch.len() as f64) / positions.len() as f64;
        let stretch_at_run_time: Vec<_> = stretch.iter().map(Position::to_runtime).collect();
        work(&stretch_at_run_time, &|done| progress(share(done)))?;
        before += stretch.len();
    }
    Some(())
}

//! Threads that wait for work, for jobs too short to start threads for.
//!
//! It is among the kernels because lending a job to a thread that outlives it takes `unsafe`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

type Job<'a> = &'a (dyn Fn() + Sync);

/// A pool in which the caller works too, and waits only for helpers that have begun. So a job is
/// finished even if no thread could start, or if a `fork` left them behind.
pub(crate) struct ThreadPool(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    job_posted: Condvar,
    helper_left: Condvar,
}

#[derive(Default)]
struct State {
    job: Option<Job<'static>>,
    /// Counts the jobs, so that a helper takes each only once.
    number: u64,
    working: usize,
    has_panicked: bool,
    is_dismissed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ThreadPool {
    pub(crate) fn new(helpers: usize) -> Self {
        let shared = Arc::<Shared>::default();
        for _ in 0..helpers {
            let shared = Arc::clone(&shared);
            // One that cannot start leaves its share to the others.
            let _ = std::thread::Builder::new().spawn(move || shared.help());
        }
        Self(shared)
    }

    /// Calls `each` with every item, on any of the threads. It allocates nothing.
    pub(crate) fn for_each<I: Iterator + Send>(&self, items: I, each: impl Fn(I::Item) + Sync) {
        let items = Mutex::new(items);
        let next = || lock(&items).next();
        self.run(&|| core::iter::from_fn(next).for_each(&each));
    }

    fn run(&self, job: Job) {
        let mut state = lock(&self.0.state);
        // Another thread has the pool, so this one works alone.
        if state.job.is_some() || state.working > 0 {
            drop(state);
            return job();
        }
        // SAFETY: helpers copy the job only under the lock, and count themselves as `working`
        // until they are done with it. `Recall` takes it back and waits for them, even in a panic,
        // so none has it once this function has returned.
        state.job = Some(unsafe { core::mem::transmute::<Job, Job<'static>>(job) });
        state.number += 1;
        drop(state);
        let recall = Recall(&self.0);
        self.0.job_posted.notify_all();
        job();
        drop(recall);
        let has_panicked = core::mem::take(&mut lock(&self.0.state).has_panicked);
        assert!(!has_panicked, "a job panicked on another thread");
    }
}

struct Recall<'a>(&'a Shared);

impl Drop for Recall<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.job = None;
        let number = state.number;
        // A later job can be posted only once every helper has left this one.
        let is_busy = |state: &mut State| state.working > 0 && state.number == number;
        drop(self.0.helper_left.wait_while(state, is_busy));
    }
}

impl Shared {
    fn help(&self) {
        let (mut state, mut last) = (lock(&self.state), 0);
        while !state.is_dismissed {
            let Some(job) = state.job.filter(|_| state.number != last) else {
                state = self.job_posted.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            (last, state.working) = (state.number, state.working + 1);
            drop(state);
            let result = catch_unwind(AssertUnwindSafe(job));
            state = lock(&self.state);
            state.has_panicked |= result.is_err();
            state.working -= 1;
            self.helper_left.notify_all();
        }
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        lock(&self.0.state).is_dismissed = true;
        self.0.job_posted.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn helpers_take_part_and_are_waited_for() {
        let (pool, all_three) = (ThreadPool::new(2), Barrier::new(3));
        for round in 1..20 {
            let mut results = [0; 3];
            pool.for_each(results.iter_mut(), |result| {
                all_three.wait();
                std::thread::yield_now();
                *result = round;
            });
            assert_eq!(results, [round; 3]);
        }
    }

    #[test]
    fn a_helpers_panic_reaches_the_caller() {
        let (pool, both, caller) =
            (ThreadPool::new(1), Barrier::new(2), std::thread::current().id());
        let job = |_| {
            both.wait();
            assert_eq!(std::thread::current().id(), caller);
        };
        assert!(catch_unwind(AssertUnwindSafe(|| pool.for_each(0..2, job))).is_err());
        pool.for_each(0..2, |_| _ = both.wait());
    }
}

//! Long calls, which release the GIL and stop at Ctrl-C.
//!
//! Python handles signals on its main thread alone. So the work goes to another, while the calling
//! thread looks for signals and runs whatever Python code the work asks for.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use xreversi_ai::{Limits, Stop};

use crate::plumbing::errors::bad_type;

const POLL: Duration = Duration::from_millis(20);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// The stack of a working thread: as much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

type Request = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The work's line to the calling thread.
#[derive(Clone)]
pub struct Caller {
    stop: Stop,
    requests: Sender<Request>,
}

impl Caller {
    pub fn stopping(&self, limits: &Limits) -> Limits {
        limits.clone().with_stop(self.stop.clone())
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if self.stop.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Has the calling thread run `code`. `None` means that the work is to stop, because this or
    /// something earlier has raised.
    pub fn run<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        let request = move |py: Python| code(py).map(|value| drop(sender.send(value)));
        self.requests.send(Box::new(request)).ok()?;
        answer.recv().inspect_err(|_| self.stop.stop()).ok()
    }
}

/// Runs `work`, which must end soon once it is stopped. An exception replaces its result.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&Caller) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let ((sender, requests), stop) = (mpsc::channel::<Request>(), Stop::new());
        let caller = Caller { stop: stop.clone(), requests: sender };
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || work(&caller))?;
            let served = loop {
                let request = match requests.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                    request => request.ok(),
                };
                let serve = |py: Python| {
                    py.check_signals()?;
                    request.map_or(Ok(()), |request| request(py))
                };
                if let Err(error) = Python::attach(serve) {
                    stop.stop();
                    break Err(error);
                }
            };
            drop(requests);
            let value = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            served.map(|()| value)
        })
    })
}

/// Is told the fraction of the work that is done, on any thread, and says whether to go on.
pub type Watch<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// As [`interruptible`], for work that has a watcher. `progress` hears from it now and then, and
/// gets 1 once at the end.
pub fn watched<T: Send, E: Send>(
    py: Python,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(Stop, Watch) -> Result<T, E> + Send,
) -> PyResult<Result<T, E>> {
    if let Some(progress) = progress.as_ref().map(|it| it.bind(py)).filter(|it| !it.is_callable()) {
        return Err(bad_type("progress is a function of the fraction done", progress));
    }
    let (progress, last) = (progress.map(Arc::new), Mutex::new((Instant::now(), 0.0)));
    let result = interruptible(py, |caller| {
        work(caller.stop.clone(), &|done| {
            if let Some(progress) = &progress
                && let Ok(mut last) = last.try_lock()
                && last.0.elapsed() >= BETWEEN_REPORTS
                && (last.1..1.0).contains(&done)
            {
                let progress = progress.clone();
                caller.run(move |py| progress.call1(py, (done,)).map(drop));
                *last = (Instant::now(), done);
            }
            caller.flow()
        })
    })?;
    progress.filter(|_| result.is_ok()).map(|progress| progress.call1(py, (1.0,))).transpose()?;
    Ok(result)
}

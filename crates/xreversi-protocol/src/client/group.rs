//! Child processes that never outlive us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// An engine's process, or `None` once it is gone.
type Slot = Mutex<Option<Child>>;

static RUNNING: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

/// Kills every [`Engine`](crate::Engine) that is running, with the programs that they started.
///
/// Dropping a player ends it more gently. This is for a Ctrl-C handler that is about to exit: each
/// engine has a process group of its own, so the terminal's signal does not reach it.
pub fn kill_engines() {
    for slot in lock(&RUNNING).drain(..).filter_map(|slot| slot.upgrade()) {
        kill(&mut lock(&slot));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill(slot: &mut Option<Child>) -> Option<ExitStatus> {
    let mut child = slot.take()?;
    // A group's number passes to nobody else while it has a member.
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    child.wait().ok()
}

/// An engine and whatever it started. Dropping it kills them.
pub(super) struct ProcessGroup(Arc<Slot>);

impl ProcessGroup {
    pub(super) fn spawn(
        words: &[String],
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // Held across the start, so that `kill_engines` cannot miss this one.
        let mut running = lock(&RUNNING);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let group = Self(Arc::new(Mutex::new(Some(child))));
        running.retain(|slot| slot.strong_count() > 0);
        running.push(Arc::downgrade(&group.0));

        let ((stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((group, stdin, stdout, stderr))
    }

    /// Whether the engine has left. If so, whatever it left behind is killed at once, before the
    /// number of an empty group can be used again.
    pub(super) fn has_ended(&self) -> bool {
        let mut slot = lock(&self.0);
        if slot.as_mut().is_some_and(|child| !matches!(child.try_wait(), Ok(None))) {
            kill(&mut slot);
        }
        slot.is_none()
    }

    pub(super) fn kill(&self) -> Option<ExitStatus> {
        kill(&mut lock(&self.0))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

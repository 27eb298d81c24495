//! Telling the user when an engine does not do as it was asked.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Warning {
    #[error("the engine takes no time commands, so it does not keep to the time limit")]
    NoTimeCommands,
    #[error("GTP has only whole seconds, so the engine may take 1 s over a move")]
    WholeSeconds,
    #[error("{0} has no limit on {1}, so the engine does not keep to it")]
    NoSuchLimit(&'static str, &'static str),
    #[error("the engine did not leave within its timeout after quit, and was killed")]
    Killed,
}

type Listener = Box<dyn FnMut(&str) + Send>;

struct Hearing {
    listener: Listener,
    told: Vec<Warning>,
}

/// Who is told of warnings, if anyone is. Its clones are the same audience.
#[derive(Clone, Default)]
pub(super) struct Audience(Option<Arc<Mutex<Hearing>>>);

impl Audience {
    pub(super) fn new(listener: Listener) -> Self {
        Self(Some(Arc::new(Mutex::new(Hearing { listener, told: Vec::new() }))))
    }

    pub(super) fn tell(&self, warnings: impl IntoIterator<Item = Warning>) {
        let Some(shared) = &self.0 else { return };
        let Hearing { listener, told } =
            &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        for warning in warnings {
            if !told.contains(&warning) {
                told.push(warning);
                listener(&warning.to_string());
            }
        }
    }
}

impl fmt::Debug for Audience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audience").finish_non_exhaustive()
    }
}

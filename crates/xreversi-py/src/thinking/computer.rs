//! Starting the players that Python names.

use pyo3::prelude::*;
use xreversi_ai::{BookSource, Player, PlayerSpec, Resources};
use xreversi_protocol::Computer;

use crate::plumbing::errors::{bad_value, warn};
use crate::study::book::Book;

pub type Started = Box<dyn Player + Send>;

/// The computer of this name, whose warnings become Python's.
pub fn named(name: &str) -> PyResult<Computer> {
    let computer =
        Computer::named(name).map_err(|cause| bad_value(format!("{name:?}: {cause}")))?;
    let name = name.to_owned();
    Ok(computer.on_warning(move |warning| {
        Python::try_attach(|py| {
            if let Err(error) = warn(py, format!("{name:?}: {warning}")) {
                error.write_unraisable(py, None);
            }
        });
    }))
}

pub fn uses_seed(computer: &Computer) -> bool {
    computer.spec().is_some_and(PlayerSpec::uses_seed)
}

/// Whether every move takes so little time that Ctrl-C can wait for it.
pub fn is_quick(computer: &Computer) -> bool {
    computer.spec().is_some_and(|spec| PlayerSpec::opponents().any(|other| other == *spec))
}

pub fn resources(threads: Option<usize>, book: Option<&Book>) -> Resources {
    let mut resources = Resources::default();
    (resources.threads, resources.book) =
        (threads, book.map(|book| BookSource::Own(book.0.clone())));
    resources
}

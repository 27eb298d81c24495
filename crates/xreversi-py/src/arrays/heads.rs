//! What the files said of the games that were read into `Games`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use xreversi_core::Color;
use xreversi_formats::Record;

use crate::plumbing::arguments::{self, HandicapArgument};

const TEXTS: [&str; 6] = ["black", "white", "event", "place", "date", "winner"];

/// The `TEXTS`, the margin that the record states, and the handicap.
pub type Head = ([Option<String>; 6], Option<f64>, HandicapArgument);

pub fn of(record: Record) -> Head {
    let (result, handicap) = (record.result(), arguments::handicap_argument(record.handicap()));
    let winner = result.map(|it| it.winner.as_ref().map_or("draw".into(), Color::to_string));
    let Record { black, white, event, place, date, .. } = record;
    ([black, white, event, place, date, winner], result.and_then(|it| it.margin), handicap)
}

pub fn add_columns(heads: &[Head], columns: &Bound<PyDict>) -> PyResult<()> {
    let py = columns.py();
    for (nth, name) in TEXTS.into_iter().enumerate() {
        columns.set_item(name, PyList::new(py, heads.iter().map(|head| &head.0[nth]))?)?;
    }
    columns.set_item("margin", PyList::new(py, heads.iter().map(|head| head.1))?)
}

//! `Record`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use xreversi_formats::{self as formats, Drawing, Format, Writer};

use crate::plumbing::errors::{bad_record, bad_value};
use crate::plumbing::pickle::{self, Reduced};
use crate::plumbing::result;
use crate::records::node::Node;
use crate::rules::game::Game;

/// A game with what is known about it. The texts are as the file has them, or None.
#[pyclass(module = "xreversi")]
pub struct Record {
    /// The start, the handicap and the moves.
    #[pyo3(get, set)]
    game: Py<Game>,
    /// The name of the player with black.
    #[pyo3(get, set)]
    black: Option<String>,
    /// The name of the player with white.
    #[pyo3(get, set)]
    white: Option<String>,
    /// The tournament or match.
    #[pyo3(get, set)]
    event: Option<String>,
    /// The town or server.
    #[pyo3(get, set)]
    place: Option<String>,
    /// When the game was played, in whatever form the record gives.
    #[pyo3(get, set)]
    date: Option<String>,
    /// All the rest. Its main line is the one that `game` was made from.
    rest: formats::Record,
    /// The file that it was read from, which a poorer copy of it must not replace.
    pub origin: Option<Arc<Path>>,
}

/// The record as SGF, whether it states a result, and its texts, which SGF may tidy.
type State = (String, bool, [Option<String>; 5]);

impl Record {
    pub fn wrap(py: Python, mut rest: formats::Record) -> PyResult<Self> {
        Ok(Self {
            game: Py::new(py, Game(rest.game()))?,
            black: rest.black.take(),
            white: rest.white.take(),
            event: rest.event.take(),
            place: rest.place.take(),
            date: rest.date.take(),
            rest,
            origin: None,
        })
    }

    fn texts(&self) -> [Option<String>; 5] {
        [&self.black, &self.white, &self.event, &self.place, &self.date].map(Clone::clone)
    }

    pub fn read_from(self, origin: Option<PathBuf>) -> Self {
        Self { origin: origin.map(Arc::from), ..self }
    }

    pub fn whole(&self, py: Python) -> PyResult<formats::Record> {
        let mut whole = self.rest.clone();
        whole.update_game(&self.game.try_borrow(py)?.0);
        [whole.black, whole.white, whole.event, whole.place, whole.date] = self.texts();
        Ok(whole)
    }

    /// Shows `visit` the tree with `game` as its main line, and has `game` follow if that changes.
    pub fn with_tree<T>(
        &mut self,
        py: Python,
        visit: impl FnOnce(&mut formats::Record) -> T,
    ) -> PyResult<T> {
        let mut game = self.game.try_borrow_mut(py)?;
        self.rest.update_game(&game.0);
        let (end, result) = (self.rest.end().id(), visit(&mut self.rest));
        if self.rest.end().id() != end {
            game.0 = self.rest.game();
        }
        Ok(result)
    }
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, black=None, white=None, event=None, place=None, date=None))]
    fn new(
        game: Bound<Game>,
        black: Option<String>,
        white: Option<String>,
        event: Option<String>,
        place: Option<String>,
        date: Option<String>,
    ) -> PyResult<Self> {
        let rest = formats::Record::new(game.try_borrow()?.0.clone());
        Ok(Self { game: game.unbind(), black, white, event, place, date, rest, origin: None })
    }

    /// The `Verdict` that the file states, or None. It need not follow from the moves,
    /// and stays with the line that it ended if `game` is changed.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(verdict) = self.whole(py)?.recorded_result() else { return Ok(None) };
        let winner = verdict.winner.map(|color| color.to_string());
        let ending = format!("{:?}", verdict.ending).to_lowercase();
        result!(py, "Verdict", (winner, verdict.margin, ending)).map(Some)
    }

    /// The `Node` before the first move, from which its variations and comments are reached.
    #[getter]
    fn root(this: Bound<Self>) -> Node {
        Node { record: this.unbind(), line: Vec::new() }
    }

    /// A `Node` for the start and for each move of `game`, passes included.
    fn main_line(this: Bound<Self>) -> PyResult<Vec<Node>> {
        let line = this.try_borrow()?.game.try_borrow(this.py())?.0.moves().to_vec();
        Ok((0..=line.len())
            .map(|len| Node { record: this.clone().unbind(), line: line[..len].into() })
            .collect())
    }

    /// The record as SGF, which `parse` reads back.
    fn to_sgf(&self, py: Python) -> PyResult<String> {
        Ok(self.whole(py)?.to_sgf())
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(Drawing::of_record(&self.whole(py)?).to_string())
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.whole(py)? == other.whole(py)?)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let mut repr = format!("Record({}", self.game.try_borrow(py)?.__repr__());
        for (name, text) in ["black", "white", "event", "place", "date"].iter().zip(self.texts()) {
            if let Some(text) = text {
                repr += &format!(", {name}={}", PyString::new(py, &text).repr()?);
            }
        }
        Ok(repr + ")")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        // A writer refuses what would be too long to read back.
        let mut writer = Writer::new(Vec::new(), Format::Sgf);
        let whole = self.whole(py)?;
        writer.write(&whole).map_err(bad_value)?;
        let sgf = String::from_utf8(writer.into_inner()).map_err(bad_value)?;
        let state: State = (sgf, whole.recorded_result().is_some(), self.texts());
        pickle::reduce::<Self>(py, state)
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let (sgf, has_result, texts): State = pickle::state(format, state)?;
        let mut record = formats::Record::from_saved(&sgf).map_err(bad_record)?;
        // SGF states the result of any game that is over.
        if !has_result && record.recorded_result().is_some() {
            record.set_result(None);
        }
        [record.black, record.white, record.event, record.place, record.date] = texts;
        Self::wrap(class.py(), record)
    }
}

//! Game records, and reading them.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use xreversi_formats::{self as formats, Format, Writer};

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{bad_record, bad_value, os_error};
use crate::plumbing::pickle::{self, Reduced};
use crate::plumbing::result;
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
    fn wrap(py: Python, mut rest: formats::Record) -> PyResult<Self> {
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

    pub fn whole(&self, py: Python) -> PyResult<formats::Record> {
        let mut whole = self.rest.clone();
        let game = &self.game.try_borrow(py)?.0;
        let main_line = whole.game();
        if (game, game.undone()) != (&main_line, main_line.undone()) {
            // A result that was recorded under another handicap may have the wrong winner.
            if game.moves() == main_line.moves() && game.handicap() != main_line.handicap() {
                whole.set_result(None);
            }
            whole.set_game(game);
        }
        [whole.black, whole.white, whole.event, whole.place, whole.date] = self.texts();
        Ok(whole)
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

    /// The record as SGF, which `parse` reads back.
    fn to_sgf(&self, py: Python) -> PyResult<String> {
        Ok(self.whole(py)?.to_sgf())
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(self.game.try_borrow(py)?._repr_svg_())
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

/// The records of a file, read as they are asked for.
///
/// A damaged game raises `RecordError`, and the next call goes on after it.
#[pyclass(module = "xreversi", frozen)]
pub struct Reader {
    records: Mutex<formats::Reader<File>>,
    path: Option<Arc<Path>>,
}

#[pymethods]
impl Reader {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Record>> {
        // `list` runs no Python code between two records.
        py.check_signals()?;
        let next = py.detach(|| self.records.lock().unwrap_or_else(PoisonError::into_inner).next());
        let record =
            next.map(|record| Record::wrap(py, record.map_err(bad_record)?)).transpose()?;
        Ok(record.map(|record| Record { origin: self.path.clone(), ..record }))
    }
}

/// Iterates over the records of a file in any format, which is told from its contents.
///
/// `size` is the board of games that do not say theirs.
#[pyfunction]
#[pyo3(signature = (path, *, size=8))]
pub fn read(py: Python, path: PathBuf, size: Int) -> PyResult<Reader> {
    let size = arguments::size(size)?;
    let reader = py.detach(|| formats::Reader::open(&path));
    let records = Mutex::new(reader.map_err(|error| os_error(py, error, &path))?.size(size));
    Ok(Reader { records, path: std::path::absolute(path).ok().map(Arc::from) })
}

/// The records in a text of any format: pasted moves, a diagram, SGF and so on.
///
/// `size` is the board of games that do not say theirs. Raises `RecordError`.
#[pyfunction]
#[pyo3(signature = (text, *, size=8))]
pub fn parse(py: Python, text: &str, size: Int) -> PyResult<Vec<Record>> {
    let size = arguments::size(size)?;
    let records = py.detach(|| formats::Record::all_from_text(text, size)).map_err(bad_record)?;
    let wrap = |record| py.check_signals().and_then(|()| Record::wrap(py, record));
    records.into_iter().map(wrap).collect()
}

//! `read` and `parse`.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};
use xreversi_core::BoardSize;
use xreversi_formats::{self as formats, ReadError};

use crate::plumbing::arguments::{self, Int};
use crate::plumbing::errors::{bad_record, bad_type, os_error};
use crate::records::record::Record;

type Records = Box<dyn Iterator<Item = Result<formats::Record, ReadError>> + Send>;

/// A path, or a file object with its own path if it has one.
struct Source {
    object: Option<Py<PyAny>>,
    path: Option<PathBuf>,
}

/// The records of some files, each of which is opened when its turn comes.
pub struct Files {
    waiting: VecDeque<Source>,
    open: Option<(Records, Option<PathBuf>)>,
    size: BoardSize,
    /// What a file object has raised.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Files {
    /// Each of `given` is a path, a file object, or an iterable of those.
    pub fn new(given: &Bound<PyTuple>, size: Int) -> PyResult<Self> {
        let (py, mut waiting) = (given.py(), VecDeque::new());
        for given in given {
            let is_one = given.is_instance_of::<PyString>()
                || given.is_instance_of::<PyBytes>()
                || given.hasattr("read")?;
            match given.try_iter() {
                Ok(items) if !is_one => items
                    .into_iter()
                    .try_for_each(|item| Source::of(&item?).map(|it| waiting.push_back(it)))?,
                _ => waiting.push_back(Source::of(&given)?),
            }
        }
        // A name that is mistyped shows at once, and not after the files before it.
        for path in waiting.iter().filter(|it| it.object.is_none()).flat_map(|it| &it.path) {
            std::fs::metadata(path).map_err(|error| os_error(py, error, path))?;
        }
        let mut files =
            Self { waiting, open: None, size: arguments::size(size)?, raised: Arc::default() };
        py.detach(|| files.open_next())?;
        Ok(files)
    }

    fn open_next(&mut self) -> PyResult<()> {
        self.open = None;
        let Some(Source { object, path }) = self.waiting.pop_front() else { return Ok(()) };
        let records: Records = match (object, &path) {
            (Some(object), _) => {
                let stream =
                    FileObject { object, rest: VecDeque::new(), raised: self.raised.clone() };
                Box::new(formats::Reader::new(stream).size(self.size))
            }
            (None, path) => {
                let path = path.as_deref().unwrap_or(Path::new(""));
                let refuse = |error| Python::attach(|py| os_error(py, error, path));
                Box::new(formats::Reader::open(path).map_err(refuse)?.size(self.size))
            }
        };
        self.open = Some((records, path));
        Ok(())
    }

    /// The file that the last record came from.
    pub fn path(&self) -> Option<&Path> {
        self.open.as_ref()?.1.as_deref()
    }

    /// An error about the last record, which names its file.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> PyErr {
        self.path()
            .map_or_else(|| bad_record(&cause), |path| bad_record(format!("{path:?}: {cause}")))
    }

    /// The next record. It is to be called without the GIL.
    pub fn next_record(&mut self) -> PyResult<Option<formats::Record>> {
        while let Some((records, _)) = &mut self.open {
            let next = records.next();
            self.raised
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take()
                .map_or(Ok(()), Err)?;
            match next {
                Some(record) => return record.map(Some).map_err(|error| self.refuse(error)),
                None => self.open_next()?,
            }
        }
        if self.waiting.is_empty() {
            Ok(None)
        } else {
            self.open_next().and_then(|()| self.next_record())
        }
    }
}

impl Source {
    fn of(given: &Bound<PyAny>) -> PyResult<Self> {
        if given.hasattr("read")? {
            let path = given.getattr("name").and_then(|name| name.extract()).ok();
            return Ok(Self { object: Some(given.clone().unbind()), path });
        }
        let path = given.extract().map_err(|_| bad_type("give a path or a file object", given))?;
        Ok(Self { object: None, path: Some(path) })
    }
}

/// A Python file of bytes or of text.
struct FileObject {
    object: Py<PyAny>,
    /// Text takes more bytes than it has characters.
    rest: VecDeque<u8>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() {
            let more = Python::attach(|py| {
                let more = self.object.bind(py).call_method1("read", (buffer.len(),))?;
                match more.cast::<PyString>() {
                    Ok(text) => Ok(text.to_str()?.into()),
                    Err(_) => more.extract::<std::borrow::Cow<[u8]>>().map(Vec::from),
                }
            });
            let keep = |error| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                io::Error::other("the file object has raised an exception")
            };
            self.rest = more.map_err(keep)?.into();
        }
        self.rest.read(buffer)
    }
}

/// The records of some files, read as they are asked for.
///
/// A damaged game raises `RecordError`, and the next call goes on after it.
#[pyclass(module = "xreversi", frozen)]
pub struct Reader(Mutex<Files>);

#[pymethods]
impl Reader {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Record>> {
        // `list` runs no Python code between two records.
        py.check_signals()?;
        let (record, origin) = py.detach(|| {
            let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let record = files.next_record()?;
            PyResult::Ok((record, files.path().and_then(|path| std::path::absolute(path).ok())))
        })?;
        record.map(|record| Ok(Record::wrap(py, record)?.read_from(origin))).transpose()
    }
}

/// Iterates over the records of some files, in any format, which is told from the contents.
///
/// Each is a path, an open file of bytes or text, or a list of those. `size` is the board of games
/// that do not say theirs.
#[pyfunction]
#[pyo3(signature = (path, *paths, size=8))]
pub fn read(path: &Bound<PyAny>, paths: &Bound<PyTuple>, size: Int) -> PyResult<Reader> {
    let all = (path,).into_pyobject(path.py())?.add(paths)?.cast_into()?;
    Files::new(&all, size).map(|files| Reader(Mutex::new(files)))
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

//! `Node`.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use xreversi_core::Move;
use xreversi_formats::{self as formats, NodeId};

use crate::plumbing::errors::{bad_value, illegal_move};
use crate::records::record::Record;
use crate::rules::game::Game;
use crate::rules::moves;
use crate::rules::position::Position;

/// A place in the tree of a `Record`, which is known by the moves that lead to it.
///
/// It reads and changes the record itself. After its line has been removed, it raises `ValueError`.
#[pyclass(module = "xreversi", frozen)]
pub struct Node {
    pub(super) record: Py<Record>,
    pub(super) line: Vec<Move>,
}

impl Node {
    fn at(&self, py: Python, line: Vec<Move>) -> Self {
        Self { record: self.record.clone_ref(py), line }
    }

    fn change<T>(
        &self,
        py: Python,
        change: impl FnOnce(&mut formats::Record, NodeId) -> T,
    ) -> PyResult<T> {
        self.record.try_borrow_mut(py)?.with_tree(py, |tree| {
            let id = tree.find(&self.line).map(formats::Node::id);
            Ok(change(tree, id.ok_or_else(|| bad_value("the node is no longer in its record"))?))
        })?
    }

    pub(super) fn read<T>(&self, py: Python, read: impl FnOnce(formats::Node) -> T) -> PyResult<T> {
        self.change(py, |tree, id| read(tree.node(id).expect("it was just found")))
    }
}

#[pymethods]
impl Node {
    /// The move that leads here, or None at the root.
    #[getter]
    fn r#move<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.line.last().map(|&m| moves::name(py, m))
    }

    /// All the moves that lead here, passes included.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::names(py, self.line.iter().copied())
    }

    /// The node before, or None at the root.
    #[getter]
    fn parent(&self, py: Python) -> Option<Self> {
        self.line.split_last().map(|(_, line)| self.at(py, line.into()))
    }

    /// The nodes after: that of the main line first, and then the variations.
    #[getter]
    fn children(&self, py: Python) -> PyResult<Vec<Self>> {
        self.read(py, |node| node.children().map(|child| self.at(py, child.line())).collect())
    }

    /// The position here.
    #[getter]
    fn position(&self, py: Python) -> PyResult<Position> {
        self.read(py, |node| Position(node.position()))
    }

    /// A new `Game` with the moves that lead here.
    #[getter]
    fn game(&self, py: Python) -> PyResult<Game> {
        self.read(py, |node| Game(node.game()))
    }

    /// The comment on the position here, which may be set.
    #[getter]
    fn comment(&self, py: Python) -> PyResult<String> {
        self.read(py, |node| node.notes().comment.clone())
    }

    #[setter]
    fn set_comment(&self, py: Python, comment: String) -> PyResult<()> {
        self.change(py, |tree, id| {
            tree.notes_mut(id).into_iter().for_each(|it| it.comment.clone_from(&comment))
        })
    }

    /// Whether it is on the record's main line, and not in a variation.
    #[getter]
    fn is_on_main_line(&self, py: Python) -> PyResult<bool> {
        self.read(py, |node| node.is_on_main_line())
    }

    /// Adds these moves from here as a variation, unless they are there, and returns the last node.
    ///
    /// Raises `IllegalMoveError`, and then adds nothing.
    #[pyo3(signature = (*moves))]
    fn add(&self, py: Python, moves: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let (size, mut line) = (self.position(py)?.0.size(), self.line.clone());
        moves.iter().try_for_each(|m| moves::extract(m, size).map(|m| line.push(m)))?;
        self.change(py, |tree, _| tree.add_line(&line))?.map_err(illegal_move)?;
        Ok(self.at(py, line))
    }

    /// Makes the line through here the main line, and so the record's `game`.
    fn promote(&self, py: Python) -> PyResult<()> {
        self.change(py, |tree, id| _ = tree.promote(id))
    }

    /// Removes this variation from here on. To shorten the main line, change the record's `game` first.
    fn remove(&self, py: Python) -> PyResult<()> {
        let is_removed = self.change(py, |tree, id| tree.remove(id))?;
        is_removed
            .then_some(())
            .ok_or_else(|| bad_value("the node is on the main line, which cannot be removed"))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.read(py, |node| super::drawing::of_node(node).to_string())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record.is(&other.record) && self.line == other.line
    }

    fn __repr__(&self) -> String {
        let line: Vec<_> = self.line.iter().map(Move::to_string).collect();
        if line.is_empty() {
            "<Node at the start>".into()
        } else {
            format!("<Node after {}>", line.join(" "))
        }
    }
}

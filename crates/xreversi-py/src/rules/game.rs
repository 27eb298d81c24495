//! `Game`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::slice::PySliceIndices;
use pyo3::types::{PyList, PySlice, PyString, PyType};
use xreversi_core::{self as core, Handicap};
use xreversi_formats::Record;

use crate::plumbing::arguments::{self, HandicapArgument, Int};
use crate::plumbing::errors::{bad_record, bad_type, bad_value, illegal_move};
use crate::plumbing::pickle::{self, Reduced};
use crate::rules::moves;
use crate::rules::position::Position;

/// Format 2 may say how many discs were dealt, which a release that reads only format 1 would drop.
const PICKLE_FORMAT: u32 = 2;

/// A game: its start, its handicap and its moves.
///
/// The opening is "modern"; "original", where the first four discs are placed by the players, as
/// in 1888; or "original-random", where the seed places them. With `handicap=("black", 5)`, black
/// must win by five discs.
///
/// Its length is that of its `moves`, and `game[:n]` is a new game with the first `n` of them.
#[pyclass(module = "xreversi", mapping, eq)]
#[derive(PartialEq)]
pub struct Game(pub core::Game);

/// A copy of a `Game`, or a new one from a `Position`.
pub fn extract(given: &Bound<PyAny>) -> PyResult<core::Game> {
    if let Ok(position) = given.cast::<Position>() {
        return Ok(core::Game::from_position(position.get().0));
    }
    match given.cast::<Game>() {
        Ok(game) => Ok(game.try_borrow()?.0.clone()),
        Err(_) => Err(bad_type("give a Game or a Position", given)),
    }
}

/// Likewise, from one of them or from an iterable.
pub fn extract_each(given: &Bound<PyAny>) -> PyResult<Vec<core::Game>> {
    match given.try_iter() {
        Ok(items) => items.map(|item| extract(&item?)).collect(),
        Err(_) => Ok(vec![extract(given)?]),
    }
}

/// Their positions, for a batch that has this handicap.
pub fn positions_under(
    handicap: Option<Handicap>,
    given: &Bound<PyAny>,
) -> PyResult<Vec<core::Position>> {
    let position = |game: &core::Game| {
        check_handicap(game.handicap().or(handicap), handicap).map(|()| game.position())
    };
    extract_each(given)?.iter().map(position).collect()
}

/// A batch has one handicap, and would judge a game with another wrongly.
pub fn check_handicap(given: Option<Handicap>, own: Option<Handicap>) -> PyResult<()> {
    let show = |handicap| match arguments::handicap_argument(handicap) {
        Some((stronger, margin)) => format!("('{stronger}', {margin})"),
        None => "None".into(),
    };
    match given == own {
        true => Ok(()),
        false => Err(bad_value(format!(
            "the games have handicap={}, but this has handicap={}",
            show(given),
            show(own)
        ))),
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (size=8, *, opening="modern", seed=None, handicap=None))]
    fn new(
        py: Python,
        size: Int,
        opening: &str,
        seed: Option<Int>,
        handicap: HandicapArgument,
    ) -> PyResult<Self> {
        let game = core::Game::new(arguments::size(size)?, arguments::opening(py, opening, seed)?);
        arguments::with_handicap(game, handicap).map(Self)
    }

    /// A game that starts from this position.
    #[staticmethod]
    #[pyo3(signature = (position, *, handicap=None))]
    fn from_position(position: &Position, handicap: HandicapArgument) -> PyResult<Self> {
        arguments::with_handicap(core::Game::from_position(position.0), handicap).map(Self)
    }

    /// Reads moves such as "f5d6c3", with or without their passes. `parse` reads any record.
    ///
    /// Raises `RecordError`.
    #[staticmethod]
    #[pyo3(signature = (text, size=8, *, handicap=None))]
    fn from_transcript(text: &str, size: Int, handicap: HandicapArgument) -> PyResult<Self> {
        let records = Record::all_from_text(text, arguments::size(size)?).map_err(bad_record)?;
        let [record] = &records[..] else {
            return Err(bad_record(format!("the text holds {} games, not one", records.len())));
        };
        let game = record.game();
        arguments::with_handicap(game, handicap).map(Self)
    }

    /// The number of squares along a side.
    #[getter]
    fn size(&self) -> usize {
        self.0.size().side()
    }

    /// The stronger side and the margin that it must win by, or None.
    #[getter]
    fn handicap(&self) -> HandicapArgument {
        arguments::handicap_argument(self.0.handicap())
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        Position(self.0.start())
    }

    /// The position now.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// The moves so far, passes included.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::names(py, self.0.moves().iter().copied())
    }

    /// How many of the first discs were dealt, and were not the players' choice, as in the opening
    /// of a match. A review blames nobody for them. It may be set to at most the discs placed.
    #[getter]
    fn dealt(&self) -> usize {
        self.0.dealt()
    }

    #[setter]
    fn set_dealt(&mut self, dealt: Int) -> PyResult<()> {
        self.0.set_dealt(arguments::ranged("dealt", dealt, 0..=self.0.placements() as Int)?);
        Ok(())
    }

    /// As `Position.legal_moves`.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.position().legal_moves(py)
    }

    /// "black" or "white", or None when the game is over.
    #[getter]
    fn to_move(&self) -> Option<String> {
        self.0.to_move().map(|color| color.to_string())
    }

    /// Whether neither side can move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.to_move().is_none()
    }

    /// "black" or "white", the handicap counted. It is None in a draw, and until the game is over.
    #[getter]
    fn winner(&self) -> Option<String> {
        Some(self.0.outcome()?.winner()?.to_string())
    }

    /// Plays a move, which is a name or an action number. A forced pass must be played too.
    ///
    /// Raises `IllegalMoveError`, and then changes nothing.
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        self.0.play(moves::extract(r#move, self.0.size())?).map_err(illegal_move)
    }

    /// Takes the last move back and returns it, or None if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.undo().map(|m| moves::name(py, m))
    }

    /// Plays the move that was last taken back and returns it, or None if there is none.
    fn redo<'py>(&mut self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.redo().map(|m| moves::name(py, m))
    }

    /// Each position so far, with the move that was played in it.
    fn history<'py>(&self, py: Python<'py>) -> Vec<(Position, Bound<'py, PyString>)> {
        self.0.history().map(|(position, m)| (Position(position), moves::name(py, m))).collect()
    }

    /// The moves as one string, such as "f5d6c3", after the start if that is not the modern one.
    fn transcript(&self) -> String {
        self.0.transcript()
    }

    fn __len__(&self) -> usize {
        self.0.moves().len()
    }

    /// A new game is as true as any other.
    fn __bool__(&self) -> bool {
        true
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, len) = (key.py(), self.0.moves().len());
        let Ok(slice) = key.cast::<PySlice>() else {
            return self.moves(py)?.as_any().get_item(key);
        };
        let PySliceIndices { start: 0, step: 1, slicelength, .. } = slice.indices(len as isize)?
        else {
            return Err(bad_value("a game can be cut only at its end, as by game[:10]"));
        };
        let placements = self.0.moves()[..slicelength].iter().filter_map(|m| m.square()).count();
        let mut game = self.0.up_to(placements).expect("it has so many");
        if game.moves().len() < slicelength {
            game.play(core::Move::Pass).map_err(illegal_move)?;
        }
        Self(game).into_bound_py_any(py)
    }

    fn _repr_svg_(&self) -> String {
        xreversi_formats::Drawing::of_game(&self.0).to_string()
    }

    pub fn __repr__(&self) -> String {
        let state = match (self.to_move(), self.winner()) {
            (Some(color), _) => format!("{color} to move"),
            (None, Some(winner)) => format!("{winner} won"),
            (None, None) => "drawn".into(),
        };
        let [black, white] = core::Color::ALL.map(|color| self.0.position().count(color));
        let (size, placements) = (self.0.size(), self.0.placements());
        format!("<Game {size}, after move {placements}, {black}-{white}, {state}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let json = serde_json::to_string(&self.0).map_err(bad_value)?;
        pickle::reduce_as::<Self>(py, PICKLE_FORMAT, json)
    }

    #[classmethod]
    fn _restore(_: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let json: String = pickle::state_up_to(PICKLE_FORMAT, format, state)?;
        serde_json::from_str(&json).map(Self).map_err(bad_value)
    }
}

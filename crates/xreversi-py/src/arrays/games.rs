//! `Games`.

use numpy::prelude::*;
use numpy::{Element, PyReadonlyArray2, PyReadwriteArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple, PyType};
use xreversi_core::{self as core, ArrayError, BoardSize, Square, Trace};

use crate::arrays::heads::{self, Head};
use crate::arrays::positions::{self, Positions};
use crate::arrays::{Key, converted, each_row, refusal};
use crate::plumbing::arguments::{self, Int};
use crate::plumbing::arrays::{Outputs, view};
use crate::plumbing::errors::bad_value;
use crate::plumbing::interrupt::{interruptible, watched};
use crate::plumbing::pickle::{self, Reduced};
use crate::plumbing::result;
use crate::records::reading::Files;
use crate::rules::game::Game;

const TRACES: [&str; 5] = ["boards", "legal", "flips", "black_to_move", "first_illegal"];

/// Any number of games of one size, which never change. Their arrays are read-only.
///
/// It is made from rows of actions of any integer type, legal or not, or from a list of `Game`. A
/// pass in a row is skipped, and -1 pads one. `starts` is one position, or one for each row, and by
/// default the modern start. A number in brackets gives a `Game`, and a slice, a list of numbers or a
/// mask gives `Games`.
#[pyclass(module = "xreversi", frozen, sequence)]
pub struct Games {
    games: core::Games,
    /// One for each game, if they were read from files.
    heads: Option<Vec<Head>>,
}

/// The width; the actions, least significant byte first; the starts; the heads.
type State<'py> = (usize, Bound<'py, PyBytes>, Bound<'py, Positions>, Option<Vec<Head>>);

impl From<core::Games> for Games {
    fn from(games: core::Games) -> Self {
        Self { games, heads: None }
    }
}

impl Games {
    /// `len` rows, from one start or from one for each.
    fn from_rows(
        py: Python,
        actions: &[i16],
        len: usize,
        starts: &core::Positions,
    ) -> PyResult<Self> {
        if starts.len() != len && starts.len() != 1 {
            let given = starts.len();
            return Err(bad_value(format!(
                "there are {given} starts for {len} games; give one, or one for each"
            )));
        }
        let (width, pass) = (actions.len() / len.max(1), starts.size().squares() as i16);
        let games = interruptible(py, |caller| {
            let (mut games, mut longest, mut emptiest) = (core::Games::new(starts.size()), 0, 0);
            for (index, start) in
                (0..len).zip((0..).map_while(|index| starts.get(index % starts.len())))
            {
                let row = &actions[index * width..][..width];
                // The rows keep the padding that they came with, as far as a game could fill it.
                longest = longest.max(width - row.iter().filter(|&&action| action == pass).count());
                emptiest = emptiest.max(start.empty_squares().len());
                games.pad_to(longest.min(emptiest))?;
                games.push_actions(&start, row)?;
                if caller.flow().is_break() {
                    break;
                }
            }
            Ok(games)
        })?;
        games.map(Self::from).map_err(refusal)
    }

    fn select(&self, indexes: &[usize]) -> PyResult<Self> {
        let games = self.games.select(indexes.iter().copied()).map_err(refusal)?;
        let heads =
            self.heads.as_ref().map(|all| indexes.iter().map(|&at| all[at].clone()).collect());
        Ok(Self { games, heads })
    }

    fn column<'py, T: Element>(
        this: &Bound<'py, Self>,
        values: fn(&Self) -> &[T],
    ) -> Bound<'py, PyAny> {
        view(this, values, &[this.get().games.len()])
    }
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (actions, size=None, *, starts=None))]
    fn new(
        actions: &Bound<PyAny>,
        size: Option<Int>,
        starts: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (py, board) = (actions.py(), size.map(arguments::size).transpose()?);
        let is_of_games = actions
            .cast::<PyList>()
            .is_ok_and(|list| list.get_item(0).is_ok_and(|it| it.is_instance_of::<Game>()));
        if is_of_games {
            let list: Vec<PyRef<Game>> = actions.extract()?;
            let mut games = core::Games::new(board.unwrap_or(list[0].0.size()));
            list.iter().try_for_each(|game| games.push(&game.0)).map_err(refusal)?;
            return starts.map_or(Ok(games.into()), |_| Err(bad_value("a Game has its own start")));
        }
        let modern = || {
            Game(core::Game::new(board.unwrap_or(BoardSize::STANDARD), core::Opening::Modern))
                .into_bound_py_any(py)
        };
        let starts =
            positions::extract(&starts.cloned().map_or_else(modern, Ok)?, size, |_| Ok(()))?;
        let rows: PyReadonlyArray2<i16> = converted(py, "actions", (actions,))?.extract()?;
        Self::from_rows(py, rows.as_slice()?, rows.shape()[0], &starts.get().0)
    }

    /// The main lines of all the games in some files, as `read` takes them, of one size.
    ///
    /// `size` is the board of games that do not say theirs. Raises `RecordError` at a damaged game.
    #[staticmethod]
    #[pyo3(signature = (*paths, size=8))]
    fn read(paths: &Bound<PyTuple>, size: Int) -> PyResult<Self> {
        let (mut files, mut games, mut heads) = (Files::new(paths, size)?, None, Vec::new());
        interruptible(paths.py(), |caller| {
            while caller.flow().is_continue()
                && let Some(record) = files.next_record()?
            {
                let games = games.get_or_insert_with(|| core::Games::new(record.size()));
                games.push(&record.game()).map_err(|error| match error {
                    ArrayError::OtherSize { found, size, .. } => files
                        .refuse(format!("a game is on {found}, but those before it are on {size}")),
                    error => refusal(error),
                })?;
                heads.push(heads::of(record));
            }
            PyResult::Ok(())
        })??;
        let size = arguments::size(size)?;
        Ok(Self { games: games.unwrap_or_else(|| core::Games::new(size)), heads: Some(heads) })
    }

    /// The number of squares along a side.
    #[getter]
    fn size(&self) -> usize {
        self.games.size().side()
    }

    /// int16 (games, plies): the placements, padded with -1. Passes are left out.
    #[getter]
    fn actions<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        view(this, |it| it.games.actions(), &[this.get().games.len(), this.get().games.width()])
    }

    /// For each game, the actions in its row, legal or not.
    #[getter]
    fn lengths<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        Self::column(this, |it| it.games.lengths())
    }

    /// For each game, black's lead on the board after the last legal action.
    #[getter]
    fn scores<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        Self::column(this, |it| it.games.scores())
    }

    /// For each game, the ply of its first illegal action, from 0, or -1.
    #[getter]
    fn first_illegal<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        Self::column(this, |it| it.games.first_illegal())
    }

    /// For each game, whether its row is legal and goes to the end of the game.
    #[getter]
    fn is_over<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        Self::column(this, |it| it.games.is_over())
    }

    /// New `Positions`, with the start of each game.
    #[getter]
    fn starts(&self, py: Python) -> PyResult<Positions> {
        py.detach(|| self.games.starts()).map(Positions).map_err(refusal)
    }

    /// Each game's position after `ply` placements, or else after its last legal one.
    ///
    /// A forced pass has been made.
    #[pyo3(signature = (ply=None))]
    fn positions(&self, py: Python, ply: Option<Int>) -> PyResult<Positions> {
        let ply = ply.map_or(Ok(usize::MAX), |ply| arguments::count("ply", ply, 0))?;
        let positions = watched(py, None, |_, watch| self.games.positions_watching(ply, watch))?;
        Ok(Positions(positions.map_err(refusal)?.expect("only an exception stops it")))
    }

    /// The first of each set of games that are the same or mirror images, in their order.
    fn unique(&self, py: Python) -> PyResult<Self> {
        let kept = watched(py, None, |_, watch| self.games.unique_indexes_watching(watch))?;
        py.detach(|| self.select(&kept.map_err(refusal)?.unwrap_or_default()))
    }

    /// Plays every game over, and returns a `Trace`: with all its arrays, or only those named.
    ///
    /// `progress` is called now and then with the fraction done.
    #[pyo3(signature = (*names, progress=None))]
    fn replay<'py>(
        this: &Bound<'py, Self>,
        names: Vec<String>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, games) = (this.py(), &this.get().games);
        if let Some(name) = names.iter().find(|name| !TRACES.contains(&name.as_str())) {
            return Err(bad_value(format!(
                "a trace has no {name:?}; choose from {}",
                TRACES.join(", ")
            )));
        }
        let is_wanted = TRACES.map(|name| names.is_empty() || names.iter().any(|it| it == name));
        let shape = [games.len(), games.width(), games.size().side(), games.size().side()];
        // The system may grant each array alone, and kill the process once they are all in use.
        let planes = is_wanted[..3].iter().filter(|&&wanted| wanted).count();
        let bytes = shape.iter().fold(planes, |bytes, &each| bytes.saturating_mul(each));
        std::hint::black_box(Vec::<u8>::new())
            .try_reserve_exact(bytes)
            .map_err(|_| refusal(ArrayError::OutOfMemory))?;

        fn array<'py, T: Element>(
            py: Python<'py>,
            is_wanted: bool,
            shape: &[usize],
        ) -> PyResult<Option<PyReadwriteArrayDyn<'py, T>>> {
            is_wanted.then(|| Outputs::new(py, None, 1)?.get((0, "trace"), shape)).transpose()
        }
        fn slice<'a, T: Element>(
            array: &'a mut Option<PyReadwriteArrayDyn<T>>,
        ) -> Option<&'a mut [T]> {
            array.as_mut()?.as_slice_mut().ok()
        }
        let (mut boards, mut legal) =
            (array(py, is_wanted[0], &shape)?, array(py, is_wanted[1], &shape)?);
        let (mut flips, mut sides) =
            (array(py, is_wanted[2], &shape)?, array(py, is_wanted[3], &shape[..2])?);
        let trace = Trace {
            boards: slice(&mut boards),
            legal: slice(&mut legal),
            flips: slice(&mut flips),
            black_to_move: slice(&mut sides),
        };
        watched(py, progress, |_, watch| games.replay_watching(trace, watch))?.map_err(refusal)?;
        let [legal, flips, sides] =
            [&legal, &flips, &sides].map(|it| it.as_ref().map(|it| it.as_any()));
        result!(
            py,
            "Trace",
            (boards.as_ref().map(|it| it.as_any()), legal, flips, sides, Self::first_illegal(this))
        )
    }

    /// A dict with a value for each game under each key, as `pandas.DataFrame` and polars take it.
    ///
    /// It has "transcript", "length", "score", "is_over" and "first_illegal". Games that were read
    /// also have "black", "white", "event", "place", "date", "winner" and "margin".
    fn columns<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let (py, Self { games, heads }) = (this.py(), this.get());
        let (columns, transcripts) = (PyDict::new(py), PyList::empty(py));
        let names: Vec<_> = Square::all(games.size()).map(|square| square.to_string()).collect();
        for (index, (&len, &illegal)) in
            games.lengths().iter().zip(games.first_illegal()).enumerate()
        {
            py.check_signals()?;
            let legal = &games.actions()[index * games.width()..]
                [..if illegal < 0 { len } else { illegal } as usize];
            transcripts.append(
                legal.iter().map(|&action| names[action as usize].as_str()).collect::<String>(),
            )?;
        }
        columns.set_item("transcript", transcripts)?;
        for (name, values) in [
            ("length", Self::lengths(this)),
            ("score", Self::scores(this)),
            ("is_over", Self::is_over(this)),
            ("first_illegal", Self::first_illegal(this)),
        ] {
            columns.set_item(name, values.call_method0("copy")?)?;
        }
        heads.as_ref().map_or(Ok(()), |heads| heads::add_columns(heads, &columns))?;
        Ok(columns)
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        each_row(this)
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match Key::new(key, self.games.len())? {
            Key::Many(indexes) => self.select(indexes.as_slice()?)?.into_bound_py_any(key.py()),
            Key::One(index) => {
                let handicap = self.heads.as_ref().and_then(|heads| heads[index].2.clone());
                let game = self.games.game(index).map_err(refusal)?;
                Game(arguments::with_handicap(game, handicap)?).into_bound_py_any(key.py())
            }
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.games == other.games
    }

    fn __repr__(&self) -> String {
        format!("<{} Games on {}>", self.games.len(), self.games.size())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let actions = pickle::bytes(py, self.games.actions(), i16::to_le_bytes)?;
        let state: State =
            (self.games.width(), actions, Bound::new(py, self.starts(py)?)?, self.heads.clone());
        pickle::reduce::<Self>(py, state)
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, format: u32, state: &Bound<PyAny>) -> PyResult<Self> {
        let (width, actions, starts, heads): State = pickle::state(format, state)?;
        let (actions, starts) = (pickle::values(&actions, i16::from_le_bytes)?, &starts.get().0);
        let len = starts.len();
        if len.checked_mul(width) != Some(actions.len())
            || heads.as_ref().is_some_and(|it| it.len() != len)
        {
            return Err(bad_value("the pickle's arrays have different numbers of games"));
        }
        let mut games = Self::from_rows(class.py(), &actions, len, starts)?.games;
        games.pad_to(width).map_err(refusal)?;
        Ok(Self { games, heads })
    }
}

//! `draw`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use xreversi_formats::{self as formats, Drawing, Mark};

use crate::plumbing::arguments::Int;
use crate::plumbing::errors::{bad_type, bad_value};
use crate::plumbing::result;
use crate::records::node::Node;
use crate::records::record::Record;
use crate::rules::{game, moves};

pub fn of_node(node: formats::Node) -> Drawing {
    Drawing::of_game(&node.game()).marks(node.notes().marks.iter().cloned())
}

/// Draws a position, a game, a record or a node as `Svg`, a string that a notebook shows.
///
/// `numbers` puts the number of its move on each disc. `marks` maps squares to "circle", "cross",
/// "square", "triangle", or any other text to write there. `heat` has a number for each square, or
/// for each action: orange above zero and blue below. `orientation` is a `Symmetry` that turns the
/// picture. Each square keeps its name.
#[pyfunction]
#[pyo3(signature = (board, *, numbers=false, marks=None, heat=None, orientation=0, title=None))]
pub fn draw<'py>(
    board: &Bound<'py, PyAny>,
    numbers: bool,
    marks: Option<&Bound<PyDict>>,
    heat: Option<&Bound<PyAny>>,
    orientation: Int,
    title: Option<String>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = board.py();
    let (mut drawing, size) = if let Ok(record) = board.cast::<Record>() {
        let record = record.try_borrow()?.whole(py)?;
        (Drawing::of_record(&record), record.size())
    } else if let Ok(node) = board.cast::<Node>() {
        node.get().read(py, |node| (of_node(node), node.position().size()))?
    } else {
        let game = game::extract(board)
            .map_err(|_| bad_type("give a Position, a Game, a Record or a Node", board))?;
        (Drawing::of_game(&game), game.size())
    };
    for (square, mark) in marks.into_iter().flatten() {
        let (square, text) = (moves::extract_square(&square, size)?, mark.str()?.to_string());
        square
            .index(size)
            .ok_or_else(|| bad_value(format!("{square} is not on a {size} board")))?;
        drawing = drawing.marks([match text.as_str() {
            "circle" => Mark::Circle(square),
            "cross" => Mark::Cross(square),
            "square" => Mark::Square(square),
            "triangle" => Mark::Triangle(square),
            _ => Mark::Label(square, text),
        }]);
    }
    if let Some(heat) = heat {
        let values: Vec<f64> =
            py.import("xreversi._arrays")?.call_method1("heat", (heat, size.side()))?.extract()?;
        drawing = drawing.heat(|square| square.index(size).map_or(0.0, |index| values[index]));
    }
    if let Some(title) = title {
        drawing = drawing.title(title);
    }
    result!(
        py,
        "Svg",
        (drawing.numbers(numbers).orientation(moves::symmetry(orientation)?).to_string(),)
    )
}
